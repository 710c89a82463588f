"""The array types, and the matches of a ladder as arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, batched, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Bools = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Matches:
    """Matches in order of play. A seat is one player in one match, and seats are in match order.

    Match `m` has the sides `2m` and `2m + 1`, so `side ^ 1` is the side opposite.
    """

    played_at: Ints
    result: Floats
    """The first side's score in each match: 1, 0.5 or 0."""
    player: Ints
    """Who is in each seat."""
    side: Ints
    """Which side each seat is on."""

    @classmethod
    def singles(cls, played_at: Ints, first: Ints, second: Ints, result: Floats) -> Self:
        seats = np.column_stack([first, second]).ravel()
        return cls(played_at, result, seats, np.arange(len(seats)))

    @classmethod
    def of(cls, rows: Sequence[tuple[int, Sequence[Sequence[int]], float]]) -> Self:
        """From (time, sides, result)."""
        teams = [team for _, sides, _ in rows for team in sides]
        return cls(
            np.array([time for time, _, _ in rows], np.int64),
            np.array([result for _, _, result in rows], np.float64),
            np.array([player for team in teams for player in team], np.int64),
            np.array([side for side, team in enumerate(teams) for _ in team], np.int64),
        )

    @classmethod
    def chained(cls, parts: Sequence[Matches]) -> Self:
        """One part after another."""
        earlier = accumulate(map(len, parts), initial=0)
        return cls(
            np.concatenate([part.played_at for part in parts]),
            np.concatenate([part.result for part in parts]),
            np.concatenate([part.player for part in parts]),
            np.concatenate([part.side + 2 * n for part, n in zip(parts, earlier, strict=False)]),
        )

    def __len__(self) -> int:
        return len(self.result)

    def scores(self) -> Floats:
        """Each seat's own score."""
        return np.column_stack([self.result, 1 - self.result]).ravel()[self.side]

    def first_seats(self) -> Ints:
        return self.side.searchsorted(2 * np.arange(len(self)))

    def teams(self) -> Iterator[tuple[list[int], ...]]:
        """Each match's two sides."""
        for part in self.parts(10_000):  # Or a million would be lists at once.
            seats = part.player.tolist()
            sides = (seats[low:high] for low, high in pairwise(runs(part.side)))
            yield from batched(sides, 2, strict=True)

    def parts(self, size: int) -> Iterator[Matches]:
        return (self.between(first, first + size) for first in range(0, len(self), size))

    def between(self, start: int, stop: int) -> Matches:
        low, high = self.side.searchsorted([2 * start, 2 * stop])
        return Matches(
            self.played_at[start:stop],
            self.result[start:stop],
            self.player[low:high],
            self.side[low:high] - 2 * start,
        )

    def take(self, chosen: Ints) -> Matches:
        """The matches at these positions, in the order given."""
        first_seat = self.side.searchsorted(2 * chosen)
        sizes = self.side.searchsorted(2 * chosen + 2) - first_seat
        seats = np.repeat(first_seat - (sizes.cumsum() - sizes), sizes)
        del first_seat  # With a million matches, every array held at once counts.
        seats += np.arange(len(seats))
        side = np.repeat(2 * (np.arange(len(chosen)) - chosen), sizes)
        del sizes
        side += self.side[seats]
        player = self.player[seats]
        del seats
        return Matches(self.played_at[chosen], self.result[chosen], player, side)


def compact(ids: Ints) -> tuple[Ints, Ints]:
    """The distinct ids in order, and each id's position among them."""
    if len(ids) == 0 or np.ptp(ids) > 8 * len(ids):
        return np.unique(ids, return_inverse=True)
    # Ids are usually dense, and then counting beats sorting several times over.
    lowest = ids.min()
    offsets = ids - lowest
    present = np.bincount(offsets) > 0
    return present.nonzero()[0] + lowest, (present.cumsum() - 1)[offsets]


def seen_before(values: Ints) -> Ints:
    """For each value, how often it has occurred earlier."""
    order = values.argsort(kind="stable")
    ordered, counts = values[order], np.empty(len(values), np.int64)
    counts[order] = np.arange(len(values)) - ordered.searchsorted(ordered)
    return counts


def runs(values: Ints) -> list[int]:
    """Where each run of equal values starts, and then the length of the whole."""
    changes: list[int] = ((values[1:] != values[:-1]).nonzero()[0] + 1).tolist()
    return [0, *changes, len(values)] if len(values) else [0]
