"""Recognising the columns from a header. What could be read two ways is left for the user."""

import re
from dataclasses import dataclass, field

from bot.names import name_key
from bot.words import Words

_WHO = "(?:player|spieler|joueur|jugador|team|side|user|name|p|t)"
_SEAT = "(?:(?:player|p)?[1-5]|partner|teammate)?"
_POINTS = "(?:score|scores|points|pts|goals|tore|punkte|games|wins|sets)"
_A, _B = "(?:a|1|one|white|home|red)", "(?:b|2|two|black|away|blue)"
_FIRST = f"{_WHO}{_A}|(?:white|home|red){_WHO}?|challenger"
_SECOND = f"{_WHO}{_B}|(?:black|away|blue){_WHO}?|opp|opponent|gegner|defender|challenged"
_WINNER = "winners?|winningteam|winningplayer|sieger|gewinner|gagnant|ganador"
_LOSER = "losers?|losingteam|losingplayer|verlierer|perdant|perdedor"
_GAME = "(?:match|game|play|played|utc)"

# The first pattern that matches a plain header gives its role.
_ROLES = {
    "date": f"{_GAME}?date|date(?:of|ofthe)?{_GAME}|played(?:at|on)?|datetime|datum|spieltag|fecha",
    "stamp": "timestamp|createdat|created|when|day|weekof",
    "time": "time|utctime|uhrzeit|zeit",
    "first": f"(?:{_FIRST}){_SEAT}(?:name)?|(?:partner|teammate){_A}?",
    "second": f"(?:{_SECOND}){_SEAT}(?:name)?|(?:partner|teammate){_B}",
    "winner": f"(?:{_WINNER}){_SEAT}(?:name)?",
    "loser": f"(?:{_LOSER}){_SEAT}(?:name)?",
    "unclear": rf"{_WHO}(?:[3-9]|c|d)(?:name)?|\w*(?:partner|teammate)s?\d?",
    "first_points": f"(?:{_FIRST}|{_A}|{_WINNER}){_POINTS}|{_POINTS}(?:{_FIRST}|{_A}|{_WINNER})",
    "second_points": f"(?:{_SECOND}|{_B}|{_LOSER}){_POINTS}|{_POINTS}(?:{_SECOND}|{_B}|{_LOSER})",
    "sets": r"(?:set|satz|game)\d|(?:match|super)?tiebreak",
    "result": "result|outcome|ergebnis|score|finalscore|resultat|résultat|resultado|wl|wld",
    "draw": "(?:is|was)?a?(?:draw|drawn|tie|tied)",
    "rating": "(?:current)?(?:rating|elo|mmr|glicko)",
    "name": "player|playername|name|user|username|member|team|spieler",
}
_SIDES = "first", "second", "winner", "loser"
_CLUB = re.compile(rf"(?:team(?:{_A}|{_B})|\w+team)(?:name)?")
SCORE = re.compile(r"\d\s*[-–:]\s*\d")


@dataclass(slots=True)
class Layout:
    """Columns by position. With no second side, it is a table of ratings."""

    header: list[str]
    first_line: int
    notes: list[Words] = field(default_factory=list)
    """Whatever was assumed, for the user to see."""
    date: list[int] = field(default_factory=list)
    sides: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))
    ids: dict[int, int] = field(default_factory=dict)
    """For a column of names, the column of their Discord ids."""
    first_won: bool = False
    winner: list[int] = field(default_factory=list)
    result: list[int] = field(default_factory=list)
    points: list[int] = field(default_factory=list)
    sets: list[int] = field(default_factory=list)
    draw: list[int] = field(default_factory=list)
    rating: int | None = None


def plain(header: str) -> str:
    return re.sub(r"[^\w%]|_", "", name_key(header))  # "Score %" is not a score.


def cells_in(rows: list[list[str]], columns: list[int]) -> list[str]:
    return [row[column] for row in rows for column in columns if column < len(row) and row[column]]


def _roles(names: list[str], ids: dict[int, int]) -> dict[str, list[int]]:
    roles: dict[str, list[int]] = {role: [] for role in _ROLES}
    for column, text in enumerate(names):
        if (stem := re.sub("(?:discord|user)?id$", "", text)) != text:
            owners = {stem, f"{stem}name"} if stem else {"player", "playername", "name", "username"}
            if owner := [c for c, other in enumerate(names) if other in owners]:
                ids[owner[0]] = column
                continue
        role = next((r for r, pattern in _ROLES.items() if re.fullmatch(pattern, stem)), None)
        if stem in ("player2", "p2") and "opponent2" in names:
            role = "first"
        if role and (stem == text or role in _SIDES):
            roles[role].append(column)
    for side in _SIDES:  # Beside a player's own column, a team's is their club.
        roles[side] = [c for c in roles[side] if not _CLUB.fullmatch(names[c])] or roles[side]
    return roles


def recognised(line: int, header: list[str], below: list[list[str]]) -> Layout | None:
    names, layout = [*map(plain, header)], Layout(header, line + 1)
    roles = _roles(names, layout.ids)
    used = [names[column] for columns in roles.values() for column in columns]
    if roles["unclear"] or len(set(used)) < len(used):
        return None

    layout.date = (roles["date"] or roles["stamp"])[:1]
    if not layout.date or any(re.search(r"\d[:.]\d\d", c) for c in cells_in(below, roles["time"])):
        layout.date += roles["time"][:1]  # Otherwise it is a time control, or a duration.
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
    if first and roles["second"]:
        if any(re.search(f"{_WINNER}|{_LOSER}", names[column]) for column in layout.points):
            layout.points = []  # They are the winner's and the loser's, not these sides'.
        layout.sides, layout.winner = (first, roles["second"]), roles["winner"]
        clear = layout.winner or layout.points or _result_is_clear(layout, below)
        return layout if clear and len(first) == len(roles["second"]) else None
    if roles["winner"] and roles["loser"]:
        layout.sides, layout.first_won = (roles["winner"], roles["loser"]), True
        return layout
    if roles["name"] and len(roles["rating"]) == 1 and not (layout.result or layout.date):
        layout.sides, layout.rating = (roles["name"][:1], []), roles["rating"][0]
        return layout
    return None


def _result_is_clear(layout: Layout, below: list[list[str]]) -> bool:
    cells = cells_in(below, layout.result + layout.sets)
    if 4 * sum(cell.isdecimal() and int(cell[:9]) > 1 for cell in cells) > len(cells):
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
