"""A game night: whoever is here is dealt into games, a round at a time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np

from bot.brackets import matching
from bot.brackets.model import Entrant, Placing, Table
from bot.rating.arrays import Ints
from bot.rating.pairing import splits

type Sides = list[list[Entrant]]


def deal(
    present: Mapping[Entrant, float],
    played: Sequence[Table],
    sat_out: Mapping[Entrant, int],
    *,
    team_size: int,
    smallest: int,
    largest: int,
) -> list[Sides]:
    """The next round's games. The sizes count sides, and whoever is left over sits out."""
    seats = [sides * team_size for sides in _tables(len(present) // team_size, smallest, largest)]
    if not seats:
        return []
    games = Counter(entrant for table in played for side in table.sides for entrant in side)
    by_claim = sorted(present, key=lambda e: (games[e] > 0, -sat_out.get(e, 0), games[e], e))
    players = sorted(by_claim[: sum(seats)], key=lambda e: (-present[e], e))
    row = {entrant: index for index, entrant in enumerate(players)}
    met = _times_together([[e for side in t.sides for e in side] for t in played], row)
    mates = _times_together([side for table in played for side in table.sides], row).tolist()

    ratings = np.array([round(present[entrant]) for entrant in players])
    gaps = (ratings[:, None] - ratings) ** 2
    cost = gaps + met * (int(gaps.max()) * len(players) * max(seats) + 1)
    groups = matching.cheapest(cost) if max(seats) == 2 else _grouped(cost, seats)

    def old_mates(sides: Sides) -> int:
        return sum(mates[row[a]][row[b]] for side in sides for a, b in combinations(side, 2))

    def sides_of(group: Sequence[int]) -> Sides:
        rating = {players[index]: present[players[index]] for index in group}
        if team_size == 1:
            return [[entrant] for entrant in rating]
        return min(splits(rating, team_size), key=old_mates)  # The evenest, of equals.

    return [sides_of(group) for group in groups]


def _tables(sides: int, smallest: int, largest: int) -> list[int]:
    """Seats as many sides as it can, at as few tables as it can, of nearly one size."""
    for seated in range(sides, smallest - 1, -1):
        count = -(-seated // largest)
        if count * smallest <= seated:
            return [len(range(table, seated, count)) for table in range(count)]
    return []


def _times_together(groups: Sequence[Sequence[Entrant]], row: Mapping[Entrant, int]) -> Ints:
    times = np.zeros((len(row), len(row)), np.int64)
    for group in groups:
        if len(rows := [row[entrant] for entrant in group if entrant in row]) > 1:
            times[np.ix_(rows, rows)] += 1
    np.fill_diagonal(times, 0)
    return times


def _grouped(cost: Ints, seats: Sequence[int]) -> list[list[int]]:
    """Seats the rows in order, then swaps two at a time for as long as that lowers the cost."""
    everyone = np.arange(len(cost))
    table = np.repeat(np.arange(len(seats)), seats)
    cost_at = np.add.reduceat(cost, np.cumsum([0, *seats[:-1]]), axis=1)
    improving = True
    while improving:
        improving = False
        for one in range(len(cost)):
            here = table[one]
            now = cost_at[one, here] + cost_at[everyone, table]
            swapped = cost_at[one, table] + cost_at[:, here] - 2 * cost[one]
            gain = np.where(table == here, 0, now - swapped)
            if gain[other := gain.argmax()] > 0:
                cost_at[:, here] += cost[other] - cost[one]
                cost_at[:, table[other]] += cost[one] - cost[other]
                table[one], table[other] = table[other], here
                improving = True
    return sorted(np.flatnonzero(table == number).tolist() for number in range(len(seats)))


def placings(entrants: Sequence[Entrant], played: Sequence[Table]) -> list[Placing]:
    """By points, then fewer games. A sole first is a win, and a shared first a draw."""
    points = dict.fromkeys(entrants, Fraction())
    wins, draws, games = Counter[Entrant](), Counter[Entrant](), Counter[Entrant]()
    for table in played:
        if (places := table.places) is None:
            continue
        halves = [0] * len(places)
        for one, other in permutations(range(len(places)), 2):
            halves[one] += (places[one] < places[other]) + (places[one] <= places[other])
        firsts = wins if places.count(min(places)) == 1 else draws
        for side, place, scored in zip(table.sides, places, halves, strict=True):
            for entrant in filter(points.__contains__, side):
                points[entrant] += Fraction(scored, 2 * (len(places) - 1))
                games[entrant] += 1
                firsts[entrant] += place == min(places)

    # Never having played is not "fewer games".
    rank = {e: (-points[e], not games[e], games[e]) for e in entrants}
    place_of: dict[object, int] = {}
    standing = []
    for position, e in enumerate(sorted(entrants, key=rank.__getitem__), 1):
        place, losses = place_of.setdefault(rank[e], position), games[e] - wins[e] - draws[e]
        standing.append(Placing(e, place, wins[e], draws[e], losses, float(points[e]), True))
    return standing
