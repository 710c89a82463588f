"""What one entrant, or a moderator, is shown of a tournament."""

from collections.abc import Iterator
from math import ceil

from discord import ButtonStyle

from bot.brackets.model import Pairing, Verdict
from bot.charts.brackets.sheet import round_name
from bot.ladder.tournaments.bracket import Conflict
from bot.ladder.tournaments.showing import Mine, TournamentView
from bot.records.games import State
from bot.records.phrases import percent, record
from bot.records.tournaments import Entry
from bot.words import Words, _, joined, pgettext
from cogs.cards.games import phrases
from cogs.cards.tournaments.event import footer
from cogs.common import text
from cogs.common.card import AMBER, Card, button, embed, pager, route
from cogs.common.text import UNDER, Markup, Text, dotted, escape, lines, md, names, paragraphs

PAGE_SIZE = 20


def my_card(mine: Mine) -> Card:
    tournament, entry = mine.view.tournament, mine.entry
    row = []
    if mine.is_invited:
        row.append(
            button(_("I'm in"), route("join-team", tournament.id, entry.id), ButtonStyle.success)
        )
    if mine.game:
        row.append(button(_("Show its card here"), route("show", mine.game.game.id)))
    if _is_still_in(mine) and not tournament.is_night:
        leaving = "ask-to-retire" if tournament.started_at else "sign-off"
        row.append(button(pgettext("from a tournament", "Withdraw"), route(leaving, tournament.id)))
    chance = mine.view.chances.get(entry.id)
    to_win = (
        _("Your chance of winning it all: **{chance}**.", chance=percent(chance))
        if chance
        else None
    )
    body = lines(*_situation(mine), to_win)
    return Card(embed(escape(tournament.name), body, footer=footer(mine.view)), [row])


def _is_still_in(mine: Mine) -> bool:
    own = [placing for placing in mine.view.placings if placing.entrant == mine.entry.id]
    is_over = mine.entry.out or mine.view.tournament.ended_at or mine.view.tournament.cancelled
    return not is_over and all(placing.alive for placing in own)


def _situation(mine: Mine) -> Iterator[Text | None]:
    view, entry = mine.view, mine.entry
    tournament = view.tournament
    if mine.game:
        game = mine.game.game
        yield dotted(phrases.stage(mine.game), phrases.versus(game))
        yield phrases.status(game) if game.with_staff or game.state is not State.ACCEPTED else None
        yield phrases.link(_("Go to the card"), mine.game.link)
    elif entry.awaited:
        yield _(
            "Your team, {team}, is waiting for {names}.",
            team=names(entry.players),
            names=names(entry.awaited),
        )
    elif not tournament.started_at and tournament.is_checking_in(view.now):
        yield _("You're checked in.") if entry.checked_in else _("You have yet to check in.")
    elif not tournament.started_at:
        yield _("You're in. I'll ping you when you have a match.")
    elif view.ladder.row.state != "open" and not tournament.ended_at:
        yield _("Paused while its ladder is archived.")
    elif entry.out == "disqualified":
        yield _("You were disqualified.")
    elif tournament.is_night and not (entry.out or tournament.ended_at):
        yield _("You're here. I'll ping you when you're dealt in.")
    elif _is_still_in(mine):
        yield _("Your next opponent isn't known yet. I'll ping you when they are.")
    elif place := next((one.place for one in view.placings if one.entrant == entry.id), None):
        yield _("You have no more matches, and are in place {place:,}.", place=place)
    else:
        yield _("You have no more matches.")


def entrants_card(view: TournamentView, page: int) -> Card:
    by_id, pages = (
        {entry.id: entry for entry in view.entries},
        max(1, ceil(len(view.placings) / PAGE_SIZE)),
    )
    page, rows = min(max(page, 1), pages), []
    for one in view.placings[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]:
        entry, chance = by_id[one.entrant], view.chances.get(one.entrant)
        out = {
            "withdrawn": _("left"),
            "disqualified": _("disqualified"),
            "merged": _("merged"),
            None: None,
        }[entry.out]
        facts = dotted(
            record(one.wins, one.losses, one.draws),
            _("{chance} to win", chance=percent(chance)) if chance else None,
            out,
        )
        place = md(t"`{one.place}`") if one.place else None
        rows.append(md(t"{joined(' ', place, names(entry.players))}{UNDER}{facts}"))
    body = text.fitted(rows, 4000) or _("Nobody has entered yet.")
    turning = pager(route("entrants", view.tournament.id), page, pages, (_("Back"), _("Next")))
    return Card(embed(escape(view.tournament.name), body, footer=footer(view)), [turning])


def conflict_card(conflict: Conflict) -> Card:
    tournament, pairing = conflict.tournament, conflict.pairing
    by_id: dict[int | None, Entry] = {entry.id: entry for entry in conflict.entries}

    def match(pairing: Pairing) -> Markup:
        stage = round_name(tournament.format, tournament.rounds, pairing.part, pairing.round)
        one, other = (names(by_id[entrant].players) for entrant in (pairing.first, pairing.second))
        return dotted(stage, _("{one} vs {other}", one=one, other=other))

    def outcome(verdict: Verdict | None) -> Words:
        if winner := pairing._replace(verdict=verdict).winner:
            return _("a win for {name}", name=names(by_id[winner].players))
        return _("a draw") if verdict is Verdict.DRAW else _("no winner")

    change = _(
        "The bracket has {was}, and the record now has {now}.",
        was=outcome(pairing.verdict),
        now=outcome(conflict.corrected),
    )
    effect: Text = _("Re-routing would reopen the tournament.")
    if conflict.orphans:
        leaving = _("Re-routing would take these out of the bracket. They stay rated:")
        effect = lines(leaving, text.fitted(map(match, conflict.orphans), 2000))
    choice = tournament.id, pairing.slot, conflict.corrected or ""
    row = [
        button(_("Re-route"), route("follow-correction", *choice, 1), ButtonStyle.danger),
        button(_("Keep it as played"), route("follow-correction", *choice, 0)),
    ]
    title = _("A correction in {tournament}", tournament=tournament.name)
    body = paragraphs(lines(match(pairing), change), effect)
    return Card(embed(title, body, AMBER, _("The bracket stands until you choose.")), [row])
