"""What the readers of every shape share: the rows, their dates, and the arrays that they fill."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import tzinfo
from functools import cached_property, lru_cache
from sys import intern

import numpy as np

from bot.errors import LadderError
from bot.files import dates
from bot.files.choices import Choices, Question
from bot.files.contents import ZONED, Contents, NoDates, Problems, Progress
from bot.files.headers import Layout
from bot.files.shapes import mirrors
from bot.files.shapes.entrants import Entrants, TooManyPlayers
from bot.files.shapes.marks import Marks
from bot.files.shapes.pairs import Pairs
from bot.files.tables import Row, Table
from bot.rating.arrays import Ints, Matches, bounds_of
from bot.records.matches import DUEL_PLACES, MOST_IN_A_MATCH, Outcome, Places
from bot.words import Words, _, ngettext

_ISO = re.compile(r"\d{4}-\d\d-\d\d")


class _Unreadable(LadderError):
    """Met while looking ahead from some row."""


ABOUT_THE_WHOLE_FILE = Question, dates.AmbiguousDates, TooManyPlayers, _Unreadable
"""These can arise at any row, and are not that row's problem."""


class BadRow(LadderError):
    """One of a match's rows spoils it."""

    def __init__(self, line: int, why: Words) -> None:
        super().__init__(why)
        self.line = line


def line_of(problem: LadderError, rows: list[Row]) -> int:
    return problem.line if isinstance(problem, BadRow) else rows[0][0]


