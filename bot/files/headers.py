"""Recognising columns by header and contents. What could be read two ways is left for the user."""

import re
from dataclasses import dataclass, field

from bot.files import dates
from bot.files.vocabulary import HEADERS, hints, means, plain, role_of
from bot.names import name_key
from bot.scores import parse_score
from bot.words import Words, _

_SIDES = "first", "second", "winner", "loser"
SCORE = re.compile(r"\d\s*[-–:]\s*\d")


@dataclass(slots=True)
class Layout:
    """Columns by position. With no second side, a row is one player's rating or part in a match,
    unless the players are `across`.
    """

    header: list[str]
    first_line: int
    notes: list[Words] = field(default_factory=list)
    """Whatever was assumed, for the user to see."""
    date: list[int] = field(default_factory=list)
    sides: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))
    ids: dict[int, int] = field(default_factory=dict)
    """For a column of names, the column of their Discord ids."""
    first_won: bool = False
    """Of players `across`, that they are in finishing order."""
    winner: list[int] = field(default_factory=list)
    result: list[int] = field(default_factory=list)
    points: list[int] = field(default_factory=list)
    sets: list[int] = field(default_factory=list)
    draw: list[int] = field(default_factory=list)
    rating: int | None = None
    names_the_loser: bool = False
    """What `winner` does instead."""
    status: list[int] = field(default_factory=list)
    remarks: list[int] = field(default_factory=list)
    flags: dict[int, str] = field(default_factory=dict)
    """Columns of yes and no, each headed by an ending such as "walkover"."""
    required: list[int] = field(default_factory=list)
    """Columns of yes and no, such as "played", in which a match needs a yes."""
    low_wins: bool = False
    """Whether `points` are places, or the like."""
    words: dict[str, str] = field(default_factory=dict)
    """The file's own words for results, in ours."""
    match: list[int] = field(default_factory=list)
    """With a row for each player, the columns that those of one match share."""
    match_written_once: bool = False
    """Whether `match` is filled in only in a match's first row, as merged cells are saved."""
    team: list[int] = field(default_factory=list)
    place: list[int] = field(default_factory=list)
    exported: bool = False
    """Whether it has the header of a free-for-all ladder's export."""
    across: bool = False
    """Each player's column is a side, with its own `place` and `points` in the same order."""
    listed: int | None = None
    """Of players `across`, a column whose cells hold several sides."""
    names: list[str] = field(default_factory=list)
    """With a column for each player, whose each column is."""

    @property
    def players(self) -> list[int]:
        return self.sides[0] + self.sides[1]

    @property
    def used(self) -> set[int]:
        outcome = self.winner + self.result + self.points + self.sets + self.draw + self.place
        others = *self.ids.values(), *self.status, *self.remarks, *self.flags, self.rating
        columns = (
            *self.date,
            *self.players,
            *outcome,
            *self.match,
            *self.team,
            *self.required,
            *others,
        )
        return {column for column in columns if column is not None}

    @property
    def width(self) -> int:
        return max(len(self.header), max(self.used) + 1)

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def title(self, column: int) -> str:
        """What to call a column in a message."""
        return self.heading(column)[:40] or str(column + 1)


def cells_in(rows: list[list[str]], columns: list[int]) -> list[str]:
    return [row[column] for row in rows for column in columns if column < len(row) and row[column]]


def roles_in(names: list[str], ids: dict[int, int]) -> dict[str, list[int]]:
    roles: dict[str, list[int]] = {role: [] for role in HEADERS}
    for column, text in enumerate(names):
        if (stem := re.sub("(?:discord|user)?id$", "", text)) != text:
            owners = {stem, f"{stem}name"} if stem else {"player", "playername", "name", "username"}
            if owner := [c for c, other in enumerate(names) if other in owners]:
                ids[owner[0]] = column
                continue
        role = role_of(stem)
        if stem in ("player2", "p2") and "opponent2" in names:
            role = "first"
        if role and (stem == text or role in _SIDES):
            roles[role].append(column)
    for side in _SIDES:  # Beside a player's own column, a team's is their club.
        roles[side] = [c for c in roles[side] if not hints(names[c], "club")] or roles[side]
    return roles


