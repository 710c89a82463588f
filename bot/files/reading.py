"""A file of results or ratings, read into arrays."""

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import lru_cache
from sys import intern
from typing import NamedTuple

import numpy as np

from bot.errors import LadderError
from bot.files import dates
from bot.files.choices import Choices
from bot.files.columns import find_layout
from bot.files.headers import Layout
from bot.files.outcomes import number, outcome
from bot.files.tables import Row, Table
from bot.files.writing import unguarded
from bot.names import MAX_NAME, name_key, tidy
from bot.rating.arrays import Bools, Ints, Matches
from bot.words import Words, _, ngettext

PROBLEMS_KEPT = 200
MAX_SEED = 10_000
_ZONED = -(2**63)

type Progress = Callable[[str, float], None]
"""Told the stage (Opening, Reading, Saving or Rating), and the share of it that is done."""

_ACCOUNT = re.compile(r"<@!?(\d{1,19})>|(\d{17,19})")
_PLUS = re.compile(r"(?<=[^+\s])(?:\+|\s+\+\s*)(?=[^+\s])")
_NOBODY = "-", "–", "?", "bye", "n/a", "#n/a", "tbd"
_ROUNDED_ACCOUNT = re.compile(r"\d[.,]\d+[eE]\+?1[6-8]")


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
    seeds: dict[int, float]
    problems: Problems
    sheets: Sequence[str] = ()
    """A workbook's, if it has several."""

    @property
    def zoneless(self) -> Bools:
        return self.on_the_clock != _ZONED

    def times_in(self, zone: tzinfo) -> Ints:
        """When the matches would have been, had the file been read in another zone."""
        times = self.matches.played_at.copy()
        clocks, position = np.unique(self.on_the_clock[self.zoneless], return_inverse=True)
        instants = np.array([dates.in_zone(clock, zone) for clock in clocks.tolist()], np.int64)
        times[self.zoneless] = instants[position]
        return times


class _Entrants:
    def __init__(self, layout: Layout) -> None:
        self.all: list[Entrant] = []
        self._layout = layout
        self._by_key: dict[str, int] = {}
        self._ids: dict[str, str] = {}
        self._by_cells: dict[tuple[str, str], list[int]] = {}

    def side(self, cells: list[str], columns: list[int]) -> list[int]:
        team = []
        for column in columns:
            id_column = self._layout.ids.get(column)
            written = cells[column], "" if id_column is None else cells[id_column]
            if written not in self._by_cells:
                if rounded := _ROUNDED_ACCOUNT.search(written[1] or written[0]):
                    raise LadderError(
                        _("A spreadsheet has rounded the Discord id {id}.", id=rounded[0])
                    )
                # With a column for each player, a plus sign is part of a name.
                whole_team = len(columns) == 1 and id_column is None and self._layout.rating is None
                names = _PLUS.split(written[0]) if whole_team else written[:1]
                if id_column is None:
                    names = [name for name in names if name_key(name) not in _NOBODY]
                found = (self._find(name, written[1]) for name in names)
                self._by_cells[written] = [index for index in found if index is not None]
            team += self._by_cells[written]
        return team

    def _find(self, name: str, account: str) -> int | None:
        name = tidy(unguarded(name))
        if len(name) > MAX_NAME:
            raise LadderError(
                ngettext(
                    "The name “{name}…” is over {count} character long.",
                    "The name “{name}…” is over {count} characters long.",
                    MAX_NAME,
                    name=name[:20],
                )
            )
        entrant = Entrant(name, None)
        if found := _ACCOUNT.fullmatch(account.lstrip("'") or name):
            if not 0 < (user_id := int(found[1] or found[2])) < 2**63:
                raise LadderError(_("{text} is not a Discord id.", text=found[0]))
            entrant = Entrant(name if account else "", user_id)
        elif not name:
            return None
        elif account and self._ids.setdefault(entrant.key, account) != account:
            raise LadderError(
                _("Two players with different ids are called “{name}”. Rename one.", name=name)
            )
        if entrant.key not in self._by_key:
            self._by_key[entrant.key] = len(self.all)
            self.all.append(entrant)
        return self._by_key[entrant.key]


