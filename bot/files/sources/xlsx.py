"""A sheet of a workbook, read row by row so that its empty space costs nothing."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any, BinaryIO
from zipfile import ZipFile

from bot.errors import LadderError
from bot.files.sources.rows import (
    MAX_COLUMNS,
    MAX_ROWS,
    MEGABYTE,
    Opened,
    Packed,
    Row,
    as_text,
    too_many_columns,
    too_many_rows,
)
from bot.names import name_key
from bot.words import Words, _, joined, ngettext

STRAY_GAP = 100
"""A lone cell beyond so many empty rows or columns is an accident."""

_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}

warnings.filterwarnings("ignore", module="openpyxl")  # They are about saving the file again.


def is_xlsx(file: BinaryIO) -> bool:
    return file.read(4) == b"PK\x03\x04"


def open_xlsx(file: BinaryIO, max_unpacked: int, wanted: str | None) -> Opened:
    with _worksheets(file, max_unpacked) as sheets:
        names = [sheet.title for sheet in sheets]
        chosen = sheets[_position(names, wanted)]
        chosen.reset_dimensions()  # The stated ones may be wrong.
        sheet = _Sheet(chosen.iter_rows(values_only=True))
    caveats = sheet.caveats()
    if len(names) > 1:
        caveats.append(_("Only the sheet “{sheet}” is read.", sheet=chosen.title[:40]))
    caveat = joined(" ", *caveats) if caveats else None
    return Opened(sheet.rows, sheet.packed.count, caveat, names if len(names) > 1 else [])


def sheet_names(file: BinaryIO, max_unpacked: int) -> list[str]:
    with _worksheets(file, max_unpacked) as sheets:
        return [sheet.title for sheet in sheets]


@contextmanager
def _worksheets(file: BinaryIO, max_unpacked: int) -> Iterator[list[Any]]:
    from openpyxl import load_workbook  # Every other format would wait for it to load.

    try:
        if sum(part.file_size for part in ZipFile(file).infolist()) > max_unpacked:
            limit = max_unpacked // MEGABYTE
            raise LadderError(
                _("The workbook unpacks to over {limit} MB. Save the sheet as CSV.", limit=limit)
            )
        yield load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
    except LadderError, MemoryError:
        raise
    except Exception as error:  # Damage surfaces as whatever the zip or XML parser trips on.
        raise LadderError(
            _(
                "The file is not a readable xlsx workbook ({error}). Save it as xlsx or CSV.",
                error=str(error)[:100],
            )
        ) from None


def _position(names: list[str], wanted: str | None) -> int:
    if not wanted:
        return 0
    numbers = [str(number) for number in range(1, len(names) + 1)]
    if wanted in names:
        return names.index(wanted)
    for spellings in [*map(name_key, names)], numbers:
        if name_key(wanted) in spellings:
            return spellings.index(name_key(wanted))
    raise LadderError(
        _(
            "There is no sheet “{sheet}”. The workbook has {sheets}.",
            sheet=wanted[:40],
            sheets=joined(", ", *(name[:40] for name in names[:25])),
        )
    )


class _Sheet:
    def __init__(self, rows: Iterable[Sequence[object]]) -> None:
        self.packed = Packed()
        self._left, self._right = MAX_COLUMNS, 0
        self._strays = self._first_stray = self._last_line = 0
        for line, values in enumerate(rows, start=1):
            if line > MAX_ROWS + 1:
                raise too_many_rows()
            if values:
                self._add(line, values)

    def _add(self, line: int, values: Sequence[object]) -> None:
        filled = [column for column, value in enumerate(values) if value not in (None, "")]
        if filled and self._ends_in_a_stray(line, filled):
            filled.pop()
            self._strays += 1
            self._first_stray = self._first_stray or line
        if not filled:
            return
        if filled[-1] >= MAX_COLUMNS:
            raise too_many_columns()
        self._left, self._right = min(self._left, filled[0]), max(self._right, filled[-1] + 1)
        self._last_line = line
        self.packed.add(line, [_text(value) for value in values[: filled[-1] + 1]])

    def _ends_in_a_stray(self, line: int, filled: list[int]) -> bool:
        if len(filled) > 1:
            return filled[-1] - max(filled[-2], self._right) > STRAY_GAP
        return max(filled[0] - self._right, line - self._last_line) > STRAY_GAP

    def rows(self) -> Iterator[Row]:
        for line, cells in self.packed:
            yield line, cells[self._left :] + [""] * (self._right - len(cells))

    def caveats(self) -> list[Words]:
        if not self._strays:
            return []
        return [
            ngettext(
                "{count:,} stray cell, on row {line}, is left out.",
                "{count:,} stray cells, the first on row {line}, are left out.",
                self._strays,
                line=self._first_stray,
            )
        ]


def _text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time.min:
        return str(value.date())  # A spreadsheet keeps a plain date as its midnight.
    if isinstance(value, int) and abs(value) >= 10**15:
        return as_text(float(value))  # It keeps 15 digits, however many it writes.
    if isinstance(value, str) and value in _ERRORS:
        return ""
    return as_text(value)
