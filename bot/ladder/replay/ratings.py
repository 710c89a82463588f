"""Keeping the cached ratings equal to a replay of the record.

A small replay is part of the transaction that calls for it. A large one would hold up every other
server's writes, so that transaction only marks the ladder stale, and `repair` follows in steps.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np

from bot import store
from bot.ladder.core import away
from bot.ladder.core.calendar import MINUTE
from bot.ladder.core.context import Context, Move
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder, fit_to_matches, stored
from bot.ladder.replay import live, news
from bot.rating.arrays import Bools, Ints, Matches, runs
from bot.rating.history import (
    DAWN,
    ENTRY,
    Entries,
    games_in,
    in_force,
    merged,
    new_entries,
    seed_entries,
    sort_by_player,
)
from bot.rating.opponents import crowd, note_opponents
from bot.rating.table import Table, table_at
from bot.records.chores import ChoreKind
from bot.records.matches import FOREVER, Match
from bot.records.standings import LAST_CLOSE, LIVE
from bot.store.caches.ratings import BoardRows

SMALL_MATCHES = 2000
SMALL_PAIRS = 30_000
SMALL_PLAYERS = 300
SMALL_PERIODS = 110
PLAYERS_PER_STEP = 500
MATCHES_AT_ONCE = 30_000
"""Of two sides; fewer of more."""
MOVES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Replay:
    since: int
    before: Entries
    """Each player's last entry in the cache."""
    entries: Entries


def replay(
    ctx: Context, ladder: Ladder, since: int, *, until: int = FOREVER, without: Collection[int] = ()
) -> Replay:
    """Everyone's history, trusting the cache only before a period. Writes nothing."""
    since = min([since, *(mark.period for mark in store.ratings.stale_marks(ctx.db, ladder.id))])
    entries, before, earlier = (np.empty(0, ENTRY) for _each in range(3))
    for cached in store.ratings.histories_in_parts(ctx.db, ladder.id):
        trusted = cached[cached["period"] < since]
        _extend(entries, trusted)
        _extend(earlier, in_force(trusted))
        _extend(before, _latest(cached))
    seeds = _seeds(ctx, ladder, since, until)
    _extend(entries, seeds)
    earlier = merged(earlier, seeds)
    for ids, played in _whole_periods(ctx, ladder, ladder.calendar.start(since), until):
        if without:
            played = played.take(np.isin(ids, list(without), invert=True).nonzero()[0])
        periods = ladder.calendar.periods(played.played_at)
        later = ladder.timeline.replay(earlier, played, periods)
        note_opponents(ladder.timeline, earlier, later, played, periods)
        earlier = in_force(merged(earlier, later))
        _extend(entries, later)
    sort_by_player(entries)
    return Replay(since, before, entries)


def _extend(entries: Entries, more: Entries) -> None:
    """In place, since joining would hold a large history twice. Nothing may be viewing it."""
    entries.resize(len(entries) + len(more), refcheck=False)
    entries[len(entries) - len(more) :] = more


def _whole_periods(
    ctx: Context, ladder: Ladder, start: int, until: int
) -> Iterator[tuple[Ints, Matches]]:
    """The record and its ids, a few periods at a time."""
    at_once = ceil(2 * MATCHES_AT_ONCE / ladder.settings.largest_table)
    while start < until:
        ahead = store.matches.time_ahead(ctx.db, ladder.id, start, at_once)
        end = until if ahead is None else ladder.calendar.end(ladder.calendar.period(ahead))
        yield store.match_arrays.load(ctx.db, ladder.id, start, min(end, until))
        start = end


def _seeds(ctx: Context, ladder: Ladder, since: int, until: int) -> Entries:
    imported = [seed for seed in store.ratings.seeds(ctx.db, ladder.id) if seed.imported_at < until]
    times = {seed.imported_at for seed in imported}
    eras = {at: ladder.timeline.era_start(ladder.calendar.period(at)) for at in times}
    seeds = seed_entries(
        np.array([seed.player for seed in imported]),
        [seed.rating for seed in imported],
        [eras[seed.imported_at] for seed in imported],
        ladder.settings.parameters,
    )
    return seeds[seeds["period"] >= since]


def table(ctx: Context, ladder: Ladder, entries: Entries, period: int, *, closed: bool) -> Table:
    return table_at(
        ladder.timeline,
        entries,
        period,
        closed=closed,
        inactive_after=ladder.settings.inactive_weeks,
        team_size=ladder.settings.team_size,
        exceptions=away.exceptions(ctx, ladder, period),
    )


