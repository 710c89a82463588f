"""What every format's reader gives, and the limits that they share."""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from bot.errors import LadderError
from bot.words import Words, _, joined, ngettext

MEGABYTE = 1 << 20
MAX_ROWS = 2_000_000
"""Besides the header."""
MAX_COLUMNS = 1000
MAX_CELL = 131_072
"""The `csv` module's own limit, and four times Excel's."""
SPLIT_IT = _("Split it into several files.")

type Row = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Opened:
    rows: Callable[[], Iterator[Row]]
    """Starts from the top each time."""
    estimated_rows: int
    caveat: Words | None = None
    sheets: list[str] = field(default_factory=list)


class Packed:
    """The rows of a format that is too slow to parse twice, in a tenth of the memory of lists."""

    def __init__(self) -> None:
        self.count = 0
        self._batches: list[bytes] = []
        self._latest: list[Row] = []

    def add(self, line: int, cells: list[str]) -> None:
        self.count += 1
        if max(map(len, cells), default=0) > MAX_CELL:
            raise cell_too_long(line)
        self._latest.append((line, cells))
        if len(self._latest) == 2000:
            self._batches.append(pickle.dumps(self._latest))
            self._latest = []

    def __iter__(self) -> Iterator[Row]:
        for batch in self._batches:
            yield from pickle.loads(batch)
        yield from self._latest


def as_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # Longer numbers have lost digits, and come out as 1.2e+17.
    text = "" if cell is None else str(cell)
    # JSON can spell half of a surrogate pair, which nothing can store or send.
    return text if text.isascii() or text.isprintable() else text.encode(errors="replace").decode()


def too_many_rows() -> LadderError:
    why = ngettext(
        "The file has over {count:,} row.", "The file has over {count:,} rows.", MAX_ROWS
    )
    return LadderError(joined(" ", why, SPLIT_IT))


def too_many_columns() -> LadderError:
    return LadderError(
        ngettext(
            "The file has over {count:,} column. Give each match a row of its own.",
            "The file has over {count:,} columns. Give each match a row of its own, under the"
            " same few headers.",
            MAX_COLUMNS,
        )
    )


def cell_too_long(line: int) -> LadderError:
    return LadderError(
        ngettext(
            "A cell on line {line} is over {count:,} character long. Shorten it.",
            "A cell on line {line} is over {count:,} characters long. Shorten it.",
            MAX_CELL,
            line=line,
        )
    )
