"""A scoresheet's rows of totals, which look like matches or like a player who always wins."""

from collections.abc import Iterable, Iterator
from math import isclose

from bot.files import dates
from bot.files.outcomes import number
from bot.files.shapes.gathering import Gathering
from bot.files.tables import Row
from bot.files.vocabulary import means


def left_out_of(found: Gathering, rows: Iterable[Row]) -> Iterator[Row]:
    """Of rows with the players across them."""
    layout = found.layout
    columns = layout.points if layout.names else []
    sums, count = [0.0] * len(columns), 0
    held: Row | None = None  # With no label, it is the totals only if nothing follows it.
    for row in rows:
        if is_labelled(found, row[1]):
            found.left_out["totals"] += 1
            continue
        if held:
            yield held
        points = [number(row[1][column]) or 0 for column in columns]
        adds_up = count > 1 and any(sums) and all(map(isclose, points, sums, strict=True))
        held = row if adds_up and dates.is_missing(found.date_cell(row[1])) else None
        if not held:
            yield row
        sums, count = [*map(sum, zip(sums, points, strict=True))], count + 1
    found.left_out["totals"] += held is not None


def is_labelled(found: Gathering, cells: list[str]) -> bool:
    layout = found.layout
    if layout.exported:
        return False
    if layout.match and means(cells[layout.players[0]], "total"):
        return not any(cells[column] for column in layout.place + layout.result)
    column = next((column for column, text in enumerate(cells) if text), 0)
    if column in layout.players + layout.team + layout.winner:
        return False
    return means(cells[column], "total") or means(cells[column], "tally")
