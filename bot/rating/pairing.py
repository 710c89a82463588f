"""Choosing who in a queue plays whom."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

FIRST_GAP = 60
GAP_PER_MINUTE = 40
REMATCH_GAP = 200
"""Someone just played seems this many points further away."""
REMATCH_WAIT = 30
"""Seconds for someone else to turn up, if all who are waiting have just played each other."""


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


def splits(players: Sequence[int]) -> list[list[list[int]]]:
    """Every way of making two equal teams."""
    first, *rest = players
    return [
        [[first, *mates], [player for player in rest if player not in mates]]
        for mates in combinations(rest, len(players) // 2 - 1)
    ]
