"""The array types, and the matches of a ladder as arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type SmallInts = NDArray[np.int16]
type Bools = NDArray[np.bool_]


class Pairs(NamedTuple):
    """The sides that are compared with each other, in match order. Every match has a pair."""

    match: Ints
    one: Ints
    other: Ints
    """The later side of the two."""
    score: Floats
    """The earlier side's: 1, 0.5 or 0."""
    weight: Floats

    def match_means(self, values: Floats) -> Floats:
        """For each match, the mean of its pairs' values."""
        means: Floats = np.bincount(self.match, values) / np.bincount(self.match)
        return means


@dataclass(frozen=True, slots=True)
class Matches:
    """Matches in order of play. A seat is one player in one match, and seats are in match order.

    Sides are numbered through all the matches.
    """

    played_at: Ints
    first_side: Ints
    """Each match's first side, and then the number of sides in all."""
    place: SmallInts
    """Each side's, from 1."""
    player: Ints
    """Who is in each seat."""
    side: Ints
    """Which side each seat is on."""
    tally: Floats | None = None
    """Each side's score, of which more is better, or NaN. Only for the odds: `take` drops it."""

    @classmethod
    def two_sided(cls, played_at: Ints, result: Floats, player: Ints, side: Ints) -> Self:
        """`result` is the first side's score in each match: 1, 0.5 or 0."""
        beaten = np.column_stack([result < 0.5, result > 0.5]).ravel().astype(np.int16)
        return cls(played_at, np.arange(0, len(beaten) + 1, 2), 1 + beaten, player, side)

    @classmethod
    def singles(cls, played_at: Ints, first: Ints, second: Ints, result: Floats) -> Self:
        seats = np.column_stack([first, second]).ravel()
        return cls.two_sided(played_at, result, seats, np.arange(len(seats)))

    @classmethod
    def of(cls, rows: Sequence[tuple[int, Sequence[Sequence[int]], Sequence[int]]]) -> Self:
        """From (time, sides, places)."""
        teams = [team for _, sides, _ in rows for team in sides]
        return cls(
            np.array([time for time, _, _ in rows], np.int64),
            bounds_of([len(sides) for _, sides, _ in rows]),
            np.array([place for _, _, places in rows for place in places], np.int16),
            np.array([player for team in teams for player in team], np.int64),
            np.array([side for side, team in enumerate(teams) for _ in team], np.int64),
        )

    @classmethod
    def chained(cls, parts: Sequence[Matches]) -> Self:
        """One part after another."""
        earlier = accumulate((len(part.place) for part in parts), initial=0)
        return cls(
            np.concatenate([part.played_at for part in parts]),
            bounds_of(np.concatenate([part.sizes() for part in parts])),
            np.concatenate([part.place for part in parts]),
            np.concatenate([part.player for part in parts]),
            np.concatenate([part.side + n for part, n in zip(parts, earlier, strict=False)]),
        )

    def __len__(self) -> int:
        return len(self.played_at)

    def sizes(self) -> Ints:
        """How many sides each match has."""
        return self.first_side[1:] - self.first_side[:-1]

    def are_two_sided(self) -> bool:
        """If so, match `m` has the sides `2m` and `2m + 1`, which allows short cuts."""
        return len(self.place) == 2 * len(self)

    def match_of_side(self) -> Ints:
        return np.arange(len(self)).repeat(self.sizes())

    def match_of_seat(self) -> Ints:
        return self.side >> 1 if self.are_two_sided() else self.match_of_side()[self.side]

    def first_seats(self) -> Ints:
        return self.side.searchsorted(self.first_side[:-1])

    @property
    def result(self) -> Floats:
        """The first side's score against the second in each match: 1, 0.5 or 0."""
        first = self.first_side[:-1]
        return score_of(self.place[first], self.place[first + 1])

    def scores(self) -> Floats:
        """Each seat's result: 1 with nobody ahead and someone behind, 0.5 if all tie, else 0."""
        if self.are_two_sided():
            return score_of(self.place, self.place.reshape(-1, 2)[:, ::-1].ravel())[self.side]
        best, last = self._each_sides(np.minimum), self._each_sides(np.maximum)
        return np.where(self.place == best, score_of(best, last), 0)[self.side]

    def _each_sides(self, extreme: np.ufunc) -> SmallInts:
        """For each side, the best or the last place in its match."""
        places: SmallInts = extreme.reduceat(self.place, self.first_side[:-1])
        return places.repeat(self.sizes())

    def share_last_place(self) -> Bools:
        """Which sides are last together, behind others. They are not compared with each other."""
        last = self.place == self._each_sides(np.maximum)
        count = np.add.reduceat(last, self.first_side[:-1], dtype=np.int64)
        shared: Bools = last & ((count > 1) & (count < self.sizes())).repeat(self.sizes())
        return shared

    def pairs(self) -> Pairs:
        """Every two sides of a match, but not two that share last place behind others.

        64 sides make 2,016 pairs, so ask a long history for them by `parts_by_pairs`.
        """
        if self.are_two_sided():
            first = self.first_side[:-1]
            return Pairs(np.arange(len(self)), first, first + 1, self.result, np.ones(len(self)))
        sides, match = np.arange(len(self.place)), self.match_of_side()
        later_sides = self.first_side[1:][match] - sides - 1
        one, other = sides.repeat(later_sides), spans(sides + 1, later_sides)
        last = self.share_last_place()
        compared = ~(last[one] & last[other])
        one, other = one[compared], other[compared]
        match, score = match[one], score_of(self.place[one], self.place[other])
        return Pairs(match, one, other, score, pair_weight(self.sizes())[match])

    def teams(self) -> Iterator[tuple[list[int], ...]]:
        """Each match's sides."""
        for part in self.parts(10_000):  # Or a million would be lists at once.
            seats = part.player.tolist()
            sides = (seats[low:high] for low, high in pairwise(runs(part.side)))
            yield from (tuple(islice(sides, size)) for size in part.sizes().tolist())

    def places(self) -> Iterator[tuple[int, ...]]:
        """Each match's places."""
        for part in self.parts(10_000):
            places = part.place.tolist()
            yield from (tuple(places[low:high]) for low, high in pairwise(part.first_side.tolist()))

    def parts(self, size: int) -> Iterator[Matches]:
        return (self.between(first, first + size) for first in range(0, len(self), size))

    def parts_by_pairs(self, most: int) -> Iterator[Matches]:
        """Parts with about so many pairs, or fewer if they would have over twice as many seats."""
        by_pairs, by_seats = self.pair_bounds()[:-1] // most, self.first_seats() // (2 * most)
        return self.split(runs(by_pairs + by_seats))

    def pair_bounds(self) -> Ints:
        """At most how many pairs come before each match, and then in all."""
        sizes = self.sizes()
        return bounds_of(sizes * (sizes - 1) // 2)

    def between(self, start: int, stop: int) -> Matches:
        return next(self.split([min(start, len(self)), min(stop, len(self))]))

    def split(self, bounds: list[int]) -> Iterator[Matches]:
        """The part from each bound to the next."""
        sides = self.first_side[bounds]
        edges = zip(bounds, sides.tolist(), self.side.searchsorted(sides).tolist(), strict=True)
        for (start, first, low), (stop, last, high) in pairwise(edges):
            yield Matches(
                self.played_at[start:stop],
                self.first_side[start : stop + 1] - first,
                self.place[first:last],
                self.player[low:high],
                self.side[low:high] - first,
                None if self.tally is None else self.tally[first:last],
            )

    def take(self, chosen: Ints) -> Matches:
        """The matches at these positions, in the order given."""
        was_first, sizes = self.first_side[chosen], self.sizes()[chosen]
        first_side, place = bounds_of(sizes), self.place[spans(was_first, sizes)]
        first_seat = self.side.searchsorted(was_first)
        sizes = self.side.searchsorted(was_first + sizes) - first_seat
        seats = spans(first_seat, sizes)
        del first_seat  # With a million matches, every array held at once counts.
        side = np.repeat(first_side[:-1] - was_first, sizes)
        del sizes, was_first
        side += self.side[seats]
        player = self.player[seats]
        del seats
        return Matches(self.played_at[chosen], first_side, place, player, side)


def pair_weight(sides: Ints) -> Floats:
    """A match's pairs are not independent. This makes their sum's variance equal its slope."""
    return 3 / (sides + 1)


def score_of(own_place: SmallInts, other_place: SmallInts) -> Floats:
    half_points = np.add(own_place < other_place, own_place <= other_place, dtype=np.int8)
    score: Floats = 0.5 * half_points
    return score


def bounds_of(sizes: Ints | Sequence[int]) -> Ints:
    """Where runs of these sizes start, and then the length of the whole."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def spans(starts: Ints, sizes: Ints) -> Ints:
    """Ranges of positions, end to end."""
    positions = np.repeat(starts - (sizes.cumsum() - sizes), sizes)
    positions += np.arange(len(positions))
    return positions


def compact(ids: Ints) -> tuple[Ints, Ints]:
    """The distinct ids in order, and each id's position among them."""
    if len(ids) == 0 or (span := ids.max() - (lowest := ids.min())) > 8 * len(ids):
        return np.unique(ids, return_inverse=True)
    # Ids are usually dense, and then this beats sorting several times over.
    offsets, positions = among(ids - lowest, int(span) + 1)
    return offsets + lowest, positions


def among(ids: Ints, count: int) -> tuple[Ints, Ints]:
    """`compact`, for ids that are known to lie in `range(count)`."""
    present, position = np.zeros(count, np.bool_), np.empty(count, np.int64)
    present[ids] = True
    (distinct,) = present.nonzero()
    position[distinct] = np.arange(len(distinct))
    return distinct, position[ids]


def seen_before(values: Ints) -> Ints:
    """For each value, how often it has occurred earlier."""
    order = stable_order(values)
    bounds, counts = np.array(runs(values[order])), np.empty(len(values), np.int64)
    counts[order] = np.arange(len(values)) - bounds[:-1].repeat(np.diff(bounds))
    return counts


def stable_order(values: Ints) -> Ints:
    """For values from 0 up. NumPy sorts those that fit in 16 bits several times as fast."""
    return values.astype(np.min_scalar_type(values.max(initial=0))).argsort(kind="stable")


def runs(values: Ints) -> list[int]:
    """Where each run of equal values starts, and then the length of the whole."""
    changes: list[int] = ((values[1:] != values[:-1]).nonzero()[0] + 1).tolist()
    return [0, *changes, len(values)] if len(values) else [0]
