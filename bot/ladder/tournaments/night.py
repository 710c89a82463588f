"""A game night: a round for whoever is here, each time the last one has been played."""

from collections.abc import Sequence

from bot import store
from bot.brackets import night
from bot.brackets.model import Placing, Table
from bot.errors import LadderError
from bot.ladder.core.calendar import HOUR, MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.tournaments import billing, roster
from bot.records.games import UNCONFIRMED, State
from bot.records.tournaments import Billing, Entry, Tournament
from bot.store.tournaments import Played
from bot.words import _

BREAK = MINUTE
"""Between rounds, for people to come and go."""
ENDS_AFTER = 6 * HOUR
"""With no round dealt."""


def tables(entries: Sequence[Entry], played: Sequence[Played]) -> list[Table]:
    """Those that count go by the record, in which staff may have changed who played."""
    entrant = {entry.players[0].id: entry.id for entry in entries}
    found = []
    for game in played:
        if game.outcome:
            sides = [[entrant[p] for p in side if p in entrant] for side in game.sides]
            found.append(Table(game.billing.round, sides, game.outcome.places))
        elif game.state in UNCONFIRMED | {State.ACCEPTED}:
            found.append(Table(game.billing.round, game.billing.sides, None))
    return found


def placings(entries: Sequence[Entry], played: Sequence[Played]) -> list[Placing]:
    eligible = [entry.id for entry in entries if entry.is_placed]
    return night.placings(eligible, tables(entries, played))


def _busy(game: Played) -> set[int]:
    return {entrant for side in game.billing.sides for entrant in side}


def advance(ctx: Context, tournament: Tournament, ladder: Ladder, entries: Sequence[Entry]) -> None:
    played = store.tournaments.games(ctx.db, tournament.id)
    if not tournament.ended_at:
        _go_on(ctx, tournament, ladder, entries, played)
    final = placings(entries, played) if tournament.ended_at else []
    places = {one.entrant: one.place for one in final if one.wins + one.draws + one.losses}
    for entry in entries:
        store.entrants.update(ctx.db, entry, place=places.get(entry.id))


def _under_way_and_free(
    entries: Sequence[Entry], played: list[Played]
) -> tuple[list[Played], set[int]]:
    """Nobody waits for a game that half of its players have left."""
    here = {entry.id for entry in entries if not entry.out}
    unplayed = (game for game in played if game.state is State.ACCEPTED)
    under_way = [game for game in unplayed if 2 * len(_busy(game) & here) > len(_busy(game))]
    return under_way, here.difference(*map(_busy, under_way))


def check_can_deal(ctx: Context, tournament: Tournament, ladder: Ladder) -> None:
    if 0 < tournament.rounds_wanted <= tournament.rounds.get("main", 0):
        raise LadderError(_("Its last round has been dealt."))
    played = store.tournaments.games(ctx.db, tournament.id)
    _games, free = _under_way_and_free(roster.load(ctx, tournament), played)
    if len(free) < ladder.settings.smallest_table * ladder.settings.team_size:
        raise LadderError(_("Too few are free for another game. They can report or cancel theirs."))


def _go_on(
    ctx: Context,
    tournament: Tournament,
    ladder: Ladder,
    entries: Sequence[Entry],
    played: list[Played],
) -> None:
    rounds, settings = tournament.rounds.get("main", 0), ladder.settings
    for game in played:  # A game that nobody played or cancelled means that they have gone home.
        if game.state is State.EXPIRED:
            for entry in entries:
                if (
                    entry.id in _busy(game)
                    and not entry.out
                    and (entry.out_at or 0) < game.deadline
                ):
                    store.entrants.update(ctx.db, entry, out="withdrawn", out_at=ctx.now)
    under_way, free = _under_way_and_free(entries, played)
    is_due = tournament.next_round_at is not None and tournament.next_round_at <= ctx.now
    is_last = 0 < tournament.rounds_wanted <= rounds
    if not under_way and (is_last or ctx.now >= tournament.active_at + ENDS_AFTER):
        tournament.ended_at, tournament.next_round_at = ctx.now, None
    elif is_last or len(free) < settings.smallest_table * settings.team_size:
        tournament.next_round_at = None
    elif is_due:
        _deal(ctx, tournament, ladder, entries, [e for e in entries if e.id in free], played)
    elif not under_way:
        tournament.next_round_at = tournament.next_round_at or ctx.now + BREAK


def _deal(
    ctx: Context,
    tournament: Tournament,
    ladder: Ladder,
    entries: Sequence[Entry],
    free: Sequence[Entry],
    played: list[Played],
) -> None:
    settings, number = ladder.settings, tournament.rounds.get("main", 0) + 1
    dealt = night.deal(
        roster.ratings(ctx, ladder, free),
        tables(entries, played),
        {entry.id: entry.sat_out for entry in free},
        team_size=settings.team_size,
        smallest=settings.smallest_table,
        largest=settings.largest_table,
    )
    by_id = {entry.id: entry for entry in free}
    for sides in dealt:
        bill = Billing("", "main", number, sides, tournament.match_minutes, in_bracket=False)
        billing.put_on(ctx, tournament, by_id, bill)
    seated = {entrant for sides in dealt for side in sides for entrant in side}
    for entry in (entry for entry in free if entry.id not in seated):
        store.entrants.update(ctx.db, entry, sat_out=entry.sat_out + 1)
    tournament.rounds = {"main": number}
    tournament.active_at, tournament.next_round_at = ctx.now, None