def recognised(line: int, header: list[str], below: list[list[str]]) -> Layout | None:
    names, layout = [*map(plain, header)], Layout(header, line + 1)
    roles = roles_in(names, layout.ids)
    del roles["status"], roles["remark"]
    used = [names[column] for columns in roles.values() for column in columns]
    if roles["unclear"] or len(set(used)) < len(used):
        return None

    layout.date = date_columns(header, below)
    layout.result, layout.draw = roles["result"], roles["draw"]
    layout.sets = sorted(roles["sets"], key=lambda c: (names[c].endswith("break"), names[c]))
    points = roles["first_points"] + roles["second_points"]
    if len(roles["first_points"]) == len(roles["second_points"]) == 1:
        layout.points = points
    elif "score" in names and [names[c] for c in points] in (["opponentscore"], ["score1"]):
        layout.points = [names.index("score"), *points]
        layout.result.remove(layout.points[0])

    first = roles["first"]
    if all(names[column] in ("partner", "teammate") for column in first):
        first = roles["name"][:1] + first
    second = roles["second"]
    if not (first or second or (roles["winner"] and roles["loser"])):
        first, second = _twin_columns(names, below, roles["winner"])
        if first:
            one, other = layout.title(first[0]), layout.title(second[0])
            layout.notes.append(_("“{one}” and “{other}” are the sides.", one=one, other=other))
    if first and second:
        if any(hints(names[column], "of_the_winner") for column in layout.points):
            layout.points = []  # They are the winner's and the loser's, not these sides'.
        layout.sides, layout.winner = (first, second), roles["winner"] or roles["loser"]
        layout.names_the_loser = bool(roles["loser"]) and not roles["winner"]
        if not (layout.winner or layout.points or layout.result or layout.sets):
            _find_scores(layout, below)
        clear = layout.winner or layout.points or _result_is_clear(layout, below)
        return layout if clear and len(first) == len(second) else None
    if roles["winner"] and roles["loser"]:
        layout.sides, layout.first_won = (roles["winner"], roles["loser"]), True
        return layout
    dated = roles["date"] or roles["stamp"] or roles["time"]
    if roles["name"] and len(roles["rating"]) == 1 and not (layout.result or dated):
        layout.date = []
        layout.sides, layout.rating = (roles["name"][:1], []), roles["rating"][0]
        return layout
    return None


def _result_is_clear(layout: Layout, below: list[list[str]]) -> bool:
    cells = cells_in(below, layout.result + layout.sets)
    numbers = [int(cell[:9]) for cell in cells if cell.isdecimal()]
    if 4 * sum(value > 1 for value in numbers) > len(cells) and max(numbers) > 2:
        return False  # It is one side's points, among which 1 is no win.
    # With the second side written first, a score could follow either order.
    scores = [cell for cell in cells if SCORE.search(cell)]
    crossed = layout.sides[0][0] > layout.sides[1][0]
    if (
        crossed
        and len(scores) == len(cells) > 0
        and plain(layout.header[layout.sides[0][0]]) != "white"
    ):
        return False
    return bool(layout.result or layout.sets)


def mostly(facts: list[bool]) -> bool:
    return 2 * sum(facts) > len(facts)


