"""Which column holds what: recognised from the header, or named by the user."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.errors import LadderError
from bot.files.choices import Named
from bot.files.headers import SCORE, Layout, cells_in, date_columns, recognised
from bot.files.placings.figures import hold_figures
from bot.files.placings.own_columns import column_for_each_player, name_these
from bot.files.placings.seats import FEWEST_SEATS, players_across
from bot.files.shapes import unsupported
from bot.files.shapes.long_layout import row_for_each_player
from bot.files.tables import Row, Table
from bot.files.vocabulary import hints, plain
from bot.names import name_key
from bot.words import Words, _, joined


class UnknownColumns(LadderError):
    def __init__(self, why: Words, columns: list[str]) -> None:
        listing = [joined(". ", number, text) for number, text in enumerate(columns[:40], 1)]
        super().__init__(joined("\n", joined(" ", why, _("These are the columns:")), *listing))
        self.why, self.columns = why, columns


def find_layout(table: Table, rows: list[Row], named: Named) -> Layout:
    if not rows:
        raise LadderError(joined(" ", _("The file is empty."), table.caveat))
    if named.first or named.second or named.outcome:
        return _as_named(rows, named)
    for index, (line, cells) in enumerate(rows[:30]):
        below = [cells for _line, cells in rows[index + 1 :]]
        for shape in players_across, recognised, row_for_each_player:
            if layout := shape(line, cells, below):
                return _from_its_header(layout, rows, index, named)
    body = _body(rows)
    top, *below = [cells for _line, cells in body]
    if layout := column_for_each_player(body[0][0], top, below):
        return _from_its_header(layout, rows, len(rows) - len(body), named)
    why = unsupported.seen_in(top, below) or _(
        "I can't be sure which columns hold the players and the result."
    )
    raise UnknownColumns(joined(" ", why, table.caveat), sample(rows))


def _from_its_header(layout: Layout, rows: list[Row], index: int, named: Named) -> Layout:
    layout.date = _positions(named.date, rows[index:]) or layout.date
    if index > 0:
        layout.notes.append(_header_note(rows[index][0]))
    return layout


def _header_note(line: int) -> Words:
    return _("Line {line} is the header.", line=line)


def _body(rows: list[Row], headers: Sequence[str] = ()) -> list[Row]:
    """Without the title rows, which have fewer cells than the rest, and none of the headers."""
    wanted = {plain(header) for header in headers if not header.isdecimal()}
    filled = [sum(map(bool, cells)) for _line, cells in rows]
    enough = min(3, Counter(filled).most_common(1)[0][0])
    full = [index for index, count in enumerate(filled) if count >= enough]
    return rows[next((i for i in full if wanted <= {*map(plain, rows[i][1])}), full[0]) :]


def sample(rows: list[Row]) -> list[str]:
    """Each column's first few cells."""
    top = [cells for _line, cells in _body(rows)[:3]]
    columns = (cells_in(top, [column]) for column in range(max(map(len, top))))
    return [", ".join(cell[:24] for cell in cells) for cells in columns]


def _is_number(name: str) -> bool:
    return name.isdecimal() and len(name) < 10


def _positions(names: Sequence[str], body: list[Row]) -> list[int]:
    headers = [*map(plain, body[0][1])]
    for name in names:
        known = (
            0 < int(name) <= len(headers) if _is_number(name) else headers.count(plain(name)) == 1
        )
        if not known:
            why = _("There is no single column “{name}”.", name=name[:40])
            raise UnknownColumns(why, sample(body))
    return [int(name) - 1 if _is_number(name) else headers.index(plain(name)) for name in names]


def _as_named(rows: list[Row], named: Named) -> Layout:
    roles = named.date, named.first, named.second, named.outcome
    body = _body(rows, [name for role in roles for name in role])
    (line, top), rest = body[0], [cells for _line, cells in body[1:]]
    date, first, second, outcome = (_positions(role, body) for role in roles)
    chosen, ratings = [*date, *first, *second, *outcome], len(first) == len(outcome) == 1
    across = len(first) >= FEWEST_SEATS and not second
    if not first or not (second or ratings or across) or len(set(chosen)) < len(chosen):
        raise UnknownColumns(_("Name the columns of both sides, each column once."), sample(rows))

    # The top row is a header unless it has a date or a number, or a player who turns up again.
    again = {*map(name_key, cells_in(rest, first + second) + cells_in([top], outcome))}
    if (
        any(re.search(r"\d\D+\d|\d{5}", top[column]) for column in date)
        or any(re.match(r"[.½]?\d|½", top[column]) for column in outcome)
        or again & {*map(name_key, cells_in([top], first + second))}
    ):
        layout = Layout([], line)
    else:
        layout = Layout(top, line + 1, [_header_note(line)])
    layout.sides = first, second
    layout.date = date or [c for c in date_columns(layout.header, rest) if c not in chosen]
    if across:
        _named_across(layout, outcome, rest or [top], rows)
    elif not second:
        layout.rating = outcome[0]
    elif len(outcome) < 2:
        layout.first_won, layout.result = not outcome, outcome
    elif any(map(SCORE.search, cells_in(rest or [top], outcome))):
        layout.sets = outcome
    elif len(outcome) == 2:
        layout.points = outcome
    else:
        why = _("The outcome is one column, two scores, or one for each set.")
        raise UnknownColumns(why, sample(rows))
    return layout


def _named_across(
    layout: Layout, outcome: list[int], below: list[list[str]], rows: list[Row]
) -> None:
    layout.across = True
    own_columns = bool(layout.header) and hold_figures(cells_in(below, layout.players))
    if own_columns:
        name_these(layout)
    if len(outcome) == 1:
        layout.winner = outcome
    elif len(outcome) == len(layout.players) and not own_columns:
        if all(hints(layout.heading(column), "placing") for column in outcome):
            layout.place = outcome
        else:
            layout.points = outcome
    elif outcome:
        why = _("In a free-for-all, the outcome is the winner's name, or a column for each player.")
        raise UnknownColumns(why, sample(rows))
