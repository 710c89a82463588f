"""Any supported file as numbered rows of text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TextIO

from bot.errors import LadderError
from bot.files.sources import delimited, json_records, pgn, xlsx
from bot.files.sources.rows import MAX_ROWS, MEGABYTE, SPLIT_IT, Opened, Row, too_many_rows
from bot.words import Words, _, joined

__all__ = ["MAX_BYTES", "MAX_UNPACKED", "MEGABYTE", "Row", "Table", "binary", "check_size", "head"]

MAX_BYTES = 300 * MEGABYTE
MAX_UNPACKED = 600 * MEGABYTE

_RULE = re.compile(r"[-=_+|:\s]*")


def check_size(size: int, most: int, advice: Words = SPLIT_IT) -> None:
    if size > most:
        why = _("The file is over the limit of {limit} MB.", limit=most // MEGABYTE)
        raise LadderError(joined(" ", why, advice))


def binary(data: bytes | Path) -> BinaryIO:
    return data.open("rb") if isinstance(data, Path) else BytesIO(data)


class Table:
    """Iterable more than once. Empty rows and ruled lines are left out."""

    def __init__(
        self, data: bytes | Path, max_unpacked: int = MAX_UNPACKED, sheet: str | None = None
    ) -> None:
        self._data = data
        with binary(self._data) as file, _in_one_encoding():
            if xlsx.is_xlsx(file):
                opened = xlsx.open_xlsx(file, max_unpacked, sheet)
            else:
                opened = self._open_text()
        self._rows = opened.rows
        self.estimated_rows = opened.estimated_rows
        self.caveat = opened.caveat
        self.sheets = opened.sheets
        """A workbook's, if it has several."""
        if self.estimated_rows > MAX_ROWS + 1:  # Counting is much quicker than reading.
            self.estimated_rows = sum(1 for _row in self)

    def __iter__(self) -> Iterator[Row]:
        count = 0
        with _in_one_encoding():
            for line, cells in self._rows():
                if not _RULE.fullmatch("".join(cells)):
                    if count > MAX_ROWS:
                        raise too_many_rows()
                    count += 1
                    yield line, [cell.strip() for cell in cells]

    def _open_text(self) -> Opened:
        with binary(self._data) as file:
            data = file.read()
        import chardet  # Here, since uploads are read in another process.

        guess = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
        if not (encoding := guess["encoding"]):
            raise LadderError(
                _("The file is not CSV, TSV, JSON, PGN or xlsx. Save it as one of them.")
            )

        def text() -> TextIO:
            return TextIOWrapper(binary(self._data), encoding, newline="")

        opening = data[:20_000].decode(encoding, "replace").lstrip("\ufeff \r\n\t")
        if pgn.is_pgn(opening):
            return pgn.open_pgn(text, data.count(b"[White "))
        if json_records.is_json(opening):
            del data
            with text() as document:
                return json_records.open_json(document)
        return delimited.open_delimited(text, opening, data.count(b"\n") or data.count(b"\r"))


@contextmanager
def _in_one_encoding() -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise LadderError(_("The file mixes text encodings. Save it again as UTF-8.")) from None


def head(table: Table) -> list[Row]:
    return list(islice(table, 200))
