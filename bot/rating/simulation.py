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


def generate_tables(
    players: int, count: int, size: int, start: int, end: int, *, seed: int, spread: float = 200
) -> tuple[Matches, Floats]:
    """Free-for-alls of one size, in which each two players finish as they would in a duel."""
    random = np.random.default_rng(seed)
    skill = random.normal(1500, spread, players)
    appetite = random.lognormal(0, 1, players)
    appetite /= appetite.sum()
    seated = np.array([random.choice(players, size, False, appetite) for _ in range(count)])
    form = skill[seated] / SCALE + random.gumbel(size=seated.shape)
    place = 1 + (-form).argsort().argsort().astype(np.int16).ravel()
    played_at, seats = np.sort(random.integers(start, end, count)), np.arange(seated.size)
    return Matches(played_at, size * np.arange(count + 1), place, seated.ravel(), seats), skill
