"""Which column holds what: recognised from the header, or named by the user."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field

from bot.errors import LadderError
from bot.files.tables import Row, Table, head
from bot.names import name_key

_WHO = "(?:player|spieler|joueur|jugador|team|side|user|name|p|t)"
_SEAT = "(?:(?:player|p)?[1-5])?"
_POINTS = "(?:score|scores|points|pts|goals|tore|punkte|games|wins|sets)"
_A, _B = "(?:a|1|one|white|home|red)", "(?:b|2|two|black|away|blue)"
_FIRST = f"{_WHO}{_A}|(?:white|home|red){_WHO}?|challenger"
_SECOND = f"{_WHO}{_B}|(?:black|away|blue){_WHO}?|opponent|gegner|defender|challenged"
_WINNER = "winners?|winningteam|winningplayer|sieger|gewinner|gagnant|ganador"
_LOSER = "losers?|losingteam|losingplayer|verlierer|perdant|perdedor"

# The first pattern that matches a header, in lower case and without punctuation, gives its role.
_ROLES = {
    "date": "(?:match|game|utc)?date|played(?:at|on)?|dateplayed|datetime|datum|fecha",
    "stamp": "timestamp|createdat|created|when|day",
    "time": "time|utctime|uhrzeit|zeit",
    "first": f"(?:{_FIRST}){_SEAT}(?:name)?|partner|teammate",
    "second": f"(?:{_SECOND}){_SEAT}(?:name)?|opponentpartner",
    "winner": f"(?:{_WINNER}){_SEAT}(?:name)?",
    "loser": f"(?:{_LOSER}){_SEAT}(?:name)?",
    "third": f"{_WHO}(?:[3-9]|c|d)(?:name)?",
    "first_points": f"(?:{_FIRST}|{_A}|{_WINNER}){_POINTS}|{_POINTS}(?:{_FIRST}|{_A}|{_WINNER})",
    "second_points": f"(?:{_SECOND}|{_B}|{_LOSER}){_POINTS}|{_POINTS}(?:{_SECOND}|{_B}|{_LOSER})",
    "sets": r"(?:set|satz|game)\d|(?:match|super)?tiebreak",
    "result": "result|outcome|ergebnis|score|finalscore|resultat|résultat|resultado",
    "rating": "(?:current)?(?:rating|elo|mmr|glicko)",
    "name": "player|playername|name|user|username|member|team|spieler",
}


@dataclass(frozen=True, slots=True)
class Named:
    """The user's own word on the columns: each a header, or a number counted from 1."""

    date: Sequence[str] = ()
    first: Sequence[str] = ()
    second: Sequence[str] = ()
    outcome: Sequence[str] = ()


@dataclass(slots=True)
class Layout:
    """Columns by position. With no second side, it is a table of ratings."""

    header: list[str]
    header_line: int | None
    first_line: int
    date: list[int] = field(default_factory=list)
    sides: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))
    ids: dict[int, int] = field(default_factory=dict)
    """For a column of names, the column of their Discord ids."""
    first_won: bool = False
    winner: list[int] = field(default_factory=list)
    result: list[int] = field(default_factory=list)
    points: list[int] = field(default_factory=list)
    sets: list[int] = field(default_factory=list)
    rating: int | None = None


class UnknownColumns(LadderError):
    def __init__(self, why: str, columns: list[str]) -> None:
        listing = "\n".join(f"{number}. {text}" for number, text in enumerate(columns[:40], 1))
        super().__init__(f"{why} These are the columns:\n{listing}")
        self.why, self.columns = why, columns


def _plain(header: str) -> str:
    return re.sub(r"[^\w%]|_", "", name_key(header))  # "Score %" is not a score.


def find_layout(table: Table, named: Named) -> Layout:
    rows = head(table)
    if not rows:
        raise LadderError(f"The file is empty.{table.caveat}")
    if any(astuple(named)):
        return _as_named(rows, named)
    for line, cells in rows[:30]:
        if layout := _recognised(line, cells):
            return layout
    raise UnknownColumns(
        f"I can't tell which columns hold the players and the result.{table.caveat}", sample(rows)
    )


