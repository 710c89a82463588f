"""A file of results or ratings, read into arrays."""

from datetime import tzinfo

from bot.files.choices import Choices
from bot.files.columns import UnknownColumns, find_layout, sample
from bot.files.contents import Contents, Progress
from bot.files.headers import Layout, cells_in
from bot.files.placings import across, questions, rows
from bot.files.shapes import checks, matches, ratings
from bot.files.shapes.gathering import Gathering
from bot.files.tables import Row, Table, head
from bot.words import _


def read(table: Table, zone: tzinfo, choices: Choices, progress: Progress) -> Contents:
    top = head(table)
    layout = find_layout(table, top, choices.columns)
    _check_for_players(table, top, layout)
    questions.settle_losers(layout, top, choices)
    if layout.across:
        questions.settle(layout, top, choices)
    if layout.rating is None:
        checks.settle(layout, top, choices)
    found = Gathering(table, layout, zone, choices, progress)
    if layout.rating is not None:
        ratings.read(found, layout.rating)
    elif layout.across:
        across.read(found)
    elif layout.match:
        rows.read(found)
    else:
        matches.read(found)
    return found.contents()


def _check_for_players(table: Table, top: list[Row], layout: Layout) -> None:
    """An emptied column would otherwise be a problem in every row, and under other names."""
    if layout.names or top[-1][0] < layout.first_line:
        return
    for side in filter(None, layout.sides):
        columns = side[:1] if layout.across else side
        columns = columns + [layout.ids[c] for c in columns if c in layout.ids]
        bodies = (
            (cells for line, cells in lines if line >= layout.first_line) for lines in (top, table)
        )
        if not any(cells_in([cells], columns) for body in bodies for cells in body):
            why = _(
                "The column “{column}” should name players, but it is empty in every row. Fill it"
                " in, or name the columns that hold the players.",
                column=layout.title(side[0]),
            )
            raise UnknownColumns(why, sample(top))
