"""Chess games, of which the moves are not read."""

import re
from collections.abc import Callable, Iterator
from typing import TextIO

from bot.files.sources.brackets import Status
from bot.files.sources.rows import (
    MAX_CELL,
    MAX_COLUMNS,
    Opened,
    Row,
    cell_too_long,
    too_many_columns,
)

_TAG = re.compile(r'\s*\[(\w+)\s+"(.*)"\s*\]\s*$')
# Matched whole, since "Time forfeit" is a result and "default won on time" names a player.
_FORFEIT = re.compile(
    r"(?:.*\b(?:by|on) |(?:white|black|double) )?"
    r"(?:forfeit(?:s|ed)?|walk[ -]?over|w/o|default(?:s|ed)?|no[ -]?show|unplayed)[.!]?",
    re.IGNORECASE,
)
_ONLY_A_COMMENT = re.compile(r"(?:[-01/]+\s*)?\{([^}]*)\}\s*[-01/*]*")
_LONGEST_REMARK = 300


def is_pgn(opening: str) -> bool:
    return bool(re.search(r'^\[(White|Black) "', opening.replace("\r", "\n"), re.MULTILINE))


def open_pgn(text: Callable[[], TextIO], games: int) -> Opened:
    return Opened(lambda: _rows(text), games + 1)


def _rows(text: Callable[[], TextIO]) -> Iterator[Row]:
    yield 0, ["date", "white", "black", "result", "status"]
    tags: dict[str, str] = {}
    start, moves = 0, ""
    with text() as file:
        for line, written in enumerate(file, start=1):
            if tag := _TAG.match(written):
                if moves or tag[1] in tags:  # Only the next game repeats a tag.
                    yield start, _game(tags, moves)
                    tags, moves = {}, ""
                if len(tag[2]) > MAX_CELL:
                    raise cell_too_long(line)
                if len(tags) == MAX_COLUMNS:
                    raise too_many_columns()
                start = start if tags else line
                tags[tag[1]] = re.sub(r"\\(.)", r"\1", tag[2])
            elif tags and len(moves) < _LONGEST_REMARK:
                moves = f"{moves} {written[:_LONGEST_REMARK]}".strip()
    if tags:
        yield start, _game(tags, moves)


def _status(termination: str, moves: str) -> Status:
    comment = _ONLY_A_COMMENT.fullmatch(moves)
    remarks = [termination, comment[1]] if comment else [termination]
    return "walkover" if any(_FORFEIT.fullmatch(remark.strip()) for remark in remarks) else ""


def _game(tags: dict[str, str], moves: str) -> list[str]:
    if "?" not in (utc := f"{tags.get('UTCDate', '?')} {tags.get('UTCTime', '?')}"):
        date = f"{utc.replace('.', '-', 2)}Z"
    else:
        date = tags.get("Date") or tags.get("UTCDate", "")
    cells = [tags.get(tag, "").strip("?") for tag in ("White", "Black", "Result")]
    return [date, *cells, _status(tags.get("Termination", ""), moves)]