def listed(ctx: Context, rows: Table) -> Bools:
    return np.isin(rows.player, store.players.unlisted(ctx.db, ctx.guild_id), invert=True)


def boards(ctx: Context, ladder: Ladder, done: Replay) -> dict[int, BoardRows]:
    """The rows of every board that a replay may have changed."""
    tables = {
        LIVE: table(ctx, ladder, done.entries, ladder.period, closed=False),
        LAST_CLOSE: table(ctx, ladder, done.entries, ladder.period - 1, closed=True),
    } | {
        number: table(ctx, ladder, done.entries, successor.period - 1, closed=True)
        for number, successor in enumerate(ladder.timeline.seasons, start=1)
        if successor.period >= done.since
    }
    return {board: store.ratings.board_rows(rows) for board, rows in tables.items()}


def _latest(entries: Entries) -> Entries:
    return entries[np.array(runs(entries["player"])[1:], np.int64) - 1]


def latest_ratings(entries: Entries) -> dict[int, float]:
    latest = _latest(entries)
    return dict(zip(latest["player"].tolist(), latest["rating"].tolist(), strict=True))


def biggest_moves(ctx: Context, ladder: Ladder, done: Replay) -> list[Move]:
    before, after = latest_ratings(done.before), latest_ratings(done.entries)
    start = ladder.settings.start_rating
    sizes = {p: abs(after.get(p, start) - before.get(p, start)) for p in before | after}
    most = sorted((p for p in sizes if sizes[p] >= 0.5), key=lambda p: -sizes[p])[:MOVES_SHOWN]
    known = store.players.by_ids(ctx.db, ctx.guild_id, most)
    return [Move(known[p], before.get(p), after.get(p)) for p in most if p in known]


class _Saving:
    """A replay being written to the cache, some players at a time."""

    def __init__(self, ctx: Context, ladder: Ladder, since: int) -> None:
        self._ctx, self._ladder = ctx, ladder
        done = replay(ctx, ladder, since)
        ctx.moves += biggest_moves(ctx, ladder, done)
        latest = done.before, _latest(done.entries)
        self._entries, self._boards = done.entries, boards(ctx, ladder, done)
        self._changed = np.union1d(*(e["player"][e["period"] >= done.since] for e in latest))
        everyone = np.union1d(*(e["player"] for e in latest))
        steps = range(0, len(everyone), PLAYERS_PER_STEP)
        self.steps = [everyone[first : first + PLAYERS_PER_STEP] for first in steps]

    def save(self, ids: Ints) -> None:
        db, ladder_id = self._ctx.db, self._ladder.id
        store.ratings.save_histories(db, ladder_id, ids[np.isin(ids, self._changed)], self._entries)
        for board, rows in self._boards.items():
            store.ratings.save_board(db, ladder_id, board, ids, rows)


def rerate(ctx: Context, ladder: Ladder, since: int = DAWN, *, closing: bool = False) -> None:
    """Replay from a period on. For a weekly close, a large replay is left to the next tick."""
    if ladder.row.state == "archived":
        was, ladder = ladder.period, fit_to_matches(ctx, ladder)
        since = min(since, was, ladder.period)
    if not closing:
        changed(ctx, Changed.RECORD, ladder.id)
        news.follow_replay(ctx, ladder, since)
    if _is_small(ctx, ladder, since):
        saving = _Saving(ctx, ladder, since)
        for ids in saving.steps:
            saving.save(ids)
        changed(ctx, Changed.RATINGS, ladder.id)
        return
    store.ratings.mark_stale(ctx.db, ladder.id, since)
    # Whoever waits does the repair; the chore is for when they crash.
    store.chores.schedule(
        ctx.db, ChoreKind.REPAIR, ladder.id, ctx.guild_id, 0 if closing else ctx.now + MINUTE
    )
    if not closing:
        ctx.unrepaired.add(ladder.id)


def _is_small(ctx: Context, ladder: Ladder, since: int) -> bool:
    start = ladder.calendar.start(since)
    first = store.matches.first_time(ctx.db, ladder.id, start)
    return (
        not store.ratings.stale_marks(ctx.db, ladder.id)
        and (first is None or ladder.period - ladder.calendar.period(first) < SMALL_PERIODS)
        and store.matches.count_since(ctx.db, ladder.id, start, SMALL_MATCHES) < SMALL_MATCHES
        and store.matches.pairs_since(ctx.db, ladder.id, start) < SMALL_PAIRS
        and store.ratings.count_players(ctx.db, ladder.id, SMALL_PLAYERS) < SMALL_PLAYERS
        and len(store.ratings.seeds(ctx.db, ladder.id)) < SMALL_PLAYERS
    )


