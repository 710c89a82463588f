"""A tournament's one message, from sign-up to podium, and what it posts beside that."""

from collections.abc import Iterator
from itertools import batched

from discord import ButtonStyle

from bot.brackets.model import Format
from bot.ladder.tournaments.entering import team_size
from bot.ladder.tournaments.showing import TournamentView
from bot.records.phrases import FORMATS, percent
from bot.records.players import Player
from bot.records.tournaments import MOST_ENTRANTS, Entry, Tournament
from bot.words import Words, _, joined, ngettext, pgettext
from cogs.cards.games.phrases import mentions
from cogs.common import text
from cogs.common.card import BLUE, GREEN, GREY, Card, Row, button, embed, for_everyone, route
from cogs.common.text import (
    MEDALS,
    Markup,
    Text,
    dotted,
    escape,
    lines,
    md,
    names,
    paragraphs,
    when,
)

FAVOURITES = 3
CALLED_AT_ONCE = 70
"""Mentions that fit one message."""

_EXPLAINED = {
    Format.KNOCKOUT: _("Lose once, and you're out."),
    Format.DOUBLE_KNOCKOUT: _("Lose twice, and you're out."),
    Format.ROUND_ROBIN: _("Everyone plays everyone."),
    Format.SWISS: _("Each round you play someone with a like score. Nobody is knocked out."),
    Format.GAME_NIGHT: _("Come and go as you like. Each round deals the most even games."),
}


def footer(view: TournamentView) -> Words:
    best_of = view.tournament.best_of
    series = _("best of {games}", games=best_of) if best_of > 1 else None
    return joined(" · ", FORMATS[view.tournament.format], series, view.ladder.name)


@for_everyone
def event_card(view: TournamentView) -> Card:
    tournament = view.tournament
    title, everyone = (
        escape(tournament.name),
        button(_("Everyone"), route("entrants", tournament.id, 0)),
    )
    if tournament.cancelled:
        cancelled = _("Cancelled. Any matches that were played stay rated.")
        return Card(embed(title, cancelled, GREY, footer(view)))
    if not tournament.started_at:
        return Card(embed(title, _signing_up(view), BLUE, footer(view)), _sign_up_buttons(view))
    waiting = _("A correction waits for a moderator.") if view.awaits_moderator else None
    if tournament.ended_at:
        return Card(
            embed(title, paragraphs(_podium(view), waiting), GREEN, footer(view)), [[everyone]]
        )
    if view.ladder.row.state != "open":
        waiting = _("Paused while its ladder is archived.")
    mine = button(_("My match"), route("my-match", tournament.id), ButtonStyle.primary)
    rows: list[Row] = [[mine, everyone]]
    if tournament.is_night:
        hosting = [
            button(_("Next round"), route("start-tournament", tournament.id)),
            button(_("End the night"), route("end-night", tournament.id)),
        ]
        rows = [_coming_and_going(tournament), [mine, everyone], hosting]
    body = paragraphs(lines(*_progress(view)), waiting)
    return Card(embed(title, body, BLUE, footer(view)), rows)


def _coming_and_going(tournament: Tournament) -> Row:
    return [
        button(_("I'm here"), route("sign-up", tournament.id), ButtonStyle.success),
        button(_("I'm leaving"), route("sign-off", tournament.id)),
    ]


def _sign_up_buttons(view: TournamentView) -> list[Row]:
    tournament = view.tournament
    start = [button(_("Start (organisers)"), route("start-tournament", tournament.id))]
    if tournament.is_night:
        return [_coming_and_going(tournament), start]
    label = _("Check in") if tournament.is_checking_in(view.now) else _("Sign up")
    row = [
        button(label, route("sign-up", tournament.id), ButtonStyle.success),
        button(pgettext("from a tournament", "Withdraw"), route("sign-off", tournament.id)),
    ]
    if team_size(tournament, view.ladder) > 1:
        row.append(button(_("My entry"), route("my-match", tournament.id)))
    return [row, start]


