"""Rows that are probably matches on record, though the file gives them another time."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, time, tzinfo
from itertools import islice, product
from typing import NamedTuple

from bot.ladder.core.calendar import HOUR
from bot.records.matches import Match, Places
from bot.scores import Set, same_score

NEAR = 6 * HOUR
SMALL_HOURS = time(4)
"""Until then, a game may belong to the evening before."""
MOST_COMPARED = 500
"""Of one day's meetings of the same players, so that no file takes quadratic time."""


class Sighting(NamedTuple):
    """A row or a match, written the same way whichever side came first."""

    id: int
    meeting: tuple[tuple[tuple[int, ...], ...], Places]
    score: str | None
    at: int
    local: datetime
    from_a_file: bool

    @classmethod
    def of(cls, match: Match, zone: tzinfo, *, from_a_file: bool) -> Sighting:
        teams = [tuple(sorted(side)) for side in match.sides]
        outcome = match.outcome.in_order(sorted(range(len(teams)), key=teams.__getitem__))
        meeting, score = (tuple(sorted(teams)), outcome.places), outcome.score
        match outcome.points:
            case float(ours), float(theirs):  # Two sides' points may also come as a score.
                score = str(Set(ours, theirs))
        local = datetime.fromtimestamp(match.played_at, zone)
        return cls(match.id, meeting, score, match.played_at, local, from_a_file)

    @property
    def only_a_date(self) -> bool:
        return self.from_a_file and self.local.time() == time(12)

    @property
    def day(self) -> int:
        return self.local.toordinal()


def pairs(rows: Sequence[Sighting], matches: Sequence[Sighting]) -> Iterator[tuple[int, int]]:
    """The ids of rows and their matches, one for one. The surest pairs are made first."""
    free = defaultdict[object, list[Sighting]](list)
    for match in matches:
        free[match.meeting, match.day].append(match)
    # A row with no score fits any match, so it chooses last.
    waiting = {row.id: row for row in sorted(rows, key=lambda row: row.score is None)}
    scores_fit: Callable[[Sighting, Sighting], bool]
    for days_apart, scores_fit in product([(0,), (1, -1)], [_same_score, _no_different_score]):
        for apart, row in product(days_apart, [*waiting.values()]):
            theirs = free.get((row.meeting, row.day + apart), []) if row.id in waiting else []
            for position, match in enumerate(islice(theirs, MOST_COMPARED)):
                if _times_fit(row, match) and scores_fit(row, match):
                    yield waiting.pop(row.id).id, theirs.pop(position).id
                    break


def _same_score(row: Sighting, match: Sighting) -> bool:
    return bool(row.score and match.score and same_score(row.score, match.score))


def _no_different_score(row: Sighting, match: Sighting) -> bool:
    return not (row.score and match.score) or _same_score(row, match)


def _times_fit(row: Sighting, match: Sighting) -> bool:
    if match.from_a_file and not (row.only_a_date or match.only_a_date):
        return False  # Two files that give two times are telling of two games.
    if row.day == match.day or abs(row.at - match.at) <= NEAR:
        return True
    earlier, later = (row, match) if row.at < match.at else (match, row)
    return earlier.only_a_date and later.local.time() < SMALL_HOURS
