"""Which of a file's matches are repeats: of the ladder's own, or of others in the file."""

from dataclasses import replace

import numpy as np

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.rating.arrays import Bools, Ints, Matches, compact, seen_before

FEWEST_MIRRORED = 6
"""In a shorter file, matching pairs of rows could be rematches."""
ANYONE = 0
"""No player has this id."""


def mirrored(played: Matches) -> Bools:
    """If every match is listed once from each side, one row of each pair. Otherwise none."""
    first_seats = played.side.searchsorted(np.arange(2 * len(played)))
    first, second = played.player[first_seats].reshape(-1, 2).T
    swapped: Bools = first > second
    if len(played) >= FEWEST_MIRRORED and 2 * swapped.sum() == len(played):
        identities = _identities(played)
        if np.array_equal(np.sort(identities[swapped]), np.sort(identities[~swapped])):
            return swapped
    return np.zeros(len(played), bool)


def unrecorded(ctx: Context, ladder: Ladder, played: Matches, erased: list[int]) -> Bools:
    """A third meeting on one day is new if the record has only two. Void matches stay void.

    Someone who is new to the server has a negative id in `played`.
    """
    if not len(played):
        return np.ones(0, bool)
    span = int(played.played_at[0]), int(played.played_at[-1]) + 1
    recorded = _chained(
        store.matches.load(ctx.db, ladder.id, *span, "visible_match")[1],
        store.matches.load_as_first_recorded(ctx.db, ladder.id),
    )
    new = left_over(played, recorded)
    if erased:
        # Nothing ties an erased player to their old name, so any stranger in their seat will do.
        stranger = played.player < 0
        doubtful = np.intersect1d(new.nonzero()[0], played.side[stranger] // 2)
        new[doubtful] = left_over(
            _anonymous(played, stranger).take(doubtful),
            _anonymous(recorded, np.isin(recorded.player, erased)),
        )
    return new


def left_over(wanted: Matches, held: Matches) -> Bools:
    """Which of `wanted` are left once each of `held` has cancelled one equal to it."""
    identities = _identities(_chained(wanted, held))
    ours, theirs = identities[: len(wanted)], identities[len(wanted) :]
    times_held = np.bincount(theirs, minlength=len(identities))
    return seen_before(ours) >= times_held[ours]


def numbered(*columns: Ints) -> Ints:
    """A number for each row, counted from 0, that only equal rows share."""
    numbers = np.zeros(len(columns[0]), np.int64)
    if not len(numbers):
        return numbers
    for column in columns:
        values, position = compact(column)
        cells = np.ravel_multi_index((numbers, position), (numbers.max() + 1, len(values)))
        numbers = compact(cells)[1]
    return numbers


def _identities(played: Matches) -> Ints:
    """Equal for matches with the same time, teams and result, whichever side comes first."""
    half_points = (2 * np.column_stack([played.result, 1 - played.result])).astype(np.int64)
    sides = numbered(_teams(played), half_points.ravel()).reshape(-1, 2)
    sides.sort(axis=1)
    return numbered(played.played_at, *sides.T)


def _teams(played: Matches) -> Ints:
    """For each side, a number that only sides with the same players share."""
    sizes = np.bincount(played.side)
    teams, taken = np.empty(len(sizes), np.int64), 0
    for size in np.unique(sizes):
        of_this_size = sizes == size
        members = played.player[of_this_size[played.side]].reshape(-1, size)
        members.sort(axis=1)
        teams[of_this_size] = taken + numbered(*members.T)
        taken += len(members)
    return teams


def _chained(first: Matches, second: Matches) -> Matches:
    return Matches(
        np.concatenate([first.played_at, second.played_at]),
        np.concatenate([first.result, second.result]),
        np.concatenate([first.player, second.player]),
        np.concatenate([first.side, second.side + 2 * len(first)]),
    )


def _anonymous(played: Matches, seats: Bools) -> Matches:
    return replace(played, player=np.where(seats, ANYONE, played.player))