def repair(ctx: Context, ladder_id: int) -> None:
    """Bring a stale ladder's cache up to date. A long job: it opens its own transactions."""
    db = ctx.db
    with db.sole_long_job(ctx.guild_id):
        while True:
            with db.reading():
                if not (marks := store.ratings.stale_marks(db, ladder_id)):
                    return
                ladder = stored(ctx, ladder_id)
                saving = _Saving(ctx, ladder, ladder.period)
            for ids in saving.steps:
                with db.writing_a_part():
                    saving.save(ids)
            with db.writing():
                store.ratings.clear_stale(db, ladder_id, marks[-1])
                # Results confirmed meanwhile need no second pass, or a busy ladder might never end.
                newer = store.ratings.stale_marks(db, ladder_id)
                if newer and all(mark.only for mark in newer):
                    _update_live(ctx, ladder, {p for mark in newer for p in mark.only or ()})
                    store.ratings.clear_stale(db, ladder_id, newer[-1])
                changed(ctx, Changed.RATINGS, ladder_id)


def rate_matches(ctx: Context, ladder: Ladder, touched: Collection[Match]) -> Replay | None:
    """Matches in the open period move only their own players, whatever the size of the ladder.

    Returns those players' histories before and after, unless it took a replay of everyone.
    """
    periods = {ladder.calendar.period(match.played_at) for match in touched}
    who = sorted({player for match in touched for player in match.players})
    later = store.matches.first_time(ctx.db, ladder.id, ladder.closes_at)
    archived = ladder.row.state == "archived"
    if periods != {ladder.period} or later or archived or len(who) > SMALL_PLAYERS:
        rerate(ctx, ladder, min(periods))
        return None
    done = _update_live(ctx, ladder, who)
    if store.ratings.stale_marks(ctx.db, ladder.id):
        store.ratings.mark_stale(ctx.db, ladder.id, ladder.period, only=who)
    changed(ctx, Changed.LIVE_RATINGS, ladder.id)
    return done


def rate_correction(ctx: Context, ladder: Ladder, touched: Collection[Match]) -> None:
    if done := rate_matches(ctx, ladder, touched):
        ctx.moves += biggest_moves(ctx, ladder, done)
        changed(ctx, Changed.RECORD, ladder.id)


def _update_live(ctx: Context, ladder: Ladder, who: Collection[int]) -> Replay:
    db, period, ids = ctx.db, ladder.period, np.array(sorted(who))
    cached = store.ratings.histories(db, ladder.id, who)
    earlier = cached[(cached["period"] < period) | (games_in(cached) == 0)]
    entries = merged(earlier, _live_entries(ctx, ladder, who, earlier))
    store.ratings.save_histories(db, ladder.id, ids, entries)
    _update_live_board(ctx, ladder, who, entries)
    return Replay(period, _latest(cached), entries)


def _update_live_board(
    ctx: Context, ladder: Ladder, who: Collection[int], entries: Entries
) -> None:
    """A few bystanders stand for the rest, since a score's limit depends on who else there is.

    If they are no crowd, they are all that there are, and their own limits may have changed.
    """
    db, enough = ctx.db, crowd(ladder.settings.team_size)
    others = store.ratings.bystanders(db, ladder.id, who, enough)
    everyone = merged(entries, store.ratings.histories(db, ladder.id, others))
    rows = store.ratings.board_rows(table(ctx, ladder, everyone, ladder.period, closed=False))
    moved = [*who] if sum(others.values()) == enough else [*who, *others]
    store.ratings.save_board(db, ladder.id, LIVE, np.array(moved), rows)
    store.tiers.note_moved(db, ladder.id, moved)


def _live_entries(ctx: Context, ladder: Ladder, who: Collection[int], earlier: Entries) -> Entries:
    """One for each of these players who has played in the open period."""
    played = live.this_week(ctx, ladder, who)
    if not len(played):
        return np.empty(0, ENTRY)
    seats = live.Seats(ctx, ladder, played, ladder.period)
    players = sorted(set(who) & set(played.player.tolist()))
    weeks = [seats.of(player) for player in players]
    scores = played.scores()[np.concatenate(weeks)]
    added = new_entries(
        np.array(players), ladder.period, seats.close(weeks), live.owners(weeks), scores
    )
    note_opponents(ladder.timeline, earlier, added, played, np.full(len(played), ladder.period))
    return added
