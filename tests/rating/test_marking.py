"""Marking odds that are known to be right, or wrong."""

from math import log

import numpy as np
import pytest

from bot.rating.arrays import Matches
from bot.rating.checks import Mean
from bot.rating.glicko import SCALE, logistic
from bot.rating.marking import Elo, mark
from bot.rating.simulation import generate_tables


def test_a_race_counts_no_more_than_a_duel():
    matches = Matches.of([(0, [[1], [2]], (2, 1)), (0, [[1], [2], [3], [4]], (1, 2, 3, 4))])
    marks, calibration = mark(matches, lambda part: np.full(len(part.pairs().score), 0.8))
    assert marks.loss == pytest.approx([-log(0.2), -log(0.8)])
    given, won = calibration[3]
    assert (given, won.value, won.size) == pytest.approx((0.8, 0.5, 2))


def test_elo_takes_each_players_matches_in_order():
    first, second, apart = [[0], [1]], [[0, 2], [1, 3]], [[4], [5], [6]]
    played = [(0, first, (1, 2)), (0, second, (1, 2)), (0, apart, (1, 2, 3))]
    chances = Elo(7).learn(Matches.of(played + played[2:]))
    leads = np.array([0, 16, 0, 0, 0, 16, 32, 16])
    assert chances == pytest.approx(1 / (1 + 10 ** (-leads / 400)))


@pytest.mark.parametrize("winner_only", [False, True])
@pytest.mark.parametrize("boldness", [1, 2])
def test_only_true_odds_come_true(winner_only, boldness):
    matches, skill = generate_tables(40, 3000, 6, 0, 1, seed=1)
    if winner_only:
        matches.place.clip(max=2, out=matches.place)

    def odds(part):
        pairs, own = part.pairs(), skill[part.player]
        return logistic(boldness * (own[pairs.one] - own[pairs.other]) / SCALE)

    marks, calibration = mark(matches, odds)
    assert Mean.of(marks.won - marks.favourite).below(-0.01) == (boldness > 1)
    true = all(abs(won.value - given) < 3 * won.error for given, won in calibration)
    assert true == (boldness == 1)
