"""The picture of a tournament: as much of it as can be read on a phone."""

from collections.abc import Iterator

from bot.brackets.model import Format, Pairing
from bot.charts.brackets.labels import Labels
from bot.charts.brackets.page import SMALL, TALLEST
from bot.charts.brackets.sheet import Sheet
from bot.charts.brackets.table import draw_favourites, draw_standings
from bot.charts.brackets.tree import SIZES, Tree
from bot.charts.brackets.view import arrange, neighbourhood, overviews, path, without_empty_columns


def draw(sheet: Sheet) -> bytes:
    labels = Labels(sheet)
    if sheet.format not in (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT):
        return draw_standings(sheet, labels)
    for shown in filter(None, _choices(sheet)):
        tree = _best_size(sheet, shown, labels)
        if tree and not tree.names_fit:
            tree = _best_size(sheet, without_empty_columns(sheet, shown), labels) or tree
        if tree:
            return tree.draw()
    return draw_favourites(sheet, labels)


def _best_size(sheet: Sheet, shown: list[Pairing], labels: Labels) -> Tree | None:
    """The largest text that cuts no name, or else the smallest. None if it is too tall."""
    view = arrange(shown)
    trees = (Tree(sheet, view, labels, size, line) for size, line in SIZES)
    short_enough = (tree for tree in trees if tree.height <= TALLEST)
    return next((tree for tree in short_enough if tree.names_fit or tree.size == SMALL), None)


def _choices(sheet: Sheet) -> Iterator[list[Pairing]]:
    """The matches to show, best choice first."""
    if own := path(sheet):
        whole = next(iter(overviews(sheet)))
        if all(pairing in whole for pairing in own):
            yield whole
        yield neighbourhood(sheet)
    yield from overviews(sheet)
