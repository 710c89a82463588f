"""Everyone's standing at one moment, read off their histories."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Bools, Floats, Ints, runs
from bot.rating.glicko import Ratings
from bot.rating.history import Entries, Timeline, games_in
from bot.rating.opponents import still_to_meet

_RANKED = 1 << 41
_UNRANKED = 1 << 40
LOWEST_RANKED_KEY = (_RANKED + _UNRANKED) // 2


def cautious_score[T: (float, Floats)](rating: T, rd: T) -> T:
    """A rating that the player very likely deserves at least."""
    return rating - 2 * rd


@dataclass(frozen=True, slots=True)
class Table:
    """One row for each player, in order of id. The record is the season's."""

    player: Ints
    values: Ratings
    wins: Ints
    losses: Ints
    draws: Ints
    experience: Ints
    """Matches since everyone last started from scratch."""
    to_meet: Ints
    """How many more different opponents the player needs."""
    score_limit: Floats
    """The starting rating until they have met them, and then infinity."""
    active: Bools

    def sort_keys(self) -> Ints:
        """Higher is better, and the inactive follow everyone. Scores within a millionth tie."""
        score = np.minimum(cautious_score(self.values.rating, self.values.rd), self.score_limit)
        return np.rint(1e6 * score).astype(np.int64) + np.where(self.active, _RANKED, _UNRANKED)

    def ranks(self, listed: Bools) -> Ints:
        """Each row's rank among the listed, shared in a tie; 0 for those without one."""
        keys, ranked = self.sort_keys(), listed & self.active
        return np.where(ranked, np.sort(-keys[ranked]).searchsorted(-keys) + 1, 0)


class Exceptions(NamedTuple):
    """To the rule that whoever has played lately is active."""

    away: Mapping[int, Collection[int]]
    """The periods in which each player was."""
    most_excused: int
    """Of those, between one match and the next."""
    benched: Sequence[int]


def table_at(
    timeline: Timeline,
    entries: Entries,
    period: int,
    *,
    closed: bool,
    inactive_after: int,
    team_size: int = 1,
    exceptions: Exceptions | None = None,
) -> Table:
    """The live table during a period, or the table at its close."""
    periods = entries["period"]
    current = (periods >= timeline.era_start(period)) & (periods <= period)
    bounds = np.array(runs(entries["player"][current]))
    latest = entries[current.nonzero()[0][bounds[1:] - 1]]
    last_period = latest["period"].astype(np.int64)

    last_closed = period if closed else period - 1
    idle_weeks = last_closed - last_period
    for season in timeline.seasons:  # A season's start splits a week into two periods.
        idle_weeks -= (last_period < season.period) & (season.period <= period)

    this_season = periods[current] >= timeline.season_start(period)
    wins, losses, draws = (
        np.add.reduceat(
            np.where(this_season, entries[outcome][current], 0), bounds[:-1], dtype=np.int64
        )
        for outcome in ("wins", "losses", "draws")
    )
    active = games_in(latest) > 0
    if exceptions and (exceptions.away or exceptions.benched):
        for row in np.isin(latest["player"], [*exceptions.away]).nonzero()[0]:
            away = exceptions.away[latest["player"][row]]
            excused = sum(last_period[row] < week <= last_closed for week in away)
            idle_weeks[row] -= min(excused, exceptions.most_excused)
        active &= np.isin(latest["player"], exceptions.benched, invert=True)
    active &= idle_weeks < inactive_after
    values = timeline.as_of(latest, period, closed)
    games = games_in(entries)[current]
    experience = np.add.reduceat(games, bounds[:-1], dtype=np.int64)
    seeded = games[bounds[:-1]] == 0
    to_meet = still_to_meet(latest, active, team_size)
    limit = np.where((to_meet > 0) & ~seeded, timeline.parameters.rating, np.inf)
    return Table(latest["player"], values, wins, losses, draws, experience, to_meet, limit, active)
