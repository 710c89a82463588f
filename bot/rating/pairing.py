"""Choosing who in a queue plays whom."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Floats, Ints

FIRST_GAP = 60
GAP_PER_MINUTE = 40
REMATCH_GAP = 200
"""Someone just played seems this many points further away."""
REMATCH_WAIT = 30
"""Seconds for someone else to turn up, if all who are waiting have just played each other."""
SMALLER_TABLE_WAIT = 180
"""Seconds for a table to fill, once it has enough players to start."""
LARGEST_TEAM_TRIED_EVERY_WAY = 5
DEALS = 30


class Waiting(NamedTuple):
    player: int
    rating: float
    seconds: float
    just_played: Collection[int] = ()


def pick(queue: Sequence[Waiting], team_size: int) -> list[int] | None:
    """The players of one match, around whoever has waited longest and can be given a good one."""
    if len(queue) < 2 * team_size:
        return None
    if len(queue) == 2 * team_size and _want_another_game(queue):
        return [entry.player for entry in queue]
    for anchor in sorted(queue, key=lambda entry: -entry.seconds):
        # Teams can be evened out, so they can take a wider spread.
        gaps = {
            other.player: abs(other.rating - anchor.rating) / team_size + _rematch(anchor, other)
            for other in queue
            if other is not anchor
        }
        nearest = sorted(gaps, key=gaps.__getitem__)[: 2 * team_size - 1]
        if gaps[nearest[-1]] <= FIRST_GAP + GAP_PER_MINUTE * anchor.seconds / 60:
            return [anchor.player, *nearest]
    return None


def _want_another_game(queue: Sequence[Waiting]) -> bool:
    """Their last game has moved their ratings apart, which is no reason to keep them waiting."""
    all_met = all(any(_rematch(one, other) for other in queue) for one in queue)
    return all_met and max(entry.seconds for entry in queue) >= REMATCH_WAIT


def _rematch(one: Waiting, other: Waiting) -> int:
    just_met = one.player in other.just_played or other.player in one.just_played
    return REMATCH_GAP if just_met else 0


def pick_table(
    queue: Sequence[Waiting], team_size: int, smallest: int, largest: int
) -> list[int] | None:
    """The nearest ratings that seat whoever has waited longest. The sizes count sides."""
    fewest, most = smallest * team_size, largest * team_size
    if len(queue) < fewest:
        return None
    by_wait = sorted(queue, key=lambda entry: -entry.seconds)
    if len(queue) < most:
        # Timed from when there were enough, so that a group arriving together isn't split up.
        if by_wait[fewest - 1].seconds < SMALLER_TABLE_WAIT:
            return None
        return [entry.player for entry in by_wait[: len(queue) - len(queue) % team_size]]
    by_rating = sorted(by_wait, key=lambda entry: entry.rating)
    tables = (by_rating[first : first + most] for first in range(len(queue) - most + 1))
    nearest = min(
        (table for table in tables if by_wait[0] in table),
        key=lambda table: table[-1].rating - table[0].rating,
    )
    return [entry.player for entry in by_wait if entry in nearest]


def splits(rating: Mapping[int, float], team_size: int) -> list[list[list[int]]]:
    """Ways of dealing these players into teams, the evenest by rating first.

    It is every way for two small teams. 12v12 has over a million, so it gets a few good ones.
    """
    first, *rest = players = [*rating]
    if len(players) == 2 * team_size and team_size <= LARGEST_TEAM_TRIED_EVERY_WAY:
        line_ups = [
            [[first, *mates], [player for player in rest if player not in mates]]
            for mates in combinations(rest, team_size - 1)
        ]
    else:
        ids, ratings = np.array(players), np.array([*rating.values()], np.float64)
        random = np.random.default_rng(0)
        deals = (random.permutation(len(ids)).reshape(-1, team_size) for _ in range(DEALS))
        line_ups = [ids[_evened(deal, ratings)].tolist() for deal in deals]
    return sorted(
        line_ups, key=lambda teams: sum(sum(map(rating.__getitem__, team)) ** 2 for team in teams)
    )


def _evened(teams: Ints, ratings: Floats) -> Ints:
    """Swaps two players at a time, for as long as that brings the teams' totals closer."""
    seats = teams.flatten()
    while True:
        own = ratings[seats]
        total = own.reshape(teams.shape).sum(axis=1).repeat(teams.shape[1])
        moved = own[:, None] - own
        gain = moved * (total[:, None] - total - moved)  # Half the fall in the sum of squares.
        one, other = divmod(gain.argmax(), len(seats))
        if gain[one, other] < 1e-6:
            return seats.reshape(teams.shape)
        seats[[one, other]] = seats[[other, one]]
