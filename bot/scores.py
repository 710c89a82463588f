"""Scores as people write them: `3-1`, `3x1`, `2½:1½`, or sets: `6-4 6-7(5-7) [10-8]`, `2-1 ret.`"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.words import Message, _

MAX_SCORE = 60

_NUMBER = r"\d{1,9}(?:\.\d{1,3})?|\.5"
_TO = r"\s*[-–—−:xX×]\s*"
_SET = re.compile(
    rf"(?P<bracket>\[\s*)?(?P<ours>{_NUMBER}){_TO}(?P<theirs>{_NUMBER})(?(bracket)\s*\])"
    rf"(?:\s*\(\s*(?P<points>\d{{1,3}})(?:{_TO}(?P<against>\d{{1,3}}))?\s*\))?(?:[\s,;/]+|$)"
)
_RETIRED = re.compile(r"[\s,;]*\(?(?:retired|ret'?d?)\.?\)?$", re.IGNORECASE)


class Set(NamedTuple):
    ours: float
    theirs: float
    tie_break: tuple[int, int] | None = None
    bracketed: bool = False
    """A tie-break played in place of a last set."""

    def __str__(self) -> str:
        # With an en dash, no spreadsheet takes it for a date.
        text = f"{self.ours:.12g}–{self.theirs:.12g}"
        if self.bracketed:
            return f"[{text}]"
        return f"{text}({self.tie_break[0]}–{self.tie_break[1]})" if self.tie_break else text


class Score(NamedTuple):
    sets: tuple[Set, ...]
    retired: bool = False

    def __str__(self) -> str:
        sets = ", ".join(map(str, self.sets))
        return f"{sets} ret.".strip() if self.retired else sets

    @property
    def result(self) -> float:
        """The first side's, by the sets won. Whoever retired may have been ahead."""
        won = sum(one.ours > one.theirs for one in self.sets)
        lost = sum(one.ours < one.theirs for one in self.sets)
        return 0.5 if won == lost else float(won > lost)

    def fits(self, result: float) -> bool:
        return result != 0.5 if self.retired else result == self.result

    def flipped(self) -> Score:
        sets = (
            Set(s.theirs, s.ours, s.tie_break and s.tie_break[::-1], s.bracketed) for s in self.sets
        )
        return Score(tuple(sets), self.retired)


def parse_score(typed: str) -> Score | None:
    text, retired = _RETIRED.subn("", typed.strip().replace("1/2", "½").replace("½", ".5"))
    if not 0 < len(typed.strip()) <= MAX_SCORE or _SET.sub("", text):
        return None
    return Score(tuple(map(_set, _SET.finditer(text))), bool(retired))


def _set(found: re.Match[str]) -> Set:
    ours, theirs, tie_break = float(found["ours"]), float(found["theirs"]), None
    if found["against"]:
        # People write a tie-break from either side, but whoever won it won the set.
        low, high = sorted([int(found["points"]), int(found["against"])])
        tie_break = (high, low) if ours > theirs else (low, high)
    return Set(ours, theirs, tie_break, bool(found["bracket"]))


def same_score(one: str, other: str) -> bool:
    """Of two stored scores. One may give tie-breaks or a retirement that the other leaves out."""
    details = r"\(.*?\)|[\[\]]| ?ret\."
    return re.sub(details, "", one) == re.sub(details, "", other)


def seen_from(side: int, score: str | None) -> str | None:
    """A stored score is the first side's; the second side's is its mirror."""
    if side == 0 or score is None:
        return score
    return re.sub(r"([\d.]+)–([\d.]+)", r"\2–\1", score)


def in_words(sides: Sequence[object], result: float, score: str | None) -> Message:
    """Who beat whom, with the winner's score first."""
    if result == 0:
        return in_words(sides[::-1], 1, seen_from(1, score))
    one, other = sides
    if result == 0.5 and score:
        return _("{one} drew with {other} {score}", one=one, other=other, score=score)
    if result == 0.5:
        return _("{one} drew with {other}", one=one, other=other)
    if score:
        return _("{winner} beat {loser} {score}", winner=one, loser=other, score=score)
    return _("{winner} beat {loser}", winner=one, loser=other)
