"""Many small Glicko filters, side by side and updated after every match.

Each holds one guess at how widely skills differ, how fast they drift, how much newcomers improve,
and whether scores mean anything. Every array here has a column for each filter.
"""

from itertools import product
from math import pi
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rating import margins
from bot.rating.arrays import Floats, Ints, Matches, Pairs, runs, seen_before, stable_order
from bot.rating.glicko import SCALE
from bot.rating.rounds import Rounds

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
BLIND = len(RD) // 2
"""How many ignore scores. They come first, and the rest are their twins until there is a score."""
_READS_SCORES = slice(BLIND, None)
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
        mean, variance = self.mean.take, self.variance.take  # Far quicker than indexing, for rows.
        return mean(one, 0) - mean(other, 0), variance(one, 0) + variance(other, 0)


def strengths(skills: Skills, matches: Matches, width: int) -> Strengths:
    """In matches not yet played."""
    own = skills[matches.player]
    away = np.maximum(matches.played_at[matches.match_of_seat()] - own["seen"], 0)
    variance = np.minimum(own["variance"] + column(away) * _DRIFT_PER_SECOND, _PRIOR)
    return _of_sides(own["mean"][:, :width], variance[:, :width], *_shares(matches))


def update(skills: Skills, matches: Matches, leads: Floats, width: int) -> Strengths:
    """Take in results, and return the strengths before each.

    `leads` has each pair's as its score measured it, or NaN. With a `width` of `BLIND`, only those
    filters are worked out, and their twins copy them.
    """
    rounds = Rounds(matches)
    matches, own = rounds.matches, skills[rounds.ids]
    evidence, (shares, starts) = _Evidence(rounds.pairs, leads[rounds.pair_was]), _shares(matches)
    drift = column(_time_away(own["seen"], matches)) * _DRIFT_PER_SECOND[:width]
    growth = _growth(own["games"][matches.player] + seen_before(matches.player), width)
    own["games"] += np.bincount(matches.player)

    mean, variance = own["mean"][:, :width].copy(), own["variance"][:, :width].copy()
    prior, in_teams = _PRIOR[:width], len(shares) > len(starts)
    before = Strengths(*np.empty((2, len(starts), width), np.float32))
    for seats, sides, _pairs in rounds:
        players = matches.player[seats]
        own_mean = mean.take(players, 0)
        gain = own_variance = np.minimum(variance.take(players, 0) + drift[seats], prior)
        now = _of_sides(own_mean, own_variance, shares[seats], starts[sides] - seats.start)
        before.mean[sides], before.variance[sides] = now
        pull, information = evidence.on(sides, now)
        if in_teams:
            side, gain = matches.side[seats] - sides.start, own_variance * shares[seats]
            pull, information = pull.take(side, 0), information.take(side, 0)
        mean[players] = own_mean + gain * pull + growth[seats]
        variance[players] = own_variance - gain * gain * information

    own["mean"], own["variance"] = with_twins(mean), with_twins(variance)
    skills[rounds.ids] = own
    in_order_of_play = stable_order(rounds.side_was)
    return Strengths(*(values.take(in_order_of_play, 0) for values in before))


def with_twins(values: NDArray[Any]) -> NDArray[Any]:
    return np.tile(values, len(RD) // values.shape[-1])


def _time_away(seen: Ints, matches: Matches) -> Ints:
    """Each seat's seconds since its player's latest match. Brings `seen` up to date."""
    order = stable_order(matches.player)
    player = matches.player[order]
    times = np.maximum(matches.played_at[matches.match_of_seat()][order], seen[player])
    # The offsets keep the players apart, so that one running maximum serves them all.
    offset = player * (np.ptp(times) + 1)
    latest = np.maximum.accumulate(times + offset) - offset
    bounds, previous = np.array(runs(player)), np.roll(latest, 1)
    previous[bounds[:-1]], seen[:] = seen, latest[bounds[1:] - 1]
    away = np.empty_like(order)
    away[order] = latest - previous
    return away


class _Evidence:
    """What results say of each side. Every pair is here twice, as each of its sides sees it."""

    def __init__(self, pairs: Pairs, leads: Floats) -> None:
        own = np.append(pairs.one, pairs.other)
        order = stable_order(own)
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


def _growth(games: Ints, width: int) -> Columns:
    """What one more game adds, for players who have had so many."""
    slow, quick = (column(half / ((games + half) * (games + half + 1))) for half in _GROWTH_GAMES)
    growth: Columns = slow * _SLOW_GROWTH[:width] + quick * _QUICK_GROWTH[:width]
    return growth
