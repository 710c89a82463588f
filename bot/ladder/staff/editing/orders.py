"""A typed finishing order: `Ann, Ben = Cy`, `Ann 12, Ben 8, Cy dnf`, `Ann & Ben, Cy & Dan`."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.errors import LadderError
from bot.ladder.core.ladders import Ladder
from bot.ladder.play.tables.points import numbers
from bot.names import name_key, tidy
from bot.records.matches import Match, Outcome, Sides, places_by
from bot.records.phrases import a_few
from bot.records.players import Player
from bot.words import _

_AFTER_A_NAME = (
    r"(?:(?:\s*[:(]\s*|\s+)(?:(?P<points>[-+−]?\d{1,9}(?:[.,]\d{1,3})*)|(?P<out>dnf))\)?)?"
    r"\s*(?P<then>[,;>=&+]|$)\s*"
)


class Entry(NamedTuple):
    players: list[int]
    rank: int | None
    """Equal in a tie, and None for a side that didn't finish."""
    points: float | None


def read(typed: str, known: Sequence[Player]) -> list[Entry]:
    """Only these players' names are looked for, so a name may hold digits and commas."""
    longest_first = sorted((player.name for player in known), key=len, reverse=True)
    spellings = "|".join(r"\s*".join(map(re.escape, name.split())) for name in longest_first)
    seat = re.compile(
        rf"(?:<@!?(?P<user>\d{{1,20}})>|@?(?P<name>{spellings})){_AFTER_A_NAME}", re.IGNORECASE
    )
    mentioned = {*map(int, re.findall(r"<@!?(\d{1,20})>", typed))}
    entries: list[Entry] = []
    team: list[int] = []
    names, cells = [], []
    rest, rank = tidy(typed), 0
    while rest or team or not entries:
        found = seat.match(rest)
        player = _player(found, rest, known, mentioned)
        team.append(player.id)
        assert found
        rest = rest[found.end() :]
        if found["then"] not in ("&", "+"):
            names.append(player.name)
            cells.append(found["points"] or "")
            entries.append(Entry(team, None if found["out"] else rank, None))
            team, rank = [], rank if found["then"] == "=" else rank + 1
    given = zip(entries, numbers(names, cells), strict=True)
    return [entry._replace(points=points) for entry, points in given]


def _player(
    found: re.Match[str] | None, rest: str, known: Sequence[Player], mentioned: set[int]
) -> Player:
    fitting = []
    if found and found["user"]:
        fitting = [player for player in known if player.user_id == int(found["user"])]
    elif found:
        fitting = [player for player in known if name_key(player.name) == name_key(found["name"])]
        fitting = [player for player in fitting if player.user_id not in mentioned] or fitting
    if len(fitting) > 1:
        raise LadderError(
            _(
                "Several players are called “{name}”. Mention each member with @.",
                name=fitting[0].name,
            )
        )
    if not fitting:
        raise LadderError(
            _(
                "“{typed}” is nobody in this match, which has {names}. Write an order like"
                " Ann, Ben = Cy or Ann 12, Ben 8.",
                typed=rest.split(",")[0][:40],
                names=a_few([player.name for player in known], 12),
            )
        )
    return fitting[0]


def applied(ladder: Ladder, match: Match, entries: Sequence[Entry]) -> tuple[Sides, Outcome]:
    """One name stands for its team. Names joined by & are a team, whoever they were with."""
    named = [player for entry in entries for player in entry.players]
    sides = _regrouped(match.sides, [entry.players for entry in entries if len(entry.players) > 1])
    match = match._replace(sides=sides)
    by_side = {match.side_of(entry.players[0]): entry for entry in entries}
    if len(by_side) < len(entries) or len(set(named)) < len(named):
        raise LadderError(_("That order names a player or a team twice."))
    gives_points = any(entry.points is not None for entry in entries)
    if gives_points or (match.outcome.points and all(entry.rank is None for entry in entries)):
        return sides, _by_points(ladder, match.outcome, by_side)
    return sides, by_ranks(match.outcome, {side: entry.rank for side, entry in by_side.items()})


def _regrouped(sides: Sides, teams: Sequence[list[int]]) -> Sides:
    """Each team takes the side of its first player, who trades seats to gather the others."""
    seats = [[*side] for side in sides]
    for team in teams:
        home = next(side for side in seats if team[0] in side)
        if len(home) != len(team):
            raise LadderError(_("Name one player of a team, or all of them joined by &."))
        for player in team:
            if player not in home and (spare := [one for one in home if one not in team]):
                away = next(side for side in seats if player in side)
                home[home.index(spare[0])], away[away.index(player)] = player, spare[0]
    return seats


def by_ranks(was: Outcome, ranks: Mapping[int, int | None]) -> Outcome:
    """The other sides follow in the order that they had. A score stays only if the places do."""
    finishers = sum(rank is not None for rank in ranks.values())
    rest_tie = was.has_only_a_winner and len(ranks) == finishers == 1
    behind = len(ranks) + 1
    places = places_by(
        [
            ranks.get(side, behind if rest_tie else behind + place)
            for side, place in enumerate(was.places)
        ]
    )
    return was if places == was.places else Outcome(places)


def _by_points(ladder: Ladder, was: Outcome, entries: Mapping[int, Entry]) -> Outcome:
    """The other sides keep their points."""
    if not (ladder.settings.free_for_all or was.points or len(was.places) > 2):
        raise LadderError(_("{ladder} has scores, not points. Use score.", ladder=ladder.name))
    lacking = any(entry.points is None and entry.rank is not None for entry in entries.values())
    if lacking or (not was.points and len(entries) < len(was.places)):
        raise LadderError(_("Give everyone's points, or dnf for whoever didn't finish."))
    points = [*(was.points or [None] * len(was.places))]
    for side, entry in entries.items():
        points[side] = entry.points
    return Outcome.by_points(tuple(points), low_wins=was.low_wins(ladder.settings.low_points_win))