def read(
    table: Table,
    zone: tzinfo,
    choices: Choices,
    progress: Progress,
) -> Contents:
    try:
        date = dates.read_time(choices.date, zone, choices.date_order) if choices.date else None
    except LadderError as unreadable:
        raise NoDates(unreadable.words) from None
    layout = find_layout(table, choices.columns)
    if not layout.date and layout.rating is None and date is None:
        raise NoDates(_("I found no column of dates, and ratings need them."))

    def date_cell(cells: list[str]) -> str:
        return " ".join([cells[column] for column in layout.date])

    order = choices.date_order or dates.settle_order(
        date_cell(cells) for _line, cells in _rows(table, layout)
    )
    time_of = lru_cache(4096)(lambda text: dates.read_time(text, zone, order))
    entrants, problems, seeds = _Entrants(layout), Problems(), dict[int, float]()
    lines, times, seats, sides = array("q"), array("q"), array("q"), array("q")
    clocks, results, scores = array("q"), array("d"), list[str | None]()
    for count, (line, cells) in enumerate(_rows(table, layout)):
        if count % 5000 == 0:
            progress("Reading", count / max(table.estimated_rows, 1))
        try:
            if layout.header and any(cells[len(layout.header) :]):
                raise LadderError(_("It has more cells than the header. Put quotes around commas."))
            first = entrants.side(cells, layout.sides[0])
            if layout.rating is not None:
                seeds |= _seed(first, cells[layout.rating], seeds)
                continue
            second = entrants.side(cells, layout.sides[1])
            if not (first and second):
                raise LadderError(_("A player is missing."))
            written = [[cells[column] for column in side] for side in layout.sides]
            result, score = outcome(layout, cells, written)
            when = date_cell(cells).strip()
            time = date if date is not None and (not when or "?" in when) else time_of(when)
        except LadderError as problem:
            problems.add(line, problem.words)
            continue
        seats.extend(first + second)
        first_side = 2 * len(times)
        sides.extend([first_side] * len(first) + [first_side + 1] * len(second))
        lines.append(line)
        times.append(time.instant)
        clocks.append(_ZONED if time.on_the_clock is None else time.on_the_clock)
        results.append(result)
        scores.append(score and intern(str(score)))

    matches = Matches(np.array(times), np.array(results), np.array(seats), np.array(sides))
    played = _order_of_play(matches.played_at)
    return Contents(
        [*layout.notes, *filter(None, [table.caveat])],
        entrants.all,
        matches.take(played),
        np.array(clocks)[played],
        np.array(lines)[played],
        [scores[index] for index in played],
        seeds,
        problems,
    )


def _rows(table: Table, layout: Layout) -> Iterator[Row]:
    """The rows of data, padded so that every column exists."""
    used = (
        *layout.date,
        *layout.sides[0],
        *layout.sides[1],
        *layout.result,
        *layout.points,
        *layout.sets,
    )
    width = max(len(layout.header), max(used) + 1, (layout.rating or 0) + 1)
    for line, cells in table:
        if line >= layout.first_line and cells != layout.header:
            yield line, cells + [""] * (width - len(cells))


def _seed(who: list[int], text: str, seeds: dict[int, float]) -> dict[int, float]:
    # No rating is near 1, so here 1,234 and 1.234 can only have a thousands separator.
    rating = number(re.sub(r"^(\d)[,.' \xa0\u202f](?=\d{3}([.,]|$))", r"\1", text))
    if not who:
        raise LadderError(_("The player is missing."))
    if rating is None or not 0 <= rating <= MAX_SEED:
        raise LadderError(
            _("“{text}” is not a rating from 0 to {most:,}.", text=text[:40], most=MAX_SEED)
        )
    if who[0] in seeds:
        raise LadderError(_("This player is listed twice."))
    return {who[0]: rating}


def _order_of_play(times: Ints) -> Ints:
    """Rows of one moment keep their order, which in a newest-first file is bottom to top."""
    rows = np.arange(len(times))
    steps = np.diff(times)
    if (steps < 0).sum() > 9 * (steps > 0).sum():
        rows = rows[::-1]
    return rows[times[rows].argsort(kind="stable")]
