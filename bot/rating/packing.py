"""Fitting parties into teams without parting any. Someone alone is a party of one."""

from collections.abc import Iterator, Sequence
from functools import cache

type Party = tuple[int, ...]
type Teams = list[list[Party]]
type Seats = tuple[int, ...]
"""A number of seats in each team, fewest first."""


def fill(parties: Sequence[Party], team_size: int, teams: int) -> Teams | None:
    """Full teams. Each party in turn is taken, unless the teams could then not be completed."""
    fillable = _fillable(parties, team_size, teams)
    if (team_size,) * teams not in fillable[0]:
        return None
    ways: list[Teams] = [[[] for _ in range(teams)]]
    for party, by_the_rest in zip(parties, fillable[1:], strict=True):
        with_it = {_empty(new, team_size): new for way in ways for new in _placings(party, way)}
        ways = [way for empty, way in with_it.items() if empty in by_the_rest] or ways
    return ways[0]


def fill_most(parties: Sequence[Party], team_size: int, fewest: int, most: int) -> Teams | None:
    """As many full teams as there can be."""
    most = min(most, sum(map(len, parties)) // team_size)
    tries = (fill(parties, team_size, teams) for teams in range(most, fewest - 1, -1))
    return next(filter(None, tries), None)


def missing(parties: Sequence[Party], team_size: int, teams: int) -> int:
    """How many more it takes to fill the teams, if they come alone."""
    return team_size * teams - max(map(sum, _fillable(parties, team_size, teams)[0]))


def players_of(parties: Sequence[Party]) -> list[int]:
    return [player for party in parties for player in party]


def _fillable(parties: Sequence[Party], team_size: int, teams: int) -> list[set[Seats]]:
    """For each place in the line, the seats that those from there on can fill exactly."""
    found: list[set[Seats]] = [{(0,) * teams}]
    for party in reversed(parties):
        found.append(found[-1].union(*(_grown(s, len(party), team_size) for s in found[-1])))
    return found[::-1]


@cache
def _grown(seats: Seats, by: int, team_size: int) -> set[Seats]:
    return {
        tuple(sorted([*seats[:team], taken + by, *seats[team + 1 :]]))
        for team, taken in enumerate(seats)
        if taken + by <= team_size
    }


def _placings(party: Party, teams: Teams) -> Iterator[Teams]:
    for index, team in enumerate(teams):
        yield [*teams[:index], [*team, party], *teams[index + 1 :]]


def _empty(teams: Teams, team_size: int) -> Seats:
    return tuple(sorted(team_size - sum(map(len, team)) for team in teams))
