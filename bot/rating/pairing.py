"""Choosing who in a queue plays whom."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

import numpy as np

from bot.rating import packing
from bot.rating.arrays import Floats, Ints
from bot.rating.packing import Party, Teams, players_of

FIRST_GAP = 60
GAP_PER_MINUTE = 40
REMATCH_GAP = 200
"""Someone just played seems this many points further away."""
REMATCH_WAIT = 30
"""Seconds for someone else to turn up, if all who are waiting have just played each other."""
LARGEST_TEAM_TRIED_EVERY_WAY = 5
MOST_PARTIES_TRIED_EVERY_WAY = 14
DEALS = 30


class Waiting(NamedTuple):
    """A player, or a party with its mean rating."""

    player: int
    rating: float
    seconds: float
    just_played: Collection[int] = ()
    friends: Party = ()

    @property
    def party(self) -> Party:
        return self.player, *self.friends


def pick(queue: Sequence[Waiting], team_size: int) -> list[int] | None:
    """The players of one match, around whoever has waited longest and can be given a good one."""
    parties = [entry.party for entry in queue]
    if packing.missing(parties, team_size, 2):
        return None
    if len(everyone := players_of(parties)) == 2 * team_size and _want_another_game(queue):
        return everyone
    for anchor in sorted(queue, key=lambda entry: -entry.seconds):
        widest = FIRST_GAP + GAP_PER_MINUTE * anchor.seconds / 60
        gaps = {
            other.party: _gap(anchor, other, team_size) for other in queue if other is not anchor
        }
        near = sorted((party for party in gaps if gaps[party] <= widest), key=gaps.__getitem__)
        if picked := _around(anchor, near, team_size, 2):
            return picked
    return None


def _gap(one: Waiting, other: Waiting, team_size: int) -> float:
    """Teams can be evened out, so they can take a wider spread: less so, the larger a party."""
    share = max(len(one.party), len(other.party)) / team_size
    return abs(one.rating - other.rating) * share + _rematch(one, other)


def _around(anchor: Waiting, others: list[Party], team_size: int, teams: int) -> list[int] | None:
    line = [anchor.party, *others]
    picked = _seated(line, packing.fill(line, team_size, teams))
    return picked if anchor.player in picked else None


def _seated(line: Sequence[Party], teams: Teams | None) -> list[int]:
    return players_of([party for party in line if any(party in team for team in teams or [])])


def _want_another_game(queue: Sequence[Waiting]) -> bool:
    """Their last game has moved their ratings apart, which is no reason to keep them waiting."""
    all_met = all(any(_rematch(one, other) for other in queue) for one in queue)
    return all_met and max(entry.seconds for entry in queue) >= REMATCH_WAIT


def _rematch(one: Waiting, other: Waiting) -> int:
    just_met = any(player in other.just_played for player in one.party) or any(
        player in one.just_played for player in other.party
    )
    return REMATCH_GAP if just_met else 0


def pick_table(
    queue: Sequence[Waiting], team_size: int, smallest: int, largest: int, wait: float
) -> list[int] | None:
    """The nearest ratings that seat whoever has waited longest. The sizes count sides.

    A table has `wait` seconds to fill, once it has enough players to start.
    """
    by_wait = sorted(queue, key=lambda entry: -entry.seconds)
    line = [entry.party for entry in by_wait]
    if not packing.missing(line, team_size, largest):
        return _full_table(by_wait, team_size, largest)
    # Timed from when there were enough, so that a group arriving together isn't split up.
    waited = [entry.party for entry in by_wait if entry.seconds >= wait]
    if packing.missing(waited, team_size, smallest):
        return None
    return _seated(line, packing.fill_most(line, team_size, smallest, largest))


def _full_table(by_wait: list[Waiting], team_size: int, teams: int) -> list[int] | None:
    if any(entry.friends for entry in by_wait):
        for anchor in by_wait:
            gaps = {e.party: abs(e.rating - anchor.rating) for e in by_wait if e is not anchor}
            if picked := _around(anchor, sorted(gaps, key=gaps.__getitem__), team_size, teams):
                return picked
        return None
    seats, by_rating = team_size * teams, sorted(by_wait, key=lambda entry: entry.rating)
    tables = (by_rating[first : first + seats] for first in range(len(by_wait) - seats + 1))
    nearest = min(
        (table for table in tables if by_wait[0] in table),
        key=lambda table: table[-1].rating - table[0].rating,
    )
    return [entry.player for entry in by_wait if entry in nearest]


def splits(
    rating: Mapping[int, float], team_size: int, parties: Sequence[Party] = ()
) -> list[list[list[int]]]:
    """Ways of dealing these players into teams, the evenest by rating first.

    It is every way for two small teams. 12v12 has over a million, so it gets a few good ones.
    `parties`, if given, has every player once, and must fit.
    """
    first, *rest = players = [*rating]
    if any(len(party) > 1 for party in parties):
        line_ups = [[*map(players_of, teams)] for teams in _deals(rating, team_size, parties)]
    elif len(players) == 2 * team_size and team_size <= LARGEST_TEAM_TRIED_EVERY_WAY:
        line_ups = [
            [[first, *mates], [player for player in rest if player not in mates]]
            for mates in combinations(rest, team_size - 1)
        ]
    else:
        ids, ratings = np.array(players), np.array([*rating.values()], np.float64)
        random = np.random.default_rng(0)
        deals = (random.permutation(len(ids)).reshape(-1, team_size) for _ in range(DEALS))
        line_ups = [ids[_evened(deal, ratings)].tolist() for deal in deals]
    return sorted(
        line_ups, key=lambda teams: sum(sum(map(rating.__getitem__, team)) ** 2 for team in teams)
    )


def _deals(rating: Mapping[int, float], team_size: int, parties: Sequence[Party]) -> list[Teams]:
    first, *rest = parties
    count = len(rating) // team_size
    if count == 2 and len(parties) <= MOST_PARTIES_TRIED_EVERY_WAY:
        return [
            [[first, *mates], [party for party in rest if party not in mates]]
            for how_many in range(team_size)
            for mates in combinations(rest, how_many)
            if len(first) + sum(map(len, mates)) == team_size
        ]
    random = Random(0)
    orders = (random.sample(parties, len(parties)) for _ in range(DEALS))
    deals = [*filter(None, (packing.fill(order, team_size, count) for order in orders))]
    for teams in deals:
        while any(_trade(one, other, rating) for one, other in combinations(teams, 2)):
            pass
    return deals


def _trade(one: list[Party], other: list[Party], rating: Mapping[int, float]) -> bool:
    """Swaps up to two parties for as many players, if that brings the teams' totals closer."""

    def total(parties: Sequence[Party]) -> float:
        return sum(rating[player] for player in players_of(parties))

    def offers(team: list[Party]) -> list[tuple[Sequence[Party], int, float]]:
        lots: list[Sequence[Party]] = [*combinations(team, 1), *combinations(team, 2)]
        return [(lot, sum(map(len, lot)), total(lot)) for lot in lots]

    lead = total(one) - total(other)
    for (given, size, worth), (taken, room, price) in product(offers(one), offers(other)):
        if size == room and abs(lead - 2 * (worth - price)) < abs(lead) - 1e-6:
            one[:] = [party for party in (*one, *taken) if party not in given]
            other[:] = [party for party in (*other, *given) if party not in taken]
            return True
    return False


def _evened(teams: Ints, ratings: Floats) -> Ints:
    """Swaps two players at a time, for as long as that brings the teams' totals closer."""
    seats = teams.flatten()
    while True:
        own = ratings[seats]
        total = own.reshape(teams.shape).sum(axis=1).repeat(teams.shape[1])
        moved = own[:, None] - own
        gain = moved * (total[:, None] - total - moved)  # Half the fall in the sum of squares.
        one, other = divmod(gain.argmax(), len(seats))
        if gain[one, other] < 1e-6:
            return seats.reshape(teams.shape)
        seats[[one, other]] = seats[[other, one]]
