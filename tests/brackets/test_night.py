from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.brackets import night
from bot.brackets.model import Table

DUELS = {"team_size": 1, "smallest": 2, "largest": 2}


def people(count):
    return {entrant: 2000.0 - 10 * entrant**1.5 for entrant in range(1, count + 1)}


def evening(present, rounds, **shape):
    played, sat_out = [], Counter()
    for number in range(rounds):
        games = night.deal(present, played, sat_out, **shape)
        played += [Table(number, sides, None) for sides in games]
        sat_out.update(present.keys() - {e for sides in games for side in sides for e in side})
    return played, sat_out


@pytest.mark.parametrize(
    ("team_size", "smallest", "largest"), [(1, 2, 2), (2, 2, 2), (5, 2, 2), (1, 4, 5), (2, 2, 3)]
)
def test_it_seats_all_it_can_and_shares_the_sitting_out(team_size, smallest, largest):
    fillable = {0}
    for _ in range(15):
        fillable |= {n + team_size * s for n in fillable for s in range(smallest, largest + 1)}
    for count in range(26):
        shape = {"team_size": team_size, "smallest": smallest, "largest": largest}
        played, sat_out = evening(people(count), 4, **shape)
        for number in range(4):
            seated = [e for t in played if t.round == number for side in t.sides for e in side]
            assert len(seated) == len({*seated}) == max(n for n in fillable if n <= count)
        assert all(smallest <= len(table.sides) <= largest for table in played)
        assert all(len(side) == team_size for table in played for side in table.sides)
        assert all(abs(sat_out[a] - sat_out[b]) <= 1 for a, b in combinations(people(count), 2))


def test_neighbours_meet_first_and_nobody_twice():
    played, _ = evening(people(8), 4, **DUELS)
    assert [t.sides for t in played[:4]] == [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]]
    assert len({frozenset(side[0] for side in table.sides) for table in played}) == 16


def test_teams_are_even_and_then_change():
    played, _ = evening(people(4), 3, team_size=2, smallest=2, largest=2)
    assert [table.sides[0] for table in played] == [[1, 4], [1, 3], [1, 2]]


def test_tables_are_mixed():
    played, _ = evening(people(16), 2, team_size=1, smallest=4, largest=4)
    met = [frozenset(a + b) for table in played for a, b in combinations(table.sides, 2)]
    assert len(met) == len({*met})


def test_a_newcomer_plays_at_once():
    played, _ = evening(people(4), 1, **DUELS)
    assert any([5] in sides for sides in night.deal(people(5), played, {}, **DUELS))


def test_the_order_of_arrival_changes_nothing():
    shuffled = dict(Random(0).sample([*people(23).items()], 23))
    shape = {"team_size": 2, "smallest": 2, "largest": 3}
    assert evening(shuffled, 3, **shape) == evening(people(23), 3, **shape)


def test_points_are_the_share_of_sides_beaten_then_fewer_games():
    played = [
        Table(1, [[1], [2], [3]], [1, 2, 2]),
        Table(2, [[1, 2], [4, 5]], [2, 1]),
        Table(3, [[3], [6]], None),
    ]
    assert [(p.entrant, p.place, p.points) for p in night.placings(range(1, 7), played)] == [
        (4, 1, 1),
        (5, 1, 1),
        (1, 3, 1),
        (3, 4, 0.25),
        (2, 5, 0.25),
        (6, 6, 0),
    ]
