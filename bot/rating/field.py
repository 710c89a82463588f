"""The games that the kernel rates: each seat against each side that it is compared with."""

from functools import cached_property
from itertools import pairwise
from math import pi
from typing import NamedTuple

import numpy as np

from bot.rating.arrays import (
    Bools,
    Floats,
    Ints,
    Matches,
    Pairs,
    bounds_of,
    pair_weight,
    runs,
    score_of,
    spans,
)
from bot.rating.glicko import SCALE, Games, Parameters, Ratings, logistic, rate

type Positions = Ints | slice
ALL = slice(None)
GAMES_AT_ONCE = 50_000


class Duels(NamedTuple):
    """Some seats' comparisons, in the order of those seats."""

    whose: Positions
    """Which of the seats each belongs to."""
    rival: Ints
    """The other side."""
    games: Games


class _Tables(NamedTuple):
    """For each side, its match's layout."""

    first_side: Ints
    others: Ints
    weight: Floats
    shares_last: Bools


class Field:
    """Some matches, with each seat's rating and RD as its period began."""

    def __init__(self, matches: Matches, rating: Floats, rd: Floats) -> None:
        self._matches, side = matches, matches.side
        self._in_teams = len(side) > len(matches.place)
        if self._in_teams:  # A team is as strong as its mean.
            self._share = share = 1 / np.bincount(side)[side]
            own_variance = (rd * share) ** 2
            self._strength = np.bincount(side, rating * share)
            self._variance = np.bincount(side, own_variance)
            self._mates_variance = self._variance[side] - own_variance
        else:
            self._strength, self._g = rating, _g(rd * rd)

    @cached_property
    def _tables(self) -> _Tables:
        matches, sizes = self._matches, self._matches.sizes()
        return _Tables(
            matches.first_side[:-1].repeat(sizes),
            (sizes - 1).repeat(sizes),
            pair_weight(sizes).repeat(sizes),
            matches.share_last_place(),
        )

    def lead(self, seat: Positions, rival: Ints) -> tuple[Floats, Floats]:
        """The slope and logit of seats against other sides. Everyone else's variance sets g."""
        if self._in_teams:
            g = _g(self._mates_variance[seat] + self._variance[rival])
            slope, own = g * self._share[seat], self._strength[self._matches.side[seat]]
        else:
            slope = g = self._g[rival]
            own = self._strength[seat]
        return slope, g * (own - self._strength[rival]) * (1 / SCALE)

    def forecast(self) -> tuple[Pairs, Floats]:
        """The chance that these values gave each pair's earlier side."""
        pairs = self._matches.pairs()
        seat = self._matches.side.searchsorted(pairs.one) if self._in_teams else pairs.one
        _slope, logit = self.lead(seat, pairs.other)
        return pairs, logistic(logit)

    def duels(self, seats: Positions = ALL) -> Duels:
        matches, side = self._matches, self._matches.side[seats]
        if matches.are_two_sided():
            rival = side ^ 1
            slope, logit = self.lead(seats, rival)
            score = score_of(matches.place[side], matches.place[rival])
            return Duels(ALL, rival, Games(slope, logit, score, slope))
        table = self._tables
        others = table.others[side]
        whose, own = np.arange(len(side)).repeat(others), side.repeat(others)
        rival = spans(table.first_side[side], others)
        rival += rival >= own
        if table.shares_last[side].any():
            compared = ~(table.shares_last[own] & table.shares_last[rival])
            whose, own, rival = whose[compared], own[compared], rival[compared]
        slope, logit = self.lead(whose if isinstance(seats, slice) else seats[whose], rival)
        score = score_of(matches.place[own], matches.place[rival])
        return Duels(whose, rival, Games(slope, logit, score, slope * table.weight[own]))

    def close(
        self, before: Ratings, owner: Ints, parameters: Parameters, seats: Positions = ALL
    ) -> Ratings:
        """Close a period on some seats. `owner` gives each one's position in `before`."""
        most_rivals = 1 if self._matches.are_two_sided() else int(self._matches.sizes().max()) - 1
        if most_rivals == 1 or most_rivals * len(owner) <= GAMES_AT_ONCE:
            return self._rate(before, owner, parameters, seats)
        # Large tables make very many games, so a few players are rated at a time.
        order, first_seat = owner.argsort(kind="stable"), bounds_of(np.bincount(owner))
        owner, seats = owner[order], np.arange(len(self._matches.side))[seats][order]
        parts = []
        for first, stop in pairwise(runs(first_seat[:-1] * most_rivals // GAMES_AT_ONCE)):
            theirs, some = slice(first_seat[first], first_seat[stop]), np.arange(first, stop)
            parts.append(
                self._rate(before.take(some), owner[theirs] - first, parameters, seats[theirs])
            )
        return Ratings.chained(parts)

    def _rate(
        self, before: Ratings, owner: Ints, parameters: Parameters, seats: Positions
    ) -> Ratings:
        duels = self.duels(seats)
        return rate(before, owner[duels.whose], duels.games, parameters)


def _g(variance: Floats) -> Floats:
    return 1 / np.sqrt(1 + variance * (3 / (pi * SCALE) ** 2))
