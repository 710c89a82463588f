"""The forecaster against an independent, scalar one."""

from math import exp
from random import Random

import pytest

from bot.rating.forecast import Forecaster, newcomers
from tests.support.odds import WEEK, Oracle
from tests.support.record import two_sided

PLAYERS = 14


def history(team_sizes, length):
    """With draws, matches in the same second, and breaks long enough to reach the cap on RD."""
    random, time = Random(length), 1_700_000_000
    skills = [random.gauss(0, 1) for _ in range(PLAYERS)]
    for _ in range(length):
        time += random.choices([0, 600, WEEK, 60 * WEEK], [30, 50, 19, 1])[0]
        size = random.choice(team_sizes)
        seats = random.sample(range(PLAYERS), 2 * size)
        first, second = seats[:size], seats[size:]
        lead = (sum(skills[p] for p in first) - sum(skills[p] for p in second)) / size
        won = random.random() < 1 / (1 + exp(-lead))
        yield time, (first, second), 0.5 if random.random() < 0.1 else float(won)


@pytest.mark.parametrize(
    ("team_sizes", "length"),
    [([1], 600), ([2], 150), ([1, 3, 5], 120)],
    ids=["singles", "pairs", "mixed"],
)
def test_the_odds_are_those_of_the_description(team_sizes, length):
    played, oracle = list(history(team_sizes, length)), Oracle()
    expected = [oracle.learn(time, *sides, result) for time, sides, result in played]
    assert min(expected) < 0.4 and max(expected) > 0.6

    forecaster = Forecaster(newcomers(PLAYERS + 1))
    given = [forecaster.learn(two_sided([match]))[0] for match in played[:20]]
    given += forecaster.learn(two_sided(played[20:])).tolist()
    assert given == pytest.approx(expected, abs=1e-9)

    later = played[-1][0] + 3 * WEEK
    coming = [([0], [1]), ([2], [PLAYERS]), ([3, 4], [5, 6])]
    assert forecaster.chances(two_sided([(later, sides, 0) for sides in coming])) == pytest.approx(
        [oracle.chance(later, *sides) for sides in coming], abs=1e-9
    )
