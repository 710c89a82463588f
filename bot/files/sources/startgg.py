"""Sets from start.gg's GraphQL API, with whichever fields the query asked for."""

import re
from typing import Any

from bot.errors import LadderError
from bot.files.sources.brackets import Pairing, agreeing, at, list_at, text_at, unsponsored
from bot.words import _

_COMPLETED = "3", "COMPLETED"
_POINTS = r"(-?\d{1,6}|W|L|DQ)"
_DISPLAYED = re.compile(rf"(.+?) {_POINTS} - (.+) {_POINTS}")
_QUERY = "completedAt displayScore winnerId slots { entrant { id name participants { gamerTag } } }"


def is_set(key: str, found: dict[str, Any]) -> bool:
    if "slots" in found:
        slots = list_at(found, "slots")
        return any(isinstance(slot, dict) and {"entrant", "standing"} & {*slot} for slot in slots)
    return "displayScore" in found and key in ("nodes", "set")


def pairing(found: dict[str, Any]) -> Pairing:
    slots = list_at(found, "slots") or [None, None]
    if len(slots) > 2:
        raise LadderError(_("A start.gg set has more than two entrants, which I can't read."))
    slots = [*slots, None][:2]
    entrants = [at(slot, "entrant") or at(slot, "standing", "entrant") for slot in slots]
    _check_query(found, slots)
    names, points = [*map(_team, entrants)], [_points(slot) for slot in slots]
    display = text_at(found, "displayScore")
    if shown := _displayed(display, [text_at(entrant, "name") for entrant in entrants]):
        names = [name or _named(written) for name, (written, _p) in zip(names, shown, strict=True)]
        points = points if all(points) else [score for _name, score in shown]

    date = text_at(found, "completedAt") or text_at(found, "startedAt") or text_at(found, "startAt")
    who = date, names[0], names[1]
    result = _result(text_at(found, "winnerId"), slots, entrants, points)
    if display == "DQ" or {"-1", "DQ"} & {*points}:
        return Pairing(*who, status="dq")
    if display.casefold() == "bye" or any(
        at(slot, "prereqType") == "bye" or at(slot, "seed", "isBye") for slot in slots
    ):
        return Pairing(*who, status="bye")
    if not _is_over(found, result):
        return Pairing(*who, status="unplayed")
    if names.count("") == 1:
        return Pairing(*who, status="bye")
    sets = [(float(points[0]), float(points[1]))] if all(map(str.isdecimal, points)) else []
    return Pairing(*who, result, agreeing(sets, result))


def _check_query(found: dict[str, Any], slots: list[Any]) -> None:
    asked = {*found}.union(*(slot for slot in slots if isinstance(slot, dict)))
    if not (
        {"entrant", "displayScore"} & asked and {"winnerId", "standing", "displayScore"} & asked
    ):
        raise LadderError(
            _(
                "These start.gg sets don't say who played and who won. Ask for these fields:"
                " {fields}",
                fields=_QUERY,
            )
        )


def _team(entrant: object) -> str:
    tags = [
        text_at(member, "gamerTag") or text_at(member, "player", "gamerTag")
        for member in list_at(entrant, "participants")
    ]
    return " + ".join(tags) if tags and all(tags) else _named(text_at(entrant, "name"))


def _named(name: str) -> str:
    """A pair with no name of its own is listed as `Ann / Ben`."""
    return " + ".join(map(unsponsored, name.split(" / ")))


def _points(slot: object) -> str:
    return text_at(slot, "standing", "stats", "score", "value")[:7]


def _displayed(display: str, names: list[str]) -> list[tuple[str, str]]:
    """Each slot's name and points, from `Ann 3 - Ben 1`."""
    if not all(names):
        found = _DISPLAYED.fullmatch(display) if len(display) < 500 else None
        return [(found[1], found[2]), (found[3], found[4])] if found else []
    for order in 1, -1:
        first, second = names[::order]
        scores = display.removeprefix(f"{first} ").split(f" - {second} ")
        if len(scores) == 2 and all(re.fullmatch(_POINTS, score) for score in scores):
            return [(first, scores[0]), (second, scores[1])][::order]
    return []


def _result(winner: str, slots: list[Any], entrants: list[Any], points: list[str]) -> str:
    ids = [text_at(entrant, "id") for entrant in entrants]
    places = [text_at(slot, "standing", "placement") for slot in slots]
    for marks, winning in (ids, winner), (places, "1"), (points, "W"):
        if winning and marks.count(winning) == 1:
            return "1" if marks[0] == winning else "0"
    if not all(map(str.isdecimal, points)):
        return ""
    lead = int(points[0]) - int(points[1])
    if lead == 0:
        return "" if winner else "0.5"
    return "1" if lead > 0 else "0"


def _is_over(found: dict[str, Any], result: str) -> bool:
    """A set in progress has a score too."""
    if "state" in found:
        return text_at(found, "state") in _COMPLETED
    if text_at(found, "winnerId") or text_at(found, "completedAt"):
        return True
    return result in ("0", "1") and not {"winnerId", "completedAt"} & {*found}
