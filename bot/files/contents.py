"""What a file holds, as arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import NamedTuple

import numpy as np

from bot.errors import LadderError
from bot.files import dates
from bot.names import name_key
from bot.rating.arrays import Bools, Ints, Matches
from bot.records.matches import Outcome
from bot.words import Words

PROBLEMS_KEPT = 200
ZONED = -(2**63)

type Progress = Callable[[str, float], None]
"""Told the stage (Opening, Reading, Saving or Rating), and the share of it that is done."""


class NoDates(LadderError):
    pass


class Entrant(NamedTuple):
    """A player as a file knows them."""

    name: str
    user_id: int | None

    @property
    def key(self) -> str:
        return f"<@{self.user_id}>" if self.user_id else name_key(self.name)


class Problem(NamedTuple):
    line: int
    why: Words


@dataclass(slots=True)
class Problems:
    count: int = 0
    first: list[Problem] = field(default_factory=list)

    def add(self, line: int, why: Words) -> None:
        self.count += 1
        if len(self.first) < PROBLEMS_KEPT:
            self.first.append(Problem(line, why))


@dataclass(frozen=True, slots=True)
class Contents:
    notes: list[Words]
    entrants: list[Entrant]
    matches: Matches
    """In order of play; its players are positions in `entrants`."""
    on_the_clock: Ints
    """For each match that is `zoneless`, as in `dates.Time`."""
    lines: Ints
    scores: list[str | None]
    """Equal scores are one object."""
    seeds: dict[int, float]
    problems: Problems
    free_for_all: bool
    """Even if its matches happen to have only two sides."""
    low_points_win: bool | None
    """None unless the file or the user has said."""
    sheets: Sequence[str] = ()
    """A workbook's, if it has several."""

    @property
    def zoneless(self) -> Bools:
        return self.on_the_clock != ZONED

    def outcome(self, index: int) -> Outcome:
        first, end = self.matches.first_side[index : index + 2]
        return Outcome(tuple(self.matches.place[first:end].tolist()), self.scores[index])

    def times_in(self, zone: tzinfo) -> Ints:
        """When the matches would have been, had the file been read in another zone."""
        times = self.matches.played_at.copy()
        clocks, position = np.unique(self.on_the_clock[self.zoneless], return_inverse=True)
        instants = np.array([dates.in_zone(clock, zone) for clock in clocks.tolist()], np.int64)
        times[self.zoneless] = instants[position]
        return times
