"""Recognising three or more players across a row, as in `Player 1, Score 1, Player 2…`."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from bot.files.headers import Layout, cells_in, date_columns, mostly, roles_in
from bot.files.outcomes import number
from bot.files.placings.figures import hold_figures, hold_names
from bot.files.vocabulary import SEAT_LABELS, folded, hints, plain, role_of
from bot.names import name_key

FEWEST_SEATS = 3

_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)(?![a-z])")
BETWEEN_SIDES = re.compile(r"\s*(?:[&,;/]| and )\s*")
_BETWEEN_WINNERS = re.compile(r"[+&,;/]| and ")


class _Heading(NamedTuple):
    seat: int | None
    """From 1."""
    rest: str
    ordinal: bool


def _heading(text: str) -> _Heading:
    text, suffixes = _ORDINAL.subn(" ", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
    parts = re.findall(r"[^\W\d_]+|\d{1,9}", re.sub("runner.?up", "second", text))
    labels = [
        (part, kind, words.index(part) + 1)
        for part in parts
        for kind, words in SEAT_LABELS.items()
        if part in words
    ] + [(part, "number", int(part)) for part in parts if part.isdecimal()]
    if len(labels) != 1:
        return _Heading(None, "".join(parts), False)
    label, kind, seat = labels[0]
    parts.remove(label)
    return _Heading(seat, "".join(parts), bool(suffixes) or kind == "ordinals")


def players_across(line: int, header: list[str], below: list[list[str]]) -> Layout | None:
    layout = Layout(header, line + 1, across=True)
    roles = roles_in([*map(plain, header)], layout.ids)
    headings = [*map(_heading, header)]
    series = _series(headings)
    winner = roles["winner"]
    for rest, seats in sorted(series.items(), key=lambda item: hints(item[0], "team")):
        ordinal = hints(rest, "place") or any(headings[c].ordinal for c in seats.values())
        if not (hints(rest, "seat") or hints(rest, "place") or not rest):
            continue
        if ordinal and 1 not in seats and len(winner) == 1:
            seats = {1: winner[0]} | seats
        if ordinal and len(roles["loser"]) == 1:
            seats = seats | {len(seats) + 1: roles["loser"][0]}
        columns = _in_order(seats)
        if len(columns) >= FEWEST_SEATS and hold_names(cells_in(below, columns)):
            layout.sides, layout.first_won = (columns, []), ordinal
            break
    else:
        return None
    two_sides = {*roles["first"], *roles["second"], *roles["loser"], *winner[1:]}
    if two_sides - {*layout.players}:
        return None
    layout.date = date_columns(header, below)
    layout.winner = [column for column in winner if column not in layout.players]
    return layout if _find_outcome(layout, series, roles, below) else None


def _series(headings: list[_Heading]) -> dict[str, dict[int, int]]:
    """For each header without its seat, the column of each seat. Repeated headers count up."""
    series, seen = defaultdict[str, dict[int, int]](dict), Counter[str]()
    repeats = Counter(headings)
    for column, heading in enumerate(headings):
        if heading.seat is not None:
            series[heading.rest].setdefault(heading.seat, column)
        elif heading.rest and repeats[heading] > 1:
            seen[heading.rest] += 1
            series[heading.rest][seen[heading.rest]] = column
    return series


def _in_order(seats: dict[int, int]) -> list[int]:
    """Nothing, unless the seats are numbered without a gap."""
    numbers = sorted(seats)
    whole = numbers[0] <= 1 and numbers[-1] - numbers[0] == len(numbers) - 1
    return [seats[seat] for seat in numbers] if whole else []


def _find_outcome(
    layout: Layout,
    series: dict[str, dict[int, int]],
    roles: dict[str, list[int]],
    below: list[list[str]],
) -> bool:
    """False if it looks like a match of two teams."""
    for rest, seats in series.items():
        columns = _in_order(seats)
        if len(columns) == len(layout.players) and hold_figures(cells_in(below, columns)):
            if hints(rest, "seat_place"):
                layout.place = layout.place or columns
            elif hints(rest, "seat_points"):
                layout.points = layout.points or columns
    rows = [cells + [""] * (layout.width - len(cells)) for cells in below]
    if layout.winner:
        said = [(cells, text) for cells in rows if (text := cells[layout.winner[0]])]
        if not mostly([len(winners_among(layout, *both)) == 1 for both in said]):
            return False
    if layout.winner or layout.place:
        layout.first_won = False  # "First" is whoever began.
    elif layout.first_won and layout.points:
        layout.first_won = _nearly_all([_in_sequence(cells, layout.points) for cells in rows])
    if figures := layout.place or layout.points:
        shared = ({*Counter(cells_in([cells], figures)).values()} for cells in rows)
        return len(figures) % 2 == 1 or not _nearly_all([s == {len(figures) // 2} for s in shared])
    two_sided = roles["result"] + roles["first_points"] + roles["sets"] + roles["draw"]
    return bool(layout.winner or layout.first_won) or not (two_sided or _has_a_result(layout, rows))


def _nearly_all(facts: list[bool]) -> bool:
    return 10 * sum(facts) > 9 * len(facts)


def _in_sequence(cells: list[str], columns: list[int]) -> bool:
    points = [value for c in columns if (value := number(cells[c])) is not None]
    return sorted(points) in (points, points[::-1])


def _has_a_result(layout: Layout, rows: list[list[str]]) -> bool:
    """Under a header that we don't know."""
    for column in {*range(len(layout.header))} - layout.used:
        heading = layout.heading(column)
        numbers = mostly([cell[0].isdigit() for cell in cells_in(rows, [column])])
        known = role_of(heading) or hints(heading, "match") or hints(heading, "not_a_player")
        if hints(heading, "own_result") or (numbers and not known):
            return True
    return False


def winners_among(layout: Layout, names: list[str], text: str) -> list[int]:
    """The columns of the players whom a cell names, or whose headers it gives."""
    if not text:
        return []
    seated = {
        name_key(name): column
        for column in layout.players
        for name in (layout.heading(column), names[column])
        if names[column] and name
    }
    for keys in {name_key(text)}, {*map(name_key, _BETWEEN_WINNERS.split(text))}:
        if keys <= seated.keys():
            return [seated[key] for key in keys]
    return []
