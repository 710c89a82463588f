"""Rating histories, and the replay that makes them from matches.

A history has one entry for each period in which a player played: their values if that period
closed now. Idle periods are not stored, since `Timeline.carry` works them out.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rating.arrays import Bools, Floats, Ints, Matches, among, compact, runs
from bot.rating.field import Field
from bot.rating.glicko import Parameters, Ratings, idle

ENTRY = np.dtype(
    [
        ("player", "<i8"),
        ("period", "<i4"),
        ("wins", "<i4"),
        ("losses", "<i4"),
        ("draws", "<i4"),
        ("rating", "<f8"),
        ("rd", "<f8"),
        ("volatility", "<f8"),
        ("opponents", "<i8", (2,)),  # Since the last fresh start; see opponents.py.
    ]
)
"""An entry without games is a seed: a starting rating, in force from the start of its period."""

type Entries = NDArray[Any]
"""Entries of any number of players. Each player's own are in order of period."""

DAWN = -1_000_000
"""A period before any match."""

SEASON_WIDENING = 100.0


class Season(NamedTuple):
    """The start of a season after the first."""

    period: int
    fresh: bool
    """Whether everyone starts from scratch, rather than keeping their rating."""


class Week(NamedTuple):
    """A period that has been rated."""

    period: int
    field: Field
    players: Ints
    owner: Ints
    """Each seat's position in `players`."""
    after: Ratings


def games_in(entries: Entries) -> Ints:
    games: Ints = entries["wins"] + entries["losses"] + entries["draws"]
    return games


def values_of(entries: Entries) -> Ratings:
    return Ratings(entries["rating"], entries["rd"], entries["volatility"])


@dataclass(frozen=True, slots=True)
class Timeline:
    """What happens to ratings between matches."""

    parameters: Parameters
    seasons: tuple[Season, ...] = ()

    def season_start(self, period: int) -> int:
        return max((s.period for s in self.seasons if s.period <= period), default=DAWN)

    def era_start(self, period: int) -> int:
        """When everyone last started from scratch."""
        fresh = (s.period for s in self.seasons if s.fresh and s.period <= period)
        return max(fresh, default=DAWN)

    def newcomers(self, count: int) -> Ratings:
        start = self.parameters
        values = start.rating, start.rd, start.volatility
        return Ratings(*(np.full(count, value, np.float64) for value in values))

    def carry(self, values: Ratings, closed: Ints, to: Ints | int) -> Ratings:
        """Values at the close of one period, as they stand at the start of a later one."""
        start = self.parameters
        rating, rd, volatility = values
        for season in self.seasons:
            crossing = (closed < season.period) & (season.period <= to)
            if not crossing.any():
                continue
            if season.fresh:
                rating = np.where(crossing, start.rating, rating)
                volatility = np.where(crossing, start.volatility, volatility)
                rd = np.where(crossing, start.rd, rd)
            else:
                # Variances add and the cap comes last, so the order of widening is immaterial.
                rd = np.where(crossing, np.hypot(rd, SEASON_WIDENING), rd)
        rd = idle(rd, volatility, np.maximum(to - 1 - closed, 0), start)
        return Ratings(rating, rd, volatility)

    def as_of(self, latest: Entries, period: Ints | int, closed: Bools | bool) -> Ratings:
        """What players' latest entries have become during a period, or at its close."""
        played = latest["period"].astype(np.int64)
        rating, rd, volatility = self.carry(values_of(latest), played, period)
        sat_out = ((period > played) & closed).astype(np.int64)
        return Ratings(rating, idle(rd, volatility, sat_out, self.parameters), volatility)

    def at_start(self, entries: Entries, players: Ints, periods: Ints | int) -> Ratings:
        """These players' values as these periods began. `entries` must be sorted by player."""
        values, closed = self._latest(entries, players, periods)
        return self.carry(values, closed, periods)

    def _latest(self, entries: Entries, players: Ints, periods: Ints | int) -> tuple[Ratings, Ints]:
        values, closed = self.newcomers(len(players)), np.full(len(players), DAWN)
        if len(entries):
            order = _order(entries["player"], entries["period"]) + (games_in(entries) > 0)
            index = order.searchsorted(_order(players, periods), side="right") - 1
            known: Bools = (index >= 0) & (entries["player"][index] == players)
            found = entries[index[known]]
            closed[known] = found["period"]
            _put(values, known, values_of(found))
        return values, closed

    def weeks(self, earlier: Entries, matches: Matches, periods: Ints) -> Iterator[Week]:
        """Rate each period in turn, following on from histories sorted by player."""
        if not len(matches):
            return
        ids, seat_player = compact(matches.player)
        state, closed = self._latest(earlier, ids, int(periods[0]))
        seeds = earlier[(games_in(earlier) == 0) & (earlier["period"] > periods[0])]
        seeds = seeds[np.isin(seeds["player"], ids)]

        starts = runs(periods)
        weeks = replace(matches, player=seat_player).split(starts)
        for period, week in zip(periods[starts[:-1]].tolist(), weeks, strict=True):
            if len(seeds) and (due := seeds["period"] <= period).any():
                seeded = ids.searchsorted(seeds["player"][due])
                _put(state, seeded, values_of(seeds[due]))
                closed[seeded] = seeds["period"][due]
                seeds = seeds[~due]
            playing, owner = among(week.player, len(ids))
            before = self.carry(state.take(playing), closed[playing], period)
            field = Field(week, before.rating[owner], before.rd[owner])
            after = field.close(before, owner, self.parameters)
            _put(state, playing, after)
            closed[playing] = period
            yield Week(period, field, ids[playing], owner, after)

    def replay(self, earlier: Entries, matches: Matches, periods: Ints) -> Entries:
        """The entries that these matches add, by period, to histories sorted by player."""
        if not len(matches):
            return np.empty(0, ENTRY)
        return new_entries(*_end_to_end(self.weeks(earlier, matches, periods)), matches.scores())


