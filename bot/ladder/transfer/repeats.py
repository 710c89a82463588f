"""Telling which matches are the same as others."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from bot.ladder.replay import ratings
from bot.rating.arrays import Bools, Ints, Matches, compact, seen_before


def for_each(played: Matches, test: Callable[[Matches], Bools]) -> Bools:
    """A test of each match, made on a few at a time to spare memory."""
    return np.concatenate([np.empty(0, bool), *map(test, played.parts(ratings.MATCHES_AT_ONCE))])


def partners(wanted: Matches, held: Matches) -> Ints:
    """For each of `wanted`, the position of its equal in `held`, or -1. Each serves only once."""
    identities = _identities(Matches.chained([wanted, held]))
    ours, theirs = identities[: len(wanted)], identities[len(wanted) :]
    times_held = np.bincount(theirs, minlength=len(identities))
    earlier = seen_before(ours)
    found = earlier < times_held[ours]
    first_equal = (times_held.cumsum() - times_held)[ours]
    positions = np.full(len(wanted), -1, np.int64)
    positions[found] = theirs.argsort(kind="stable")[(first_equal + earlier)[found]]
    return positions


def meetings_in_common(ours: Matches, theirs: Matches) -> tuple[Bools, Bools]:
    """Which of each have the teams and result of one of the others, at any time."""
    both = Matches.chained([ours, theirs])
    one, other = np.split(_identities(replace(both, played_at=0 * both.played_at)), [len(ours)])
    return np.isin(one, other), np.isin(other, one)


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
    """Equal for matches with the same time, teams and places, in whatever order they come."""
    teams = _sets(played.player, np.bincount(played.side))
    sides = numbered(teams, played.place.astype(np.int64))
    return numbered(played.played_at, _sets(sides, played.sizes()))


def _sets(values: Ints, sizes: Ints) -> Ints:
    """For each run of these sizes, a number that only runs of the same values share."""
    numbers, taken = np.empty(len(sizes), np.int64), 0
    for size in np.bincount(sizes).nonzero()[0]:
        of_this_size = sizes == size
        members = values[of_this_size.repeat(sizes)].reshape(-1, size)
        members.sort(axis=1)
        numbers[of_this_size] = taken + numbered(*members.T)
        taken += len(members)
    return numbers
