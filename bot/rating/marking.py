"""Marking the odds that were given before each match, pair by pair.

A match's pairs share their players, so every figure is first averaged within the match. A race of
24 then counts as one piece of evidence, and not as 276.
"""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from bot.rating.arrays import Floats, Matches, Pairs
from bot.rating.checks import Mean, log_losses
from bot.rating.rounds import Rounds

CHANCE_BANDS = 0.5, 0.55, 0.65, 0.75, 0.85
"""Where each starts."""
LOPSIDED = 0.8
PAIRS_AT_ONCE = 10_000

type Learner = Callable[[Matches], Floats]
"""Takes in the next matches, and returns the chance that it gave each pair's earlier side."""


class Elo:
    """The yardstick: K is 32/(n − 1) for each pair, and a team is as strong as its mean."""

    def __init__(self, players: int) -> None:
        self._rating = np.zeros(players)

    def learn(self, matches: Matches) -> Floats:
        rounds = Rounds(matches)
        matches, pairs, rating = rounds.matches, rounds.pairs, self._rating
        players, k = rounds.ids[matches.player], 32 / (matches.sizes()[pairs.match] - 1)
        team_size, chances = np.bincount(matches.side), np.empty(len(k))
        for seats, sides, theirs in rounds:
            side, who = matches.side[seats] - sides.start, players[seats]
            one, other = pairs.one[theirs] - sides.start, pairs.other[theirs] - sides.start
            strength = np.bincount(side, rating[who]) / team_size[sides]
            chance = 1 / (1 + 10 ** ((strength[other] - strength[one]) / 400))
            change, count = k[theirs] * (pairs.score[theirs] - chance), len(strength)
            rating[who] += (np.bincount(one, change, count) - np.bincount(other, change, count))[
                side
            ]
            chances[rounds.pair_was[theirs]] = chance
        return chances


class Marks(NamedTuple):
    """One of each for every match: the mean over its pairs."""

    loss: Floats
    elo_loss: Floats
    favourite: Floats
    """The chance that the favourite of the two was given."""
    won: Floats
    """How the favourite did."""
    lopsided: Floats


class Banded(NamedTuple):
    """One of each for every band of odds in which a match has pairs."""

    band: Floats
    share: Floats
    """Of the match's pairs."""
    favourite: Floats
    won: Floats

    @classmethod
    def of(cls, pairs: Pairs, favourite: Floats, won: Floats) -> Self:
        bands = np.searchsorted(CHANCE_BANDS, favourite, side="right") - 1
        cells, cell = np.unique(pairs.match * len(CHANCE_BANDS) + bands, return_inverse=True)
        (match, band), count = np.divmod(cells, len(CHANCE_BANDS)), np.bincount(cell)
        share = count / np.bincount(pairs.match)[match]
        means = np.bincount(cell, favourite) / count, np.bincount(cell, won) / count
        return cls(band.astype(float), share, *means)

    def calibration(self) -> list[tuple[float, Mean]]:
        """For each band, the odds that its favourites were given, and how they did."""
        return [
            (
                Mean.weighted(self.favourite[inside], self.share[inside]).value,
                Mean.weighted(self.won[inside], self.share[inside]),
            )
            for inside in (self.band == band for band in range(len(CHANCE_BANDS)))
        ]


def mark(matches: Matches, learn: Learner) -> tuple[Marks, list[tuple[float, Mean]]]:
    """Also returns the calibration."""
    elo, done = Elo(int(matches.player.max(initial=-1)) + 1), 0
    marks, banded = (
        np.empty((len(Marks._fields), len(matches))),
        [np.empty((len(Banded._fields), 0))],
    )
    for part in matches.parts_by_pairs(PAIRS_AT_ONCE):
        pairs, chance = part.pairs(), learn(part)
        favourite = np.maximum(chance, 1 - chance)
        won = np.where(chance > 0.5, pairs.score, 1 - pairs.score)
        won[np.isclose(chance, 0.5, rtol=0)] = 0.5  # Or the order of entry would pick a favourite.
        losses = (log_losses(given, pairs.score) for given in (chance, elo.learn(part)))
        figures = *losses, favourite, won, (favourite >= LOPSIDED).astype(float)
        marks[:, done : done + len(part)] = [pairs.match_means(figure) for figure in figures]
        done += len(part)
        banded.append(np.array(Banded.of(pairs, favourite, won)))
    return Marks(*marks), Banded(*np.hstack(banded)).calibration()