class Gathering:
    def __init__(
        self, table: Table, layout: Layout, zone: tzinfo, choices: Choices, progress: Progress
    ) -> None:
        self.layout, self.choices = layout, choices
        self._table, self._zone, self._progress = table, zone, progress
        self.pairs = Pairs(layout, self.looking_ahead, choices.answers)
        self.entrants = Entrants(layout, self.pairs)
        self.marks = Marks(layout, choices.answers)
        self.problems, self.seeds, self.left_out = Problems(), dict[int, float](), Counter[str]()
        self._lines, self._times, self._clocks = array("q"), array("q"), array("q")
        self._seats, self._sizes = array("q"), array("i")
        self._places, self._side_counts = array("h"), array("h")
        self.free_for_all = layout.exported or bool(choices.ladder and choices.ladder.free_for_all)
        self.low_points_win: bool | None = None
        self._scores: list[str | None] = []
        self.time_of = lru_cache(4096)(self._read_time)
        self._given_time = _given_time(choices, zone)
        if not layout.date and layout.rating is None and self._given_time is None:
            raise NoDates(_("I found no column of dates, and ratings need them."))

    @property
    def count(self) -> int:
        return len(self._lines)

    def quiet_rows(self) -> Iterator[Row]:
        """The rows of data, padded so that every column exists."""
        width, header, first_line = self.layout.width, self.layout.header, self.layout.first_line
        for line, cells in self._table:
            if line >= first_line and cells != header:
                yield line, cells if len(cells) >= width else cells + [""] * (width - len(cells))

    def looking_ahead(self) -> Iterator[Row]:
        try:
            yield from self.quiet_rows()
        except LadderError as error:
            raise _Unreadable(error.words) from None

    def rows(self) -> Iterator[Row]:
        for count, row in enumerate(self.quiet_rows()):
            if count % 5000 == 0:
                self._progress("Reading", count / max(self._table.estimated_rows, 1))
            yield row

    def check_width(self, cells: list[str]) -> None:
        if 0 < (width := len(self.layout.header)) < len(cells) and any(cells[width:]):
            raise LadderError(_("It has more cells than the header. Put quotes around commas."))

    def check_dates(self, rows: list[Row]) -> None:
        for line, cells in rows:
            try:
                self.time_of(self.date_cell(cells))
            except ABOUT_THE_WHOLE_FILE:
                raise
            except LadderError as problem:
                raise BadRow(line, problem.words) from None

    def date_cell(self, cells: list[str]) -> str:
        if len(columns := self.layout.date) == 1:
            return cells[columns[0]]
        if not columns or dates.is_missing(cells[columns[0]]):
            return ""
        return " ".join([cells[c] for c in columns if not dates.is_missing(cells[c])])

    @cached_property
    def _order(self) -> dates.Order:
        column = (self.date_cell(cells) for _line, cells in self.looking_ahead())
        return self.choices.date_order or dates.settle_order(column)

    def _read_time(self, text: str) -> dates.Time:
        if _ISO.match(text) and "?" not in text:  # Settling an order takes a pass over the file.
            return dates.read_time(text, self._zone, "year")
        if dates.is_missing(text):
            if self._given_time is None:
                raise LadderError(_("It has no date. The import's date option gives it one."))
            return self._given_time
        return dates.read_time(text, self._zone, self._order)

    def add(
        self, row: Row, first: list[int], second: list[int], result: float, score: str | None
    ) -> None:
        if not (first and second):
            raise self.player_missing(self.layout.sides[1 if first else 0] or self.layout.players)
        self._add(row, first + second, (len(first), len(second)), DUEL_PLACES[result], score)

    def add_placings(self, row: Row, sides: list[list[int]], outcome: Outcome) -> None:
        seats = [player for side in sides for player in side]
        if len(seats) > MOST_IN_A_MATCH:
            raise LadderError(
                _(
                    "Its match has {count:,} players, and the most is {most}. Keep the first"
                    " {most}, or give each heat a match of its own.",
                    count=len(seats),
                    most=MOST_IN_A_MATCH,
                )
            )
        self._add(row, seats, [*map(len, sides)], *outcome)

    def player_missing(self, columns: list[int]) -> LadderError:
        title = self.layout.title(columns[0])
        return LadderError(_("A player is missing under “{column}”.", column=title))

    def _add(
        self, row: Row, seats: list[int], sizes: Sequence[int], places: Places, score: str | None
    ) -> None:
        time = self.time_of(self.date_cell(row[1]))
        self._seats.fromlist(seats)
        self._sizes.extend(sizes)
        self._places.extend(places)
        self._side_counts.append(len(places))
        self._lines.append(row[0])
        self._times.append(time.instant)
        self._clocks.append(ZONED if time.on_the_clock is None else time.on_the_clock)
        self._scores.append(score and intern(score))

    def contents(self) -> Contents:
        times, seats = np.asarray(self._times), np.asarray(self._seats)
        sides = np.repeat(np.arange(len(self._sizes)), self._sizes)
        first_sides = bounds_of(self._side_counts)
        matches = Matches(times, first_sides, np.asarray(self._places), seats, sides)
        clocks, lines, scores = np.asarray(self._clocks), np.asarray(self._lines), self._scores
        kept, self.left_out["mirrored"] = mirrors.each_match_once(
            self.layout, self.quiet_rows, matches, scores, lines, self.choices, self.problems
        )
        if len(kept) < len(times) or (times[1:] < times[:-1]).any():
            played = kept[_order_of_play(times[kept])]
            matches, clocks, lines = matches.take(played), clocks[played], lines[played]
            scores = [scores[index] for index in played]
        notes = [*self.layout.notes, *self._left_out_notes(), *filter(None, [self._table.caveat])]
        return Contents(
            notes,
            self.entrants.all,
            matches,
            clocks,
            lines,
            scores,
            self.seeds,
            self.problems,
            self.free_for_all,
            self.low_points_win,
        )

    def _left_out_notes(self) -> list[Words]:
        counts = self.left_out
        notes = [
            ngettext("Left out: {count:,} bye.", "Left out: {count:,} byes.", counts["bye"]),
            ngettext(
                "Left out: {count:,} walkover.",
                "Left out: {count:,} walkovers.",
                counts["walkover"],
            ),
            ngettext(
                "Left out: {count:,} disqualification.",
                "Left out: {count:,} disqualifications.",
                counts["dq"],
            ),
            ngettext(
                "Left out: {count:,} unplayed fixture.",
                "Left out: {count:,} unplayed fixtures.",
                counts["unplayed"],
            ),
            ngettext(
                "Left out: {count:,} row of a player who didn't start.",
                "Left out: {count:,} rows of players who didn't start.",
                counts["absent"],
            ),
            ngettext(
                "Left out: {count:,} row of totals.",
                "Left out: {count:,} rows of totals.",
                counts["totals"],
            ),
            ngettext(
                "Left out: {count:,} row that repeats a match from the other side.",
                "Left out: {count:,} rows that repeat a match from the other side.",
                counts["mirrored"],
            ),
        ]
        return [note for note in notes if note.count]


def _given_time(choices: Choices, zone: tzinfo) -> dates.Time | None:
    try:
        return dates.read_time(choices.date, zone, choices.date_order) if choices.date else None
    except LadderError as unreadable:
        raise NoDates(unreadable.words) from None


def _order_of_play(times: Ints) -> Ints:
    """Rows of one moment keep their order, which in a newest-first file is bottom to top."""
    rows = np.arange(len(times))
    steps = np.diff(times)
    if (steps < 0).sum() > 9 * (steps > 0).sum():
        rows = rows[::-1]
    return rows[times[rows].argsort(kind="stable")]
