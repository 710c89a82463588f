"""Rows as CSV or JSON, safe to open in a spreadsheet."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from typing import Literal, TextIO

type Format = Literal["csv", "json"]

PLACINGS_HEADER = "match", "played_at", "player", "team", "place", "points", "player_id"
OPTIONAL_IN_PLACINGS = frozenset({"team", "points"})

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠\t\r]")


def guarded(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text


def write(
    out: TextIO, form: Format, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    if form == "csv":
        out.write("\ufeff")  # Without it, Excel takes UTF-8 for the local code page.
        writer = csv.writer(out)
        writer.writerow(header)
        writer.writerows(map(guarded, row) for row in rows)
        return
    out.write("[")
    for index, row in enumerate(rows):
        record = json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False)
        out.write(f",\n{record}" if index else f"\n{record}")
    out.write("\n]\n")
