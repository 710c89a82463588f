"""Chess games, of which only the tags are read."""

import re
from collections.abc import Callable, Iterator
from typing import TextIO

from bot.files.sources.rows import (
    MAX_CELL,
    MAX_COLUMNS,
    Opened,
    Row,
    cell_too_long,
    too_many_columns,
)

_TAG = re.compile(r'\s*\[(\w+)\s+"(.*)"\s*\]\s*$')


def is_pgn(opening: str) -> bool:
    return bool(re.search(r'^\[(White|Black) "', opening.replace("\r", "\n"), re.MULTILINE))


def open_pgn(text: Callable[[], TextIO], games: int) -> Opened:
    return Opened(lambda: _rows(text), games + 1)


def _rows(text: Callable[[], TextIO]) -> Iterator[Row]:
    yield 0, ["date", "white", "black", "result"]
    tags: dict[str, str] = {}
    start = 0
    with text() as file:
        for line, written in enumerate(file, start=1):
            if tag := _TAG.match(written):
                if tag[1] in tags:  # Only the next game repeats a tag.
                    yield start, _game(tags)
                    tags = {}
                if len(tag[2]) > MAX_CELL:
                    raise cell_too_long(line)
                if len(tags) == MAX_COLUMNS:
                    raise too_many_columns()
                start = start if tags else line
                tags[tag[1]] = re.sub(r"\\(.)", r"\1", tag[2])
            elif tags and written.strip():
                yield start, _game(tags)
                tags = {}
    if tags:
        yield start, _game(tags)


def _game(tags: dict[str, str]) -> list[str]:
    if "?" not in (utc := f"{tags.get('UTCDate', '?')} {tags.get('UTCTime', '?')}"):
        date = f"{utc.replace('.', '-', 2)}Z"
    else:
        date = tags.get("Date") or tags.get("UTCDate", "")
    return [date, *(tags.get(tag, "").strip("?") for tag in ("White", "Black", "Result"))]
