"""A file of results or ratings, read into arrays."""

from datetime import tzinfo

from bot.files.choices import Choices
from bot.files.columns import find_layout
from bot.files.contents import Contents, Progress
from bot.files.shapes import checks, matches, players, ratings
from bot.files.shapes.gathering import Gathering
from bot.files.tables import Table, head


def read(table: Table, zone: tzinfo, choices: Choices, progress: Progress) -> Contents:
    top = head(table)
    layout = find_layout(table, top, choices.columns)
    if layout.rating is None:
        checks.settle(layout, top, choices)
    found = Gathering(table, layout, zone, choices, progress)
    if layout.rating is not None:
        ratings.read(found, layout.rating)
    elif layout.match:
        players.read(found)
    else:
        matches.read(found)
    return found.contents()
