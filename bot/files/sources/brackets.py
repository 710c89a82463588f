"""What the bracket sites have in common, and the rows that their matches become."""

import re
from dataclasses import astuple, dataclass
from typing import Any, Literal

from bot.files.sources.rows import Opened, Packed, as_text

HEADER = "date", "player_a", "player_b", "result", "score", "status"

_BETWEEN_PARTNERS = re.compile(r"( [/&+] )")
_SPONSORS = re.compile(r"^.+\| *(?=[^|\s])")

type Status = Literal["", "bye", "walkover", "dq", "unplayed"]


@dataclass(frozen=True, slots=True)
class Pairing:
    date: str
    player_a: str
    player_b: str
    result: str = ""
    score: str = ""
    status: Status = ""


def opened(pairings: list[Pairing]) -> Opened:
    packed = Packed()
    packed.add(0, [*HEADER])
    for number, pairing in enumerate(pairings, start=1):
        packed.add(number, [*astuple(pairing)])
    return Opened(packed.__iter__, packed.count)


def at(value: object, *keys: str) -> Any:
    """What the keys lead to, or None: any field may be null, or not have been asked for."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: object, *keys: str) -> str:
    found = at(value, *keys)
    return "" if isinstance(found, dict | list) else as_text(found).strip()


def list_at(value: object, *keys: str) -> list[Any]:
    return found if isinstance(found := at(value, *keys), list) else []


def unsponsored(name: str) -> str:
    """`TSM | Ann` is Ann, whose sponsor will change."""
    parts = _BETWEEN_PARTNERS.split(name)
    return "".join(_SPONSORS.sub("", part) for part in parts)


def agreeing(sets: list[tuple[float, float]], result: str) -> str:
    """The score, unless it is a placeholder that disagrees with the recorded winner, like 0-0."""
    lead = sum((ours > theirs) - (ours < theirs) for ours, theirs in sets)
    by_score = "0.5" if lead == 0 else "1" if lead > 0 else "0"
    return " ".join(f"{ours:g}-{theirs:g}" for ours, theirs in sets) if by_score == result else ""