def _signing_up(view: TournamentView) -> Markup:
    tournament, count = view.tournament, len(view.entries)
    start: Words = _("It starts when an organiser says so.")
    if time := tournament.starts_at:
        start = _("Starts {time} ({when}).", time=when(time, "F"), when=when(time))
    check_in = None
    if tournament.is_checking_in(view.now):
        check_in = _("**Check in now,** or you'll be left out.")
    elif tournament.check_in_minutes:
        check_in = ngettext(
            "You'll be asked to check in {count:,} minute before.",
            "You'll be asked to check in {count:,} minutes before.",
            tournament.check_in_minutes,
        )
    heading = ngettext("**{count:,} entrant**", "**{count:,} entrants**", count)
    if tournament.most < MOST_ENTRANTS:
        heading = _("**{count:,} of {most:,} places taken**", count=count, most=tournament.most)
    listed = (_entrant(view, seed, entry) for seed, entry in enumerate(view.entries, start=1))
    rated = joined(" ", _EXPLAINED[tournament.format], _("Results are rated."))
    entrants = lines(heading, text.fitted(listed, 1200)) if count else _("Nobody has entered yet.")
    return paragraphs(lines(rated, start, check_in), entrants)


def _entrant(view: TournamentView, seed: int, entry: Entry) -> Markup:
    if view.tournament.is_night:
        return names(entry.players)
    state = None
    if entry.awaited:
        state = _("waiting for {names}", names=names(entry.awaited))
    elif entry.checked_in and view.tournament.is_checking_in(view.now):
        state = _("✅ here")
    return dotted(md(t"`{seed}` {names(entry.players)}"), state)


def _progress(view: TournamentView) -> Iterator[Text]:
    tournament, on = view.tournament, len(view.games_on)
    playing = ngettext("{count:,} match is on.", "{count:,} matches are on.", on)
    if not tournament.is_night:
        yield playing
        likely = sorted(view.entries, key=lambda entry: -view.chances.get(entry.id, 0))
        for entry in likely[:FAVOURITES]:
            if chance := view.chances.get(entry.id):
                yield _(
                    "{name} · {chance} to win it all",
                    name=names(entry.players),
                    chance=percent(chance),
                )
        return
    here = [entry for entry in view.entries if not entry.out]
    number = tournament.rounds.get("main")
    yield dotted(
        _("**Round {number}**", number=number) if number else None,
        ngettext("{count:,} here", "{count:,} here", len(here)),
    )
    busy = {entrant for game in view.games_on for side in game.billing.sides for entrant in side}
    idle = [player for entry in here if entry.id not in busy for player in entry.players]
    if tournament.next_round_at:
        yield _("The next round is dealt {when}.", when=when(tournament.next_round_at))
    elif on:
        yield playing
        if idle:
            yield _("Waiting for the next round: {names}.", names=names(idle[:20]))
    else:
        yield _("Waiting for more people.")


def _podium(view: TournamentView) -> Markup:
    places = [md(t"{MEDALS[entry.place or 1]} {names(entry.players)}") for entry in view.podium]
    upset = None
    if view.upset:
        upset = _(
            "Biggest upset: {winners} beat {losers}, with a {chance} chance.",
            winners=names(view.upset.winners),
            losers=names(view.upset.losers),
            chance=percent(view.upset.chance),
        )
    return paragraphs(text.fitted(places, 2500) or _("It ended without a winner."), upset)


@for_everyone
def podium_card(view: TournamentView) -> Card:
    tournament = view.tournament
    if tournament.cancelled or not tournament.ended_at:
        body = _("This podium no longer stands.")
        return Card(embed(escape(tournament.name), body, GREY, footer(view)))
    title = _("🏆 {tournament} is over", tournament=tournament.name)
    return Card(embed(title, _podium(view), GREEN, footer(view)))


def _calling(words: Words, whom: list[Player], row: Row, now: int) -> Card:
    pings = [player.user_id for player in whom if player.user_id and player.away_until <= now]
    return Card(content=joined(" ", mentions(whom), words), rows=[row], pings=pings)


@for_everyone
def check_in_calls(view: TournamentView) -> list[Card]:
    tournament = view.tournament
    due = [p for entry in view.entries if not entry.checked_in for p in entry.players if p.user_id]
    words = _(
        "{tournament} starts {when}. Check in to keep your place.",
        tournament=tournament.name,
        when=when(tournament.starts_at or 0),
    )
    row = [button(_("Check in"), route("sign-up", tournament.id), ButtonStyle.success)]
    return [
        _calling(words, [*some], row, view.now)
        for some in batched(due, CALLED_AT_ONCE, strict=False)
    ]


@for_everyone
def invitation_card(view: TournamentView, entry: Entry) -> Card:
    words = _(
        "{name} wants you on their team in {tournament}.",
        name=names(entry.players[:1]),
        tournament=view.tournament.name,
    )
    row = [
        button(_("I'm in"), route("join-team", view.tournament.id, entry.id), ButtonStyle.success)
    ]
    return _calling(words, entry.awaited, row, view.now)
