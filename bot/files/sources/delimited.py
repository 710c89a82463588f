"""Text with commas, semicolons, tabs or bars between its cells."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TextIO

from bot.errors import LadderError
from bot.files.sources.rows import (
    MAX_COLUMNS,
    Opened,
    Row,
    cell_too_long,
    too_many_columns,
)
from bot.words import _, ngettext

MAX_LINE = 1_000_000


def open_delimited(text: Callable[[], TextIO], opening: str, lines: int) -> Opened:
    top = opening.splitlines()[:60]
    separator = max("\t;|,", key=lambda separator: _regularity(top, separator))
    return Opened(lambda: _rows(text, separator), lines)


def _regularity(lines: list[str], separator: str) -> tuple[int, int]:
    """How many rows share the commonest width. A title above the header defeats `csv.Sniffer`."""
    widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator) if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _rows(text: Callable[[], TextIO], separator: str) -> Iterator[Row]:
    with text() as file:
        reader = csv.reader(_lines(file, separator), delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for cells in reader:
                # A stray quote swallows the rows after it; a note of several lines holds no rows.
                if reader.line_num > line and any(_holds_rows(cell, separator) for cell in cells):
                    raise _never_closed(line)
                if len(cells) > MAX_COLUMNS:
                    if any(cells[MAX_COLUMNS:]):
                        raise too_many_columns()
                    del cells[MAX_COLUMNS:]
                if cells:
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error:  # A lenient reader objects only to a cell's size.
            raise _never_closed(line) if reader.line_num > line else cell_too_long(line) from None


def _lines(file: TextIO, separator: str) -> Iterator[str]:
    """A line is measured before it is split, which takes twenty times the memory."""
    while line := file.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:
            if line.count(separator) >= MAX_COLUMNS:
                raise too_many_columns()
            raise LadderError(
                ngettext(
                    "A line is over {count:,} character long. Give each match a line of its own.",
                    "A line is over {count:,} characters long. Give each match a line of its own.",
                    MAX_LINE,
                )
            )
        yield line


def _holds_rows(cell: str, separator: str) -> bool:
    return any(line.count(separator) >= 2 for line in cell.splitlines()[1:])


def _never_closed(line: int) -> LadderError:
    return LadderError(_("A quotation mark on line {line} is never closed.", line=line))
