"""Many small Glicko filters, side by side and updated after every match.

Each holds one guess at how widely skills differ, how fast they drift, how much newcomers improve,
and whether scores mean anything. Every array here has a column for each filter.
"""

from itertools import pairwise, product
from math import pi
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rating import margins
from bot.rating.arrays import Floats, Ints, Matches, Pairs, runs, seen_before
from bot.rating.glicko import SCALE

type Columns = NDArray[np.float32]
"""Single precision is plenty for odds, and halves their time and memory."""


class Grid(NamedTuple):
    """Every combination is one guess. Stored skills and merits are in the order of these."""

    reads_scores: tuple[bool, bool]
    rd: tuple[float, ...]
    drift: tuple[float, ...]
    growth: tuple[tuple[float, float], ...]
    """In logits: what comes slowly, and what comes in the first few games."""
    boldness: tuple[float, ...]
    """Each filter's logit is offered at these scales."""
    steepness: tuple[float, ...]
    """Apart from the rest: among n sides, an edge counts (n/2) to this power for first place."""


GRID = Grid(
    reads_scores=(False, True),
    rd=(30, 100, 200, 400, 800),
    drift=(0.01, 0.05, 0.18),
    growth=((0, 0), (2.5, 0), (2, 1)),
    boldness=(0.5, 0.75, 1, 1.25),
    steepness=(0, 0.1, 0.2, 0.3),
)
_, RD, _DRIFT, _GROWTH = (
    np.array(column, np.float32)
    for column in zip(*product(GRID.reads_scores, GRID.rd, GRID.drift, GRID.growth), strict=True)
)
_SLOW_GROWTH, _QUICK_GROWTH = _GROWTH.T.copy()
_READS_SCORES = slice(len(RD) // 2, None)
_PRIOR = (RD / SCALE) ** 2
_DRIFT_PER_SECOND = _DRIFT**2 / (7 * 86400)
_GROWTH_GAMES = 50, 3
"""After this many games, a newcomer has made half of their slow and of their quick growth."""

SKILL = np.dtype(
    [("mean", "<f4", len(RD)), ("variance", "<f4", len(RD)), ("seen", "<i8"), ("games", "<i8")]
)
type Skills = NDArray[Any]


def newcomers(count: int) -> Skills:
    skills = np.zeros(count, SKILL)
    skills["variance"], skills["seen"] = _PRIOR, -(2**40)
    return skills


def column(values: NDArray[Any]) -> Columns:
    return values.astype(np.float32)[:, None]


def sums(rows: Columns, starts: Ints) -> Columns:
    """Of the runs of rows that begin at these positions."""
    return rows if len(rows) == len(starts) else np.add.reduceat(rows, starts)


def g(doubt: Columns) -> Columns:
    """Glickman's: how much a variance flattens a lead."""
    return 1 / np.sqrt(1 + doubt * (pi / 8))


class Strengths(NamedTuple):
    """Each side's, in logits. A team is as strong as its mean."""

    mean: Columns
    variance: Columns

    def between(self, one: Ints, other: Ints) -> tuple[Columns, Columns]:
        """The lead of one side over another, and its variance."""
        return self.mean[one] - self.mean[other], self.variance[one] + self.variance[other]


def strengths(skills: Skills, matches: Matches) -> Strengths:
    """In matches not yet played."""
    own = skills[matches.player]
    away = np.maximum(matches.played_at[matches.match_of_seat()] - own["seen"], 0)
    return _of_sides(own["mean"], _drifted(own["variance"], away), *_shares(matches))


def update(skills: Skills, matches: Matches, leads: Floats) -> Strengths:
    """Take in results, and return the strengths before each.

    `leads` has each pair's as its score measured it, or NaN.
    """
    rounds = _rounds(matches)
    order = rounds.argsort(kind="stable")
    leads = leads[rounds[matches.pairs().match].argsort(kind="stable")]
    was_at = rounds[matches.match_of_side()].argsort(kind="stable")
    shape = len(was_at), len(RD)
    before = Strengths(np.empty(shape, np.float32), np.empty(shape, np.float32))
    matches = matches.take(order)
    evidence = _Evidence(matches.pairs(), leads)

    mean, variance, seen, games = (skills[name] for name in SKILL.names or ())
    growth = _growth(games[matches.player] + seen_before(matches.player))
    np.add.at(games, matches.player, 1)
    times, (shares, starts) = matches.played_at[matches.match_of_seat()], _shares(matches)
    bounds = [*starts.tolist(), len(shares)]
    for first, stop in pairwise(matches.first_side[runs(rounds[order])].tolist()):
        sides, seats = slice(first, stop), slice(bounds[first], bounds[stop])
        players, share = matches.player[seats], shares[seats]
        away = np.maximum(times[seats] - seen[players], 0)
        own_mean, own_variance = mean[players], _drifted(variance[players], away)
        now = _of_sides(own_mean, own_variance, share, starts[sides] - seats.start)
        before.mean[was_at[sides]], before.variance[was_at[sides]] = now
        pull, information = evidence.on(sides, now)
        side, gain = matches.side[seats] - first, own_variance * share
        mean[players] = own_mean + gain * pull[side] + growth[seats]
        variance[players] = own_variance - gain * gain * information[side]
        seen[players] += away
    return before


class _Evidence:
    """What results say of each side. Every pair is here twice, as each of its sides sees it."""

    def __init__(self, pairs: Pairs, leads: Floats) -> None:
        own = np.append(pairs.one, pairs.other)
        order = own.argsort(kind="stable")
        self._own, self._other = own[order], np.append(pairs.other, pairs.one)[order]
        self._score = column(np.append(pairs.score, 1 - pairs.score)[order])
        self._measured = column(np.append(leads, -leads)[order])
        self._is_scored = ~np.isnan(self._measured) if (~np.isnan(leads)).any() else None
        self._bounds = np.array(runs(self._own))
        weight = np.tile(pairs.weight, 2)[order][self._bounds[:-1]]
        self._weight = column(weight)
        self._overlap = column(1 - 1 / (weight * np.diff(self._bounds)))

    def on(self, sides: slice, now: Strengths) -> tuple[Columns, Columns]:
        """How far each of these sides should move and narrow, for each unit of its variance."""
        rows = slice(self._bounds[sides.start], self._bounds[sides.stop])
        lead, doubt = now.between(self._own[rows] - sides.start, self._other[rows] - sides.start)
        slope = g(doubt)
        expected = 0.5 + 0.5 * np.tanh(0.5 * slope * lead)
        pull = slope * (self._score[rows] - expected)
        information = slope * slope * expected * (1 - expected)
        if self._is_scored is not None:
            precision = 1 / (doubt[:, _READS_SCORES] + margins.NOISE)
            surprise = self._measured[rows] - lead[:, _READS_SCORES]
            np.copyto(pull[:, _READS_SCORES], precision * surprise, where=self._is_scored[rows])
            np.copyto(information[:, _READS_SCORES], precision, where=self._is_scored[rows])
        if len(pull) == len(now.mean):
            return pull, information  # Duels: each side has one pair, whose weight is 1.
        starts, weight = self._bounds[sides] - rows.start, self._weight[sides]
        pull, information = sums(pull, starts), sums(information, starts)
        # Every pair resolves the same doubt. Simply added up, they would resolve more than all.
        weight = weight / (1 + now.variance * information * weight * self._overlap[sides])
        return weight * pull, weight * information


def _shares(matches: Matches) -> tuple[Columns, Ints]:
    """Each seat's share of its side; and each side's first seat."""
    sizes = np.bincount(matches.side)
    return column(1 / sizes[matches.side]), sizes.cumsum() - sizes


def _of_sides(mean: Columns, variance: Columns, share: Columns, starts: Ints) -> Strengths:
    if len(mean) == len(starts):
        return Strengths(mean, variance)
    return Strengths(sums(mean * share, starts), sums(variance * (share * share), starts))


def _drifted(variance: Columns, seconds: Ints) -> Columns:
    drifted: Columns = np.minimum(variance + column(seconds) * _DRIFT_PER_SECOND, _PRIOR)
    return drifted


def _growth(games: Ints) -> Columns:
    """What one more game adds, for players who have had so many."""
    slow, quick = (column(half / ((games + half) * (games + half + 1))) for half in _GROWTH_GAMES)
    growth: Columns = slow * _SLOW_GROWTH + quick * _QUICK_GROWTH
    return growth


def _rounds(matches: Matches) -> Ints:
    """For each match, the first round after all the earlier matches of its players.

    The matches of a round share no player, so they go in one step.
    """
    latest: dict[int, int] = {}
    rounds, seated = [], matches.player.tolist()
    for first, stop in pairwise([*matches.first_seats().tolist(), len(seated)]):
        players = seated[first:stop]
        rounds.append(turn := 1 + max([latest.get(player, 0) for player in players]))
        for player in players:
            latest[player] = turn
    return np.array(rounds)