def _end_to_end(weeks: Iterable[Week]) -> tuple[Ints, Ints, Ratings, Ints]:
    """Their players, periods and values, and each seat's position among those."""
    rated, made = [], 0
    for week in weeks:
        rated.append((week.players, week.period, week.after, week.owner + made))
        made += len(week.players)
    players, periods, values, owners = zip(*rated, strict=True)
    each_period = np.repeat(periods, [*map(len, players)])
    return np.concatenate(players), each_period, Ratings.chained(values), np.concatenate(owners)


def new_entries(
    players: Ints, periods: Ints | int, values: Ratings, owner: Ints, scores: Floats
) -> Entries:
    """`owner` says to which entry's record each score belongs."""
    record = np.bincount(3 * owner + (2 * scores).astype(np.int8), minlength=3 * len(players))
    entries = np.zeros(len(players), ENTRY)
    entries["player"], entries["period"] = players, periods
    entries["rating"], entries["rd"], entries["volatility"] = values
    entries["losses"], entries["draws"], entries["wins"] = record.reshape(-1, 3).T
    return entries


def _put(state: Ratings, players: Ints | Bools, values: Ratings) -> None:
    state.rating[players], state.rd[players], state.volatility[players] = values


def _order(players: Ints, periods: Ints | int) -> Ints:
    """Sorts by player, then period, leaving the lowest bit to put a seed first."""
    return (players << 24) + 2 * (periods - DAWN)


def merged(*parts: Entries) -> Entries:
    """One history sorted by player and period. Within a period, earlier parts come first."""
    entries: Entries = np.concatenate(parts)
    sort_by_player(entries)
    return entries


def sort_by_player(entries: Entries) -> None:
    """In place, eight bytes of each entry at a time, so that a large history is never doubled."""
    order = _order(entries["player"], entries["period"]).argsort(kind="stable")
    for column in entries.view(np.int64).reshape(-1, ENTRY.itemsize // 8).T:
        column[:] = column[order]


def last_played(entries: Entries) -> Ints:
    """In histories sorted by player, the position of each player's last entry with games."""
    (played,) = games_in(entries).nonzero()
    return played[np.array(runs(entries["player"][played])[1:], np.int64) - 1]


def in_force(entries: Entries) -> Entries:
    """As much of histories sorted by player as a replay of later periods needs."""
    needed = games_in(entries) == 0
    needed[last_played(entries)] = True
    return entries[needed]


def seed_entries(players: Ints, ratings: Any, periods: Any, parameters: Parameters) -> Entries:
    seeds = np.zeros(len(players), ENTRY)
    seeds["player"], seeds["period"], seeds["rating"] = players, periods, ratings
    seeds["rd"], seeds["volatility"] = parameters.rd, parameters.volatility
    return seeds
