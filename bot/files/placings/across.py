"""A row for each match, with its players across it or a column for each player."""

from functools import partial

from bot.errors import LadderError
from bot.files.outcomes import result_word
from bot.files.placings import finishes, totals
from bot.files.placings.figures import (
    UNFINISHED,
    is_absent,
    is_unfinished,
    read_place,
    read_points,
)
from bot.files.placings.finishes import Finish, Written
from bot.files.placings.seats import BETWEEN_SIDES, winners_among
from bot.files.shapes.gathering import Gathering
from bot.files.tables import Row
from bot.files.vocabulary import means, remarked
from bot.words import _


def read(found: Gathering) -> None:
    rows = totals.left_out_of(found, found.rows())
    finishes.gather(found, ([row] for row in rows), partial(_match, found))


def _match(found: Gathering, rows: list[Row]) -> Written | str:
    layout, cells = found.layout, rows[0][1]
    marks = {*found.marks.of(cells)} if found.marks.exist else set()
    winner = cells[layout.winner[0]] if layout.winner else ""
    names = [*(layout.names or cells)]
    winning = winners_among(layout, names, winner)
    if winner and not winning:
        marks.add("draw" if result_word(winner) == 0.5 else remarked(winner))
    if why := next((why for why in ("bye", "walkover", "unplayed") if why in marks), None):
        return why
    figures = [cells[column] for column in layout.place + layout.points]
    said = [winner, *figures]
    if not layout.first_won and "draw" not in marks and all(means(t, "no_result") for t in said):
        return "unplayed"
    if not (winning or "draw" in marks or means(winner, "no_result")):
        raise LadderError(_("The winner, “{name}”, is none of its players.", name=winner[:40]))
    seats = (
        _finish(found, cells, one_side, seat, winning)
        for seat, column in enumerate(layout.players)
        for one_side in (_each_listed(names, column) if column == layout.listed else [names])
    )
    sides = [side for side in seats if side]
    if winning and not (layout.place or layout.first_won or any(s.place == 0 for s in sides)):
        raise LadderError(_("The winner, “{name}”, didn't finish it.", name=winner[:40]))
    return Written(rows[0], sides) if sides else "unplayed"


def _each_listed(names: list[str], column: int) -> list[list[str]]:
    listed = BETWEEN_SIDES.split(names[column])
    return [[*names[:column], name, *names[column + 1 :]] for name in listed]


def _finish(
    found: Gathering, cells: list[str], names: list[str], seat: int, winning: list[int]
) -> Finish | None:
    """None if nobody sat there."""
    layout, column = found.layout, found.layout.players[seat]
    figures = [cells[columns[seat]] for columns in (layout.place, layout.points) if columns]
    blank = all(means(text, "no_result") for text in figures)
    if any(map(is_absent, figures)) or (layout.names and blank):
        return None
    name, bracket, aside = names[column].rpartition("(")
    if stopped := bool(bracket and name and len(aside) > 3 and is_unfinished(aside.rstrip(")"))):
        names[column] = name.strip()
    if not (players := found.entrants.side(names, [column])):
        if blank or (not names[column] and {*figures} <= {"", "0"}):
            return None
        raise found.player_missing([column])
    place: float | None = 0 if column in winning else 1
    if stopped or (figures and is_unfinished(figures[0])):
        place = UNFINISHED
    elif layout.place:
        place = read_place(figures[0], found.choices.answers)
    elif layout.first_won:
        place = seat
    if place is None:
        return None
    if not layout.points:
        return Finish(players, place)
    return Finish(players, place, read_points(figures[-1], found.choices.answers, exported=False))
