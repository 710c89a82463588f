"""A bracket, replayed from its games as ratings are from matches, and the games that it calls for.

A correction that would take games already played out of the bracket waits for a moderator. Until
then the bracket stands on the verdict that it had.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot import store
from bot.brackets import swiss
from bot.brackets.layout import lay_out
from bot.brackets.model import Event, Fixture, Format, Layout, Pairing, Verdict
from bot.ladder.core import notices
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.notices import Corrected
from bot.ladder.play import no_shows
from bot.ladder.tournaments import billing
from bot.records.games import UNCONFIRMED, State
from bot.records.matches import DRAW, LOSS, WIN
from bot.records.tournaments import Billing, Entry, Tournament
from bot.store.tournaments import Played, Standing

LONGEST_DISPUTE = 2 * WEEK
_VERDICTS = {WIN: Verdict.FIRST, LOSS: Verdict.SECOND, DRAW: Verdict.DRAW}
_UNDECIDED = UNCONFIRMED | {State.ACCEPTED}


class Conflict(NamedTuple):
    tournament: Tournament
    entries: Sequence[Entry]
    pairing: Pairing
    """As the bracket has it."""
    corrected: Verdict | None
    orphans: list[Pairing]
    """Played, and no longer called for if the correction is followed."""


class Replayed(NamedTuple):
    event: Event
    layout: Layout
    games: list[Played]
    strays: list[Played]
    standing: dict[Fixture, Standing]
    on_record: dict[Fixture, Verdict]
    conflicts: list[Conflict]


def _is_theirs(game: Played, entries: Mapping[int, Entry]) -> bool:
    """Not if an edit or an unmerge has put other people in it. A team may have substitutes."""
    teams = [entries[entrant].players for [entrant] in game.billing.sides]
    return len(game.sides) == 2 and all(
        any(player.id in side for player in team)
        for team, side in zip(teams, game.sides, strict=True)
    )


def _on_record(
    ctx: Context, tournament: Tournament, entries: Mapping[int, Entry], played: list[Played]
) -> dict[Fixture, Verdict]:
    """The first game to decide a fixture does so. In a knockout, a draw decides nothing."""
    given = {one.fixture: one.verdict for one in store.tournaments.walkovers(ctx.db, tournament.id)}
    won: dict[Fixture, Verdict] = {}
    for game in played:
        if not game.outcome:
            continue
        fixture, verdict = game.billing.fixture, _VERDICTS[game.outcome.result]
        winner = fixture.first if verdict is Verdict.FIRST else fixture.second
        if verdict is Verdict.DRAW and not tournament.format.allows_draws:
            continue
        # A win that counts after its winner is out doesn't take their opponent out too.
        if not (fixture in given and entries[winner].out):
            won.setdefault(fixture, verdict)
    return given | won


def were_played(played: Sequence[Played]) -> set[Fixture]:
    return {game.billing.fixture for game in played if game.outcome or game.state in UNCONFIRMED}


def replay(ctx: Context, tournament: Tournament, entries: Sequence[Entry]) -> Replayed:
    """Writes nothing."""
    by_id, played, strays = {entry.id: entry for entry in entries}, list[Played](), list[Played]()
    for game in store.tournaments.games(ctx.db, tournament.id):
        (played if _is_theirs(game, by_id) else strays).append(game)
    on_record = _on_record(ctx, tournament, by_id, played)
    standing = store.tournaments.standing(ctx.db, tournament.id)
    rounds = tournament.rounds_wanted or swiss.usual_rounds(len(entries))
    event = Event(
        tournament.format,
        [entry.id for entry in entries],
        on_record | {fixture: row.verdict for fixture, row in standing.items()},
        frozenset(entry.id for entry in entries if entry.out),
        frozenset(entry.id for entry in entries if not entry.is_placed),
        bool(tournament.third_place),
        min(rounds, swiss.most_rounds(len(entries))),
        tournament.dealt,
    )
    layout, conflicts = lay_out(event), []
    for fixture, row in standing.items():
        corrected = on_record.get(fixture)
        if corrected is row.verdict or row.despite == (corrected or ""):
            continue
        if not (pairing := next((p for p in layout.pairings if p.fixture == fixture), None)):
            continue
        followed = _following(event, layout, pairing, corrected, were_played(played))
        after = lay_out(followed)
        gone = were_played(played) - {p.fixture for p in after.pairings}
        orphans = [p for p in layout.pairings if p.fixture in gone]
        reopens = bool(tournament.ended_at) and not after.over
        if orphans or reopens:
            conflicts.append(Conflict(tournament, entries, pairing, corrected, orphans))
        else:
            event, layout = followed, after
    return Replayed(event, layout, played, strays, standing, on_record, conflicts)


def _following(
    event: Event, layout: Layout, pairing: Pairing, verdict: Verdict | None, played: set[Fixture]
) -> Event:
    """A Swiss round in which nobody has played is dealt again."""
    assert pairing.fixture
    results = {key: old for key, old in event.results.items() if key != pairing.fixture}
    event = replace(event, results=results | ({pairing.fixture: verdict} if verdict else {}))
    last = len(event.dealt)
    if event.format is Format.SWISS and pairing.round < last:
        begun = any(p.round == last and p.fixture in played for p in layout.pairings)
        return event if begun else replace(event, dealt=event.dealt[:-1])
    return event


def advance(ctx: Context, tournament: Tournament, entries: Sequence[Entry]) -> None:
    _pass_over_stale_disputes(ctx, tournament)
    done = replay(ctx, tournament, entries)
    event, layout = done.event, done.layout
    while layout.forfeits or layout.needs_dealing:
        store.tournaments.add_walkovers(ctx.db, tournament.id, layout.forfeits, ctx.now)
        event = replace(event, results={**event.results, **layout.forfeits})
        if layout.needs_dealing:
            event = replace(event, dealt=[*event.dealt, swiss.deal(event)])
        layout = lay_out(event)
    _stand_on(ctx, tournament, layout, done.standing)
    billing.call_off(ctx, done.strays)
    _call_for_games(ctx, tournament, entries, layout, done.games)
    for conflict in done.conflicts:
        topic = Corrected(
            tournament=tournament.id, slot=conflict.pairing.slot, verdict=conflict.corrected
        )
        notices.announce(ctx, tournament.ladder_id, topic)
    tournament.dealt, tournament.rounds = [*event.dealt], dict(layout.rounds)
    tournament.ended_at = (tournament.ended_at or ctx.now) if layout.over else None
    places = {placing.entrant: placing.place for placing in layout.placings} if layout.over else {}
    have_played = {entrant for fixture in were_played(done.games) for entrant in fixture[1:]}
    for entry in entries:
        place = places.get(entry.id)
        is_earned = entry.id in have_played or (place == 1 and not entry.out)
        store.entrants.update(ctx.db, entry, place=place if is_earned else None)


def _pass_over_stale_disputes(ctx: Context, tournament: Tournament) -> None:
    """The game stays with the moderators, and their ruling is then a correction."""
    for game in store.games.in_states(ctx.db, ctx.guild_id, tournament.ladder_id, [State.DISPUTED]):
        if (
            game.tournament_id == tournament.id
            and game.billing
            and game.deadline + LONGEST_DISPUTE < ctx.now
        ):
            verdicts = {game.billing.fixture: no_shows.by_default(ctx, game)}
            store.tournaments.add_walkovers(ctx.db, tournament.id, verdicts, ctx.now)


def _stand_on(
    ctx: Context, tournament: Tournament, layout: Layout, was: dict[Fixture, Standing]
) -> None:
    now = {p.fixture: p.verdict for p in layout.pairings if p.fixture and p.verdict}
    new = {
        fixture: Standing(verdict, None)
        for fixture, verdict in now.items()
        if fixture not in was or was[fixture].verdict is not verdict
    }
    store.tournaments.drop(ctx.db, "fixture", tournament.id, was.keys() - now.keys())
    store.tournaments.stand_on(ctx.db, tournament.id, new)


def _call_for_games(
    ctx: Context,
    tournament: Tournament,
    entries: Sequence[Entry],
    layout: Layout,
    played: list[Played],
) -> None:
    undecided = {p.fixture for p in layout.pairings if not p.verdict}
    billing.call_off(ctx, (game for game in played if game.billing.fixture not in undecided))
    on = {game.billing.fixture for game in played if game.state in _UNDECIDED}
    by_id = {entry.id: entry for entry in entries}
    for pairing in layout.pairings:
        if pairing.ready and pairing.first and pairing.second and pairing.fixture not in on:
            sides, minutes = [[pairing.first], [pairing.second]], tournament.match_minutes
            bill = Billing(pairing.slot, pairing.part, pairing.round, sides, minutes, True)
            billing.put_on(ctx, tournament, by_id, bill)
