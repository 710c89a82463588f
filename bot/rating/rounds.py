"""Matches in rounds, for ratings that change after every match.

The matches of a round share no player, so they can all be rated in one step.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Matches, compact, runs, spans, stable_order


class Round(NamedTuple):
    seats: slice
    sides: slice
    pairs: slice


class Rounds:
    """Each match is in the first round after all the earlier matches of its players."""

    def __init__(self, matches: Matches) -> None:
        self.ids, numbered = compact(matches.player)
        matches = replace(matches, player=numbered)
        turn = np.fromiter(_turns(matches, len(self.ids)), np.int64)
        order = stable_order(turn)
        self.matches = matches.take(order)
        """In order of round. A player is a position in `ids`."""
        self.pairs = self.matches.pairs()
        self.side_was = spans(matches.first_side[order], self.matches.sizes())
        """Where each side was, in order of play."""
        self.pair_was = stable_order(stable_order(order[self.pairs.match]))

        first_match = np.array(runs(turn[order]))
        first_side = self.matches.first_side[first_match]
        first_seat = self.matches.side.searchsorted(first_side)
        self._bounds = first_seat, first_side, self.pairs.match.searchsorted(first_match)

    def __iter__(self) -> Iterator[Round]:
        lists = (bounds.tolist() for bounds in self._bounds)
        return map(Round, *(starmap(slice, pairwise(bounds)) for bounds in lists), strict=True)


def _turns(matches: Matches, players: int) -> Iterator[int]:
    latest, seated = [0] * players, matches.player.tolist()
    if len(seated) == 2 * len(matches):  # The same, five times as fast.
        for one, other in zip(seated[::2], seated[1::2], strict=True):
            first, second = latest[one], latest[other]
            latest[one] = latest[other] = turn = 1 + (first if first > second else second)
            yield turn
        return
    for first, stop in pairwise([*matches.first_seats().tolist(), len(seated)]):
        theirs = seated[first:stop]
        turn = 1 + max([latest[player] for player in theirs])
        for player in theirs:
            latest[player] = turn
        yield turn
