"""Any supported file as numbered rows of text."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import BytesIO, TextIOWrapper
from itertools import islice
from zipfile import BadZipFile, ZipFile

import chardet
from python_calamine import CalamineError, CalamineWorkbook

from bot.errors import LadderError
from bot.words import Words, _, joined, ngettext

MEGABYTE = 1 << 20
MAX_BYTES = 300 * MEGABYTE
MAX_UNPACKED = 600 * MEGABYTE
MAX_ROWS = 2_000_000

type Row = tuple[int, list[str]]

_PGN_TAG = re.compile(r'\s*\[(\w+)\s+"(.*)"\s*\]\s*$')
_RULE = re.compile(r"[-=_+|:\s]*")
_SPLIT_IT = _("Split it into several files.")


def check_size(size: int, most: int, advice: Words = _SPLIT_IT) -> None:
    if size > most:
        why = _("The file is over the limit of {limit} MB.", limit=most // MEGABYTE)
        raise LadderError(joined(" ", why, advice))


class Table:
    """Iterable more than once. Empty rows and ruled lines are left out."""

    sheets: Sequence[str] = ()

    def __init__(self, data: bytes, max_unpacked: int = MAX_UNPACKED) -> None:
        self._data = data
        self.caveat: Words | None = None
        try:
            if data.startswith(b"PK\x03\x04"):
                self._open_workbook(max_unpacked)
            else:
                self._open_text()
        except (BadZipFile, CalamineError) as error:
            raise LadderError(
                _("The file is not a readable xlsx workbook ({error}).", error=str(error))
            ) from None
        if self.estimated_rows > MAX_ROWS:
            why = ngettext(
                "The file has over {count:,} row.", "The file has over {count:,} rows.", MAX_ROWS
            )
            raise LadderError(joined(" ", why, _SPLIT_IT))

    def __iter__(self) -> Iterator[Row]:
        line = 0
        try:
            for line, cells in self._rows():
                if not _RULE.fullmatch("".join(cells)):
                    yield line, [cell.strip() for cell in cells]
        except UnicodeError:
            raise LadderError(_("The file mixes text encodings. Save it again as UTF-8.")) from None
        except csv.Error as error:
            raise LadderError(
                _("The file can't be read after line {line}: {error}.", line=line, error=str(error))
            ) from None

    def _open_workbook(self, max_unpacked: int) -> None:
        if sum(part.file_size for part in ZipFile(BytesIO(self._data)).infolist()) > max_unpacked:
            limit = max_unpacked // MEGABYTE
            raise LadderError(
                _("The workbook unpacks to over {limit} MB. Save the sheet as CSV.", limit=limit)
            )
        workbook = CalamineWorkbook.from_filelike(BytesIO(self._data))
        self._sheet = workbook.get_sheet_by_index(0, load_merged_cells=False)
        if len(workbook.sheet_names) > 1:
            self.caveat = _("Only the first sheet is read.")
            self.sheets = workbook.sheet_names
        self.estimated_rows = self._sheet.height
        self._rows = self._sheet_rows

    def _sheet_rows(self) -> Iterator[Row]:
        if self._sheet.height:
            for line, cells in enumerate(self._sheet.iter_rows(), start=1):
                yield line, [_text(cell) for cell in cells]

    def _open_text(self) -> None:
        guess = chardet.detect(self._data, max_bytes=len(self._data) or 1, prefer_superset=True)
        if not (encoding := guess["encoding"]):
            raise LadderError(
                _("The file is not CSV, TSV, JSON, PGN or xlsx. Save it as one of them.")
            )
        self._encoding = encoding
        opening = self._data[:20_000].decode(encoding, "replace").lstrip("\ufeff \r\n\t")
        if re.search(r'^\[(White|Black) "', opening.replace("\r", "\n"), re.MULTILINE):
            self._rows, self.estimated_rows = self._pgn_rows, self._data.count(b"[White ")
        elif re.match(r"\[\s*[{\]]", opening):
            self._rows, self.estimated_rows = self._json_rows, self._data.count(b"{")
        else:
            lines = opening.splitlines()[:60]
            self._separator = max("\t;|,", key=lambda separator: _regularity(lines, separator))
            self._rows = self._separated_rows
            self.estimated_rows = self._data.count(b"\n") or self._data.count(b"\r")

    def _lines(self) -> TextIOWrapper:
        return TextIOWrapper(BytesIO(self._data), self._encoding, newline="")

    def _separated_rows(self) -> Iterator[Row]:
        reader = csv.reader(self._lines(), delimiter=self._separator, skipinitialspace=True)
        line = 1
        for cells in reader:
            # A stray quote swallows the rows after it; a note of several lines holds no rows.
            if reader.line_num > line and any(self._holds_rows(cell) for cell in cells):
                raise LadderError(_("A quotation mark on line {line} is never closed.", line=line))
            yield line, cells
            line = reader.line_num + 1

    def _holds_rows(self, cell: str) -> bool:
        return any(line.count(self._separator) >= 2 for line in cell.splitlines()[1:])

    def _pgn_rows(self) -> Iterator[Row]:
        yield 0, ["date", "white", "black", "result"]
        tags: dict[str, str] = {}
        start = 0
        for line, text in enumerate(self._lines(), start=1):
            if tag := _PGN_TAG.match(text):
                if tag[1] in tags:  # Only the next game repeats a tag.
                    yield start, _pgn_game(tags)
                    tags = {}
                start = start if tags else line
                tags[tag[1]] = re.sub(r"\\(.)", r"\1", tag[2])
            elif tags and text.strip():
                yield start, _pgn_game(tags)
                tags = {}
        if tags:
            yield start, _pgn_game(tags)

    def _json_rows(self) -> Iterator[Row]:
        try:
            records = json.load(self._lines())
            header = list(dict.fromkeys(key for record in records for key in record.keys()))  # noqa: SIM118
        except (json.JSONDecodeError, AttributeError, RecursionError) as error:
            raise LadderError(
                _("The file is not a JSON list of objects: {error}.", error=str(error))
            ) from None
        yield 0, header
        for number, record in enumerate(records, start=1):
            yield number, [_text(record.get(key)) for key in header]


def _regularity(lines: list[str], separator: str) -> tuple[int, int]:
    """How many rows share the commonest width. A title above the header defeats `csv.Sniffer`."""
    widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator) if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _pgn_game(tags: dict[str, str]) -> list[str]:
    if "?" not in (utc := f"{tags.get('UTCDate', '?')} {tags.get('UTCTime', '?')}"):
        date = f"{utc.replace('.', '-', 2)}Z"
    else:
        date = tags.get("Date") or tags.get("UTCDate", "")
    return [date, *(tags.get(tag, "").strip("?") for tag in ("White", "Black", "Result"))]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # Longer numbers have lost digits, and come out as 1.2e+17.
    if isinstance(cell, list):  # A team, in JSON.
        return " + ".join(map(_text, cell))
    return "" if cell is None else str(cell)


def head(table: Table) -> list[Row]:
    return list(islice(table, 200))
