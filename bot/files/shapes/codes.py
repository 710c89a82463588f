"""Numbers that stand for a side or a place, and could be taken for a result or a score."""

from bot.files.choices import ask
from bot.files.headers import Layout, cells_in
from bot.files.outcomes import number
from bot.files.vocabulary import hints, plain, role_of
from bot.words import _

ONE_X_TWO = {"x": "draw", "X": "draw"}


def settle(layout: Layout, rows: list[list[str]], answers: dict[str, str]) -> None:
    if layout.first_won:
        return
    _places(layout, rows, answers)
    columns = layout.winner or layout.result
    codes = {cell.lower() for cell in cells_in(rows, columns) if cell.isalnum()}
    if len(columns) != 1 or not codes or codes & {*cells_in(rows, layout.players)}:
        return
    if {"x", "2"} <= codes <= {"1", "x", "2"}:
        _names_sides(layout, columns, ONE_X_TWO)
    elif layout.winner and {"0", "2"} <= codes <= {"0", "1", "2"}:
        question = _("What does 0 mean in the column “{column}”?", column=layout.title(columns[0]))
        options = {"draw": _("A draw"), "unplayed": _("Not played")}
        layout.words["0"] = ask(answers, question, "zero", options)
    elif codes <= {"0", "1"}:
        _zero_or_one(layout, columns, codes, answers)


def _names_sides(layout: Layout, columns: list[int], words: dict[str, str]) -> None:
    layout.winner, layout.result = columns, [c for c in layout.result if c not in columns]
    layout.words |= words


def _zero_or_one(
    layout: Layout, columns: list[int], codes: set[str], answers: dict[str, str]
) -> None:
    from_zero = plain(layout.heading(layout.players[0])).endswith("0")
    names_winner = role_of(layout.heading(columns[0])) in ("winner", "loser")
    if not (from_zero or (names_winner and "0" in codes)):
        return
    first, second = (layout.title(side[0]) for side in layout.sides)
    question = _("What do 0 and 1 mean in the column “{column}”?", column=layout.title(columns[0]))
    options = {
        "index": _("0 is “{zero}”, and 1 is “{one}”", zero=first[:25], one=second[:25]),
        "result": _("0 is “{zero}”, and 1 is “{one}”", zero=second[:25], one=first[:25]),
        "draw": _("0 is a draw, and 1 is “{one}”", one=first[:25]),
    }
    meanings = {"index": {"0": "1", "1": "2"}, "result": {"0": "2"}, "draw": {"0": "draw"}}
    _names_sides(layout, columns, meanings[ask(answers, question, "zero", options)])
    layout.names_the_loser = role_of(layout.heading(columns[0])) == "loser"


def _places(layout: Layout, rows: list[list[str]], answers: dict[str, str]) -> None:
    headings = [layout.heading(column) for column in layout.points]
    if not headings or any(role_of(heading) for heading in headings):
        return
    values = {*map(number, cells_in(rows, layout.points))} - {None}
    if values == {1, 2} or all(hints(heading, "low_wins") for heading in headings):
        one, other = map(layout.title, layout.points)
        question = _("Which wins in the columns “{one}” and “{other}”?", one=one, other=other)
        options = {"high": _("The higher number"), "low": _("The lower number")}
        layout.low_wins = ask(answers, question, "wins", options) == "low"
