"""Made-up play between players of known skill, for the demo, the tests and the benchmarks."""

import numpy as np

from bot.rating.arrays import Floats, Matches
from bot.rating.glicko import SCALE, logistic


def generate(
    players: int, count: int, start: int, end: int, *, seed: int, spread: float = 200
) -> tuple[Matches, Floats]:
    """Singles between players numbered from 0, some far busier than others; and their skills."""
    random = np.random.default_rng(seed)
    skill = random.normal(1500, spread, players)
    appetite = random.lognormal(0, 1, players)
    first, second = random.choice(players, (2, count), p=appetite / appetite.sum())
    second = np.where(
        first == second, (second + random.integers(1, players, count)) % players, second
    )
    won = random.random(count) < logistic((skill[first] - skill[second]) / SCALE)
    result = np.where(random.random(count) < 0.04, 0.5, won)
    played_at = np.sort(random.integers(start, end, count))
    return Matches.singles(played_at, first, second, result), skill