def date_columns(header: list[str], below: list[list[str]]) -> list[int]:
    """The column of dates, and that of times if they are apart."""
    roles = roles_in([*map(plain, header)], {})
    headed = [c for c in roles["date"] + roles["stamp"] if not _ticked(cells_in(below, [c]))]
    others = [c for c, text in enumerate(header) if not hints(text, "not_played_on")]
    others.sort(key=lambda column: not hints(header[column], "dated"))
    dated = (c for c in headed + others if _holds_dates(header[c], cells_in(below[:20], [c])))
    # A column headed as the date stays so when it is full of mistakes, which are then reported.
    column = next(
        (c for c in headed[:1] if c in roles["date"] and plain(header[c]) != "data"), None
    )
    date = [next(dated, None) if column is None else column]
    found = [c for c in date if c is not None] or headed[:1]
    times = [column for column in roles["time"] if column not in found]
    if not found or any(re.search(r"\d[:.]\d\d", cell) for cell in cells_in(below, times)):
        found += times[:1]  # Otherwise it is a time control, or a duration.
    return found


def _ticked(cells: list[str]) -> bool:
    """A column headed "played" may say when, or whether."""
    return mostly([means(cell, "yes") or means(cell, "no") for cell in cells])


def _holds_dates(header: str, cells: list[str]) -> bool:
    # A bare number could be an id, and 6-4 6-2 a date, unless the header speaks of time.
    expected = hints(header, "dated") or role_of(header) == "stamp"
    written = r"\d\d" if expected else r"\d{4}\D\d|\D\d{4}|\d[/.]\d\d?[/.]\d\d"
    cells = [cell for cell in cells if not dates.is_missing(cell)]
    if not mostly([bool(re.search(written, cell)) for cell in cells]):
        return False
    return mostly([dates.looks_like_date(cell) for cell in cells])


def _twins(names: list[str]) -> list[tuple[int, int]]:
    """Columns whose headers differ only as A from B, or 1 from 2, and have no third."""
    position = {name: column for column, name in enumerate(names)}
    twins = []
    for column, name in enumerate(names):
        for one, two, three in ("abc", "123"):
            spellings = [
                (name[:-1] + two, name[:-1] + three) if name.endswith(one) else None,
                (two + name[1:], three + name[1:]) if name.startswith(one) else None,
                (name.replace(one, two), name.replace(one, three)) if "1" in name[1:-1] else None,
            ]
            for other, third in filter(None, spellings):
                if other != name and other in position and third not in position:
                    twins.append((column, position[other]))
    return twins


def _twin_columns(
    names: list[str], below: list[list[str]], winner: list[int]
) -> tuple[list[int], list[int]]:
    """The sides under a word that we don't know, such as BeyA and BeyB."""
    winners = {*map(name_key, cells_in(below, winner))}
    named, with_winners = [], []
    for twins in _twins(names):
        cells = cells_in(below, [*twins])
        if mostly([any(map(str.isalpha, cell)) for cell in cells]):
            named.append(twins)
            if winners & {*map(name_key, cells)}:
                with_winners.append(twins)
    found = with_winners or named
    return ([found[0][0]], [found[0][1]]) if len(found) == 1 else ([], [])


def _is_plainly_a_score(cell: str) -> bool:
    """19:30 may be a time, and 1/4 a date or a round."""
    return bool(parse_score(cell)) and ":" not in cell and not re.fullmatch(r"\d+/\d+", cell)


def _find_scores(layout: Layout, below: list[list[str]]) -> None:
    """Under unknown headers: a column like 3-1, or one such from each side."""
    spare = [column for column in range(len(layout.header)) if column not in layout.used]
    scores = [
        column
        for column in spare
        if mostly([_is_plainly_a_score(c) for c in cells_in(below, [column])])
    ]
    if len(scores) == 1:
        layout.result = scores
    elif mirrored(below, scores):
        layout.sets = scores


def mirrored(rows: list[list[str]], columns: list[int]) -> bool:
    """Whether two columns hold one score, from each side."""
    if len(columns) != 2:
        return False
    both = [[*map(parse_score, cells_in([row], columns))] for row in rows]
    same = [s[0].flipped() == s[1] for s in both if len(s) == 2 and s[0] and s[1]]
    return 5 * sum(same) > 4 * len(same)
