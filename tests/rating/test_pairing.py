"""Who sits at a table, and in which teams."""

from random import Random
from statistics import fmean

import pytest

from bot.rating.pairing import Waiting, pick_table, splits


def test_every_split_of_small_teams_is_tried_once():
    line_ups = splits(dict.fromkeys(range(10), 1500), 5)
    assert len({frozenset(map(frozenset, sides)) for sides in line_ups}) == len(line_ups) == 126


@pytest.mark.parametrize(("teams", "size", "gap"), [(2, 12, 0.5), (2, 6, 5), (4, 6, 5), (3, 8, 2)])
def test_large_teams_are_even(teams, size, gap):
    random = Random(size)
    for _ in range(20):
        rating = {player: random.gauss(1500, 200) for player in range(100, 100 + teams * size)}
        line_ups = splits(rating, size)
        assert len(line_ups) <= 126
        assert sorted(player for team in line_ups[0] for player in team) == [*rating]
        assert [*map(len, line_ups[0])] == [size] * teams
        means = [fmean(map(rating.get, team)) for team in line_ups[0]]
        assert max(means) - min(means) < gap


def test_pairs_are_the_best_with_the_worst():
    rating = {player: 1000 + player**2 for player in range(24)}
    assert {sum(team) for team in splits(rating, 2)[0]} == {23}


def test_a_full_table_has_the_longest_waiter_and_the_ratings_nearest_to_each_other():
    ratings = 1700, 1200, 1210, 1220, 1500, 1950, 1960
    queue = [Waiting(player, rating, 10 - player) for player, rating in enumerate(ratings)]
    assert pick_table(queue, 1, 3, 3, 180) == [0, 5, 6]


def test_a_smaller_table_waits_from_when_it_had_enough_and_takes_whole_teams():
    def picked(*waits):
        return pick_table([Waiting(p, 1500, wait) for p, wait in enumerate(waits)], 2, 2, 4, 180)

    assert picked(900, 900, 900) is None
    assert picked(900, 900, 900, 179, 5) is None
    assert picked(900, 900, 900, 180, 5) == [0, 1, 2, 3]
    assert picked(1, 900, 900, 900, 180, 5, 4) == [1, 2, 3, 4, 5, 6]
