"""Fitting parties into teams, beside trying every way."""

from itertools import count, islice, product
from random import Random

import pytest

from bot.rating.packing import fill, missing, players_of
from bot.rating.pairing import Waiting, pick, pick_table, splits


def queues(teams):
    random = Random(teams)
    for _ in range(120):
        size, ids = random.randint(2, 7 - teams), count()
        sizes = [random.randint(1, size) for _ in range(random.randint(1, 9 - teams))]
        yield size, [tuple(islice(ids, one)) for one in sizes]


def every_way(parties, size, teams):
    for places in product(range(teams + 1), repeat=len(parties)):
        way = [[] for _ in range(teams + 1)]
        for party, place in zip(parties, places, strict=True):
            way[place] += party
        if all(len(team) <= size for team in way[1:]):
            yield way[1:]


@pytest.mark.parametrize("teams", [2, 3])
def test_the_earliest_who_fit_are_taken_and_dealt_as_evenly_as_can_be(teams):
    random, filled = Random(0), 0
    for size, parties in queues(teams):
        ways = [*every_way(parties, size, teams)]
        assert missing(parties, size, teams) == size * teams - max(len(players_of(w)) for w in ways)
        full = [way for way in ways if len(players_of(way)) == size * teams]
        queue = [Waiting(party[0], 1500, 999 - party[0], (), party[1:]) for party in parties]
        picked = pick(queue, size) if teams == 2 else pick_table(queue, size, 3, 3, 0)
        if not full:
            assert picked is None and fill(parties, size, teams) is None
            continue
        filled += 1
        assert sorted(picked) == min(sorted(players_of(way)) for way in full)
        rating = {player: random.gauss(1500, 200) for player in picked}
        allowed = [way for way in full if {*players_of(way)} == {*picked}]
        best = min(allowed, key=lambda way: sum(sum(map(rating.get, t)) ** 2 for t in way))
        dealt = splits(rating, size, [party for party in parties if party[0] in rating])[0]
        assert sorted(map(sorted, dealt)) == sorted(best)
    assert filled > 20


def test_large_teams_keep_their_parties_and_are_even():
    random = Random(1)
    rating = {player: random.gauss(1500, 200) for player in range(24)}
    parties = [(0, 1, 2, 3), (4, 5), *((player,) for player in range(6, 24))]
    one, other = splits(rating, 12, parties)[0]
    assert all({*party} <= {*one} or {*party} <= {*other} for party in parties)
    assert len(one) == 12 and abs(sum(map(rating.get, one)) - sum(map(rating.get, other))) < 12
