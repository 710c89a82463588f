"""Recognising a table with a row for each player in a match."""

from bot.files.headers import Layout, cells_in, date_columns, roles_in
from bot.files.vocabulary import hints, plain
from bot.files.writing import OPTIONAL_IN_PLACINGS, PLACINGS_HEADER

_PART_OF_A_FILE = 150
"""So many rows may be only its top, and hold no match twice if it is sorted by player."""


def row_for_each_player(line: int, header: list[str], below: list[list[str]]) -> Layout | None:
    def headed(kind: str) -> list[int]:
        return [column for column, text in enumerate(header) if hints(text, kind)]

    layout = Layout(header, line + 1)
    roles = roles_in([*map(plain, header)], layout.ids)
    player = [column for column in headed("player") if column not in layout.ids.values()]
    layout.team = headed("team")[:1]
    if not player:
        player, layout.team = layout.team, []
    layout.result, layout.place = headed("own_result")[:1], headed("place")[:1]
    layout.points = headed("own_points")[:1]
    if not player or roles["second"] or not (layout.result or layout.place or layout.points):
        return None
    player.sort(key=lambda column: plain(header[column]).endswith("id"))
    layout.sides, layout.date = (player[:1], []), date_columns(header, below)
    layout.exported = {*header} | OPTIONAL_IN_PLACINGS == {*PLACINGS_HEADER}

    # "Game" may be what was played, so an id is tried first.
    numbered = sorted(headed("match"), key=lambda column: plain(header[column]) == "game")
    for column in numbered + headed("loose_match") + layout.date[:1]:
        cells = cells_in(below, [column])
        once = bool(cells_in(below[:1], [column])) and 2 * len(cells) <= len(below)
        repeats = len({*cells}) < len(cells)
        if once or repeats or (column in numbered and len(cells) > _PART_OF_A_FILE):
            layout.match, layout.match_written_once = [column], once
            return layout
    return None
