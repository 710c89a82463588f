"""Many ways for the remaining matches to go, played side by side in arrays."""

from collections.abc import Iterator

import numpy as np

from bot.rating.arrays import Bools, Floats

MOST_MATCHES_ENUMERATED = 16
MOST_SAMPLES = 2**15


class EveryFuture:
    """Each bit of a future's number is one match's result."""

    def __init__(self, start: int, stop: int) -> None:
        self.bits = np.arange(start, stop)
        self.weights: Floats = np.ones(stop - start)

    def play(self, chances: Floats) -> Bools:
        """Whether the first side wins, with a row for each match and a column for each future."""
        won = (self.bits >> np.arange(len(chances))[:, None]) & 1 == 1
        self.bits >>= len(chances)
        self.weights *= np.where(won, chances, 1 - chances).prod(axis=0)
        return np.asarray(won)


class SampledFutures:
    def __init__(self, start: int, stop: int) -> None:
        self.random = np.random.default_rng(start)
        self.weights: Floats = np.ones(stop - start)

    def play(self, chances: Floats) -> Bools:
        return self.random.random((len(chances), len(self.weights))) < chances


type Futures = EveryFuture | SampledFutures


def batches(matches: int, *, samples: int, at_once: int) -> Iterator[Futures]:
    """Every future if there are few enough, or else a sample that is the same each time."""
    exact = matches <= MOST_MATCHES_ENUMERATED
    count = 2**matches if exact else min(samples, MOST_SAMPLES)
    for start in range(0, count, at_once):
        yield (EveryFuture if exact else SampledFutures)(start, min(count, start + at_once))
