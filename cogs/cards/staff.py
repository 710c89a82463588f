"""What moderators and organisers see."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.ladder.core.context import Move
from bot.ladder.core.guests import ClaimCase, ClaimGone
from bot.ladder.core.log import Change, LogPage
from bot.ladder.core.previews import Preview
from bot.ladder.play.farming import Boosted, Suspicion
from bot.ladder.tournaments.bracket import Conflict
from bot.ladder.upkeep.announcements import Case
from bot.records.phrases import and_more
from bot.words import Words, _, joined, ngettext, render
from cogs.cards.games.cases import game_case
from cogs.cards.guests import claim_case
from cogs.cards.tournaments.private import conflict_card
from cogs.common import text
from cogs.common.card import AMBER, GREEN, Card, button, embed, pager, route, with_sections
from cogs.common.text import GAP, Markup, clipped, escape, lines, md, name, when


def move_line(move: Move) -> Markup:
    who = name(move.player)
    if move.before is None:
        return md(_("{name} enters at {rating:.0f}", name=who, rating=move.after))
    if move.after is None:
        return md(_("{name} {rating:.0f} → unrated", name=who, rating=move.before))
    return md(
        t"{who} {move.before:.0f} → {move.after:.0f} ({text.change(move.before, move.after)})"
    )


def add_moves(to: Embed, title: Words, moves: Sequence[Move]) -> Embed:
    return with_sections(to, (title, text.fitted(map(move_line, moves[:8]), 1024)))


def change_card(change: Change) -> Card:
    body = md(t"{clipped(render(change.what), 1500)}.")
    return Card(add_moves(embed(_("Done"), body, GREEN), _("Moved most"), change.moves))


def preview_card(preview: Preview, yes: str, preview_id: int) -> Card:
    body = text.fitted((escape(render(detail)) for detail in preview.details), 3000)
    asking = embed(preview.question, body, AMBER, _("Nothing has changed yet."))
    row = [
        button(_("Yes, do it"), route(yes, preview_id), ButtonStyle.danger),
        button(_("Cancel"), route("discard", preview_id)),
    ]
    return Card(add_moves(asking, _("Would move most"), preview.moves), [row])


def case_card(case: Case) -> Card:
    if isinstance(case, ClaimCase | ClaimGone):
        return claim_case(case)
    if isinstance(case, Conflict):
        return conflict_card(case)
    return _suspicion(case) if isinstance(case, Suspicion) else game_case(case)


def _suspicion(case: Suspicion) -> Card:
    boosted = isinstance(case.notice.topic, Boosted)
    title, story = (
        (_("A rating from few sources"), _boost(case))
        if boosted
        else (_("A one-sided run"), _run(case))
    )
    body = joined(" ", story, _("That may be honest practice, or it may be farming."))
    row = [
        button(_("Review and void"), route("review", case.notice.ladder_id, case.notice.id)),
        button(_("It's honest play"), route("clear-alert", case.notice.id)),
    ]
    return Card(embed(title, body, AMBER), [row])


def _boost(case: Suspicion) -> Words:
    more = and_more(len(case.losers) - 10) if len(case.losers) > 10 else None
    return ngettext(
        "Most of {winner}'s gain comes from {count:,} match against players who hardly play"
        " anyone else: {losers}.",
        "Most of {winner}'s gain comes from {count:,} matches against players who hardly play"
        " anyone else: {losers}.",
        len(case.matches),
        winner=name(case.winner),
        losers=joined(" ", text.names(case.losers[:10]), more),
    )


def _run(case: Suspicion) -> Words:
    minutes = (case.matches[0].played_at - case.matches[-1].played_at) // 60 + 1
    span = ngettext("{count:,} minute", "{count:,} minutes", minutes)
    if minutes >= 120:
        span = ngettext("{count:,} hour", "{count:,} hours", minutes // 60)
    return ngettext(
        "{winner} won {wins} of {count:,} match against {loser} in {span}, starting {when}.",
        "{winner} won {wins} of {count:,} matches against {loser} in {span}, starting {when}.",
        len(case.matches),
        winner=name(case.winner),
        wins=sum(match.result_for(case.winner.id) == 1 for match in case.matches),
        loser=text.names(case.losers),
        span=span,
        when=when(case.matches[-1].played_at),
    )


def log_card(page: LogPage) -> Card:
    entries = (
        lines(
            text.dotted(when(entry.at, "f"), name(entry.actor) if entry.actor else _("the host")),
            escape(clipped(render(entry.what), 600)),
            _("Reason: {reason}", reason=clipped(entry.reason, 200)) if entry.reason else None,
            GAP,
        )
        for entry in page.entries
    )
    footer = _("Page {page:,} of {pages:,}", page=page.page, pages=page.pages)
    log = embed(_("Log"), text.fitted(entries, 4096) or _("Nothing yet."), footer=footer)
    return Card(log, [pager("log", page.page, page.pages, (_("Newer"), _("Older")))])
