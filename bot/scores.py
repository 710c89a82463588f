"""Scores as people write them: `3-1`, `2½:1½`, or sets such as `6-4, 3-6, 7-5`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.words import Message, _

MAX_SCORE = 60

_NUMBER = r"\d{1,9}(?:\.\d{1,3}|½)?|½|\.5"
_SET = re.compile(rf"({_NUMBER})\s*[-–—−:]\s*({_NUMBER})(?:\s*\(\d+\))?(?:[\s,;/]+|$)")


class Score(NamedTuple):
    sets: tuple[tuple[float, float], ...]

    def __str__(self) -> str:
        # With an en dash, no spreadsheet takes it for a date.
        return ", ".join(f"{ours:.12g}–{theirs:.12g}" for ours, theirs in self.sets)

    @property
    def result(self) -> float:
        """The first side's: whoever won more sets won the match."""
        lead = sum((ours > theirs) - (ours < theirs) for ours, theirs in self.sets)
        return 0.5 if lead == 0 else float(lead > 0)

    def flipped(self) -> Score:
        return Score(tuple((theirs, ours) for ours, theirs in self.sets))


def parse_score(text: str) -> Score | None:
    text = text.strip().replace("1/2", "½")
    if not 0 < len(text) <= MAX_SCORE or _SET.sub("", text):
        return None
    pairs = _SET.findall(text.replace("½", ".5"))
    return Score(tuple((float(ours), float(theirs)) for ours, theirs in pairs)) if pairs else None


def seen_from(side: int, score: str | None) -> str | None:
    """A stored score is the first side's; the second side's is its mirror."""
    if side == 0 or score is None:
        return score
    return ", ".join("–".join(part.split("–")[::-1]) for part in score.split(", "))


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