def _recognised(line: int, header: list[str]) -> Layout | None:
    plain = [_plain(cell) for cell in header]
    layout = Layout(header, line, line + 1)
    roles: dict[str, list[int]] = {role: [] for role in _ROLES}
    for column, text in enumerate(plain):
        if (stem := re.sub("(?:discord|user)?id$", "", text)) != text:
            owners = {stem, f"{stem}name"} if stem else {"player", "playername", "name", "username"}
            if owner := [c for c, other in enumerate(plain) if other in owners]:
                layout.ids[owner[0]] = column
                continue
        role = next((r for r, pattern in _ROLES.items() if re.fullmatch(pattern, stem)), None)
        if role and (stem == text or role in ("first", "second", "winner", "loser")):
            roles[role].append(column)
    used = [plain[column] for columns in roles.values() for column in columns]
    if roles["third"] or len(set(used)) < len(used):
        return None

    layout.date = (roles["date"] or roles["stamp"])[:1] + roles["time"][:1]
    layout.result = roles["result"]
    layout.sets = sorted(roles["sets"], key=lambda c: (plain[c].endswith("break"), plain[c]))
    if len(roles["first_points"]) == len(roles["second_points"]) == 1:
        layout.points = roles["first_points"] + roles["second_points"]
    first = roles["first"]
    if all(plain[column] in ("partner", "teammate") for column in first):
        first = roles["name"][:1] + first
    if first and roles["second"]:
        if any(re.search(f"{_WINNER}|{_LOSER}", plain[column]) for column in layout.points):
            layout.points = []  # They are the winner's and the loser's, not these sides'.
        layout.sides, layout.winner = (first, roles["second"]), roles["winner"]
        return layout if layout.winner or layout.result or layout.points or layout.sets else None
    if roles["winner"] and roles["loser"]:
        layout.sides, layout.first_won = (roles["winner"], roles["loser"]), True
        return layout
    if roles["name"] and len(roles["rating"]) == 1 and not (layout.result or layout.date):
        layout.sides, layout.rating = (roles["name"][:1], []), roles["rating"][0]
        return layout
    return None


def _body(rows: list[Row]) -> list[Row]:
    """Without the title rows, which have fewer cells than the rest."""
    filled = [sum(map(bool, cells)) for _, cells in rows]
    enough = min(3, Counter(filled).most_common(1)[0][0])
    return rows[next(index for index, count in enumerate(filled) if count >= enough) :]


def sample(rows: list[Row]) -> list[str]:
    """Each column's first few cells."""
    top = [cells for _, cells in _body(rows)[:3]]
    return [
        ", ".join(cells[column][:24] for cells in top if column < len(cells) and cells[column])
        for column in range(max(map(len, top)))
    ]


def _as_named(rows: list[Row], named: Named) -> Layout:
    (line, top), *rest = _body(rows)
    headers = [_plain(cell) for cell in top]

    def positions(names: Sequence[str]) -> list[int]:
        for name in names:
            if headers.count(_plain(name)) != 1 and not (
                name.isdecimal() and 0 < int(name) <= len(top)
            ):
                raise UnknownColumns(f"There is no single column “{name[:40]}”.", sample(rows))
        return [int(n) - 1 if n.isdecimal() else headers.index(_plain(n)) for n in names]

    date, first, second, outcome = map(
        positions, (named.date, named.first, named.second, named.outcome)
    )
    chosen = [*date, *first, *second, *outcome]
    if (
        not first
        or not (second or len(first) == len(outcome) == 1)
        or len(set(chosen)) < len(chosen)
    ):
        raise UnknownColumns("Name the columns of both sides, each column once.", sample(rows))

    # The top row is a header unless it has a date or a number, or a player who turns up again.
    later = {name_key(cells[c]) for _, cells in rest for c in first + second if c < len(cells)}
    is_data = any(re.match(r"[.½]?\d|½", top[c]) for c in date + outcome) or any(
        top[c] and name_key(top[c]) in later for c in first + second
    )
    layout = Layout([] if is_data else top, None if is_data else line, line + (not is_data))
    layout.date, layout.sides = date, (first, second)
    values = [cells[c] for _, cells in rest or [(line, top)] for c in outcome if c < len(cells)]
    if not second:
        layout.rating = outcome[0]
    elif len(outcome) < 2:
        layout.first_won, layout.result = not outcome, outcome
    elif any(re.search(r"\d\s*[-–:]\s*\d", value) for value in values):
        layout.sets = outcome
    elif len(outcome) == 2:
        layout.points = outcome
    else:
        raise UnknownColumns(
            "The outcome is one column, two scores, or one for each set.", sample(rows)
        )
    return layout
