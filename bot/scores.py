"""Scores as people write them: `3-1`, `2½:1½`, `6/4 6/7(5) [10-8]`, `2-1 ret.`, `1-1 (3-4 pens)`"""

import re
from collections.abc import Sequence
from typing import NamedTuple

MAX_SCORE = 60

_NUMBER = r"\d{1,9}(?:\.\d{1,3})?|\.5"
_TO = r"(?:\s*[-–—−:xX×]\s*|\s+(?:[aà]|zu)\s+)"
_PAIR = rf"\d{{1,3}}{_TO}\d{{1,3}}"
_SET = re.compile(
    rf"(?P<bracket>\[\s*)?(?P<ours>{_NUMBER}){_TO}(?P<theirs>{_NUMBER})(?(bracket)\s*\])"
    rf"(?:\s*\(\s*(?P<points>\d{{1,3}})(?:{_TO}(?P<against>\d{{1,3}}))?\s*\))?(?:[\s,;/]+|$)"
)
_RETIRED = re.compile(r"[\s,;]*\(?(?:retired|ret'?d?)\.?\)?$", re.IGNORECASE)
_EXTRA_TIME = re.compile(
    r"[\s,;]*\(?(?:a\.?e\.?t|n\.? ?v|o\.?t|d\.?t\.?s|a\.?p)\.?\)?$", re.IGNORECASE
)
_PENALTIES = r"(?:(?:on )?pen(?:s|alties)?|pso|p|[in]\.? ?e|t\.?a\.?b|p[eê]n(?:alt[ie]s|ales)?)\.?"
_SHOOT_OUT = re.compile(
    rf"[\s,;]*[\s(](?:({_PAIR})\s*{_PENALTIES}|{_PENALTIES}:?\s*({_PAIR}))\)?$", re.IGNORECASE
)
_GAMES = re.compile(rf"\s*\(\s*({_PAIR}(?:[\s,;/]+{_PAIR})+)\s*\)$")


class Set(NamedTuple):
    ours: float
    theirs: float
    tie_break: tuple[int, ...] = ()
    """Both sides' points, or only the loser's."""
    bracketed: bool = False
    """A tie-break played in place of a last set."""

    def __str__(self) -> str:
        # With an en dash, no spreadsheet takes it for a date.
        text = f"{self.ours:.12g}–{self.theirs:.12g}"
        if self.bracketed:
            return f"[{text}]"
        return f"{text}({'–'.join(map(str, self.tie_break))})" if self.tie_break else text

    def flipped(self) -> Set:
        return Set(self.theirs, self.ours, self.tie_break[::-1], self.bracketed)


def _tally(sets: Sequence[Set]) -> Set:
    return Set(sum(s.ours > s.theirs for s in sets), sum(s.ours < s.theirs for s in sets))


class Score(NamedTuple):
    sets: tuple[Set, ...]
    retired: bool = False
    games: tuple[Set, ...] = ()
    """What a total such as 3-1 is made of."""
    extra_time: bool = False
    shoot_out: Set | None = None

    def __str__(self) -> str:
        parts = [
            ", ".join(map(str, self.sets)),
            f"({', '.join(map(str, self.games))})" if self.games else "",
            "aet" if self.extra_time else "",
            f"({self.shoot_out} pens)" if self.shoot_out else "",
            "ret." if self.retired else "",
        ]
        return " ".join(filter(None, parts))

    @property
    def result(self) -> float:
        """The first side's, by a shoot-out or the sets won. Whoever retired may have been ahead."""
        decider = self.shoot_out or _tally(self.sets)
        return 0.5 if decider.ours == decider.theirs else float(decider.ours > decider.theirs)

    def fits(self, result: float) -> bool:
        return result != 0.5 if self.retired else result == self.result

    def flipped(self) -> Score:
        return self._replace(
            sets=tuple(map(Set.flipped, self.sets)),
            games=tuple(map(Set.flipped, self.games)),
            shoot_out=self.shoot_out.flipped() if self.shoot_out else None,
        )


def parse_score(typed: str) -> Score | None:
    if not 0 < len(typed.strip()) <= MAX_SCORE:
        return None
    text, retired = _RETIRED.subn("", _without_fractions(typed.strip()))
    text, shoot_outs = _take(_SHOOT_OUT, text)
    text, extra_time = _EXTRA_TIME.subn("", text)
    text, games = _take(_GAMES, text)
    sets = _sets(text)
    if _SET.sub("", text) or ((shoot_outs or extra_time or games) and len(sets) != 1):
        return None
    if any(one.ours == one.theirs or sets[0].ours != sets[0].theirs for one in shoot_outs):
        return None  # A shoot-out follows a level score, and has a winner.
    if games and sets[0] != _tally(games) == sets[0].flipped():
        games = tuple(map(Set.flipped, games))  # They were written from the other side.
    return Score(sets, bool(retired), games, bool(extra_time), next(iter(shoot_outs), None))


def _without_fractions(text: str) -> str:
    """A slash stands between the sides where nothing else does, unless all it makes is halves."""
    if re.search(rf"[\d½]{_TO}[\d½.]", re.sub(r"\(.*?\)|\[.*?\]", "", text)):
        text = text.replace("1/2", "½")
    elif set(re.findall(r"\d+/\d+", text)) != {"1/2"}:
        text = text.replace("/", "-")
    return text.replace("½", ".5")


def _take(ending: re.Pattern[str], text: str) -> tuple[str, tuple[Set, ...]]:
    """The text without an ending, and the scores in that ending."""
    if found := ending.search(text):
        return text[: found.start()], _sets(next(filter(None, found.groups())))
    return text, ()


def _sets(text: str) -> tuple[Set, ...]:
    return tuple(map(_set, _SET.finditer(text)))


def _set(found: re.Match[str]) -> Set:
    ours, theirs = float(found["ours"]), float(found["theirs"])
    tie_break = [int(points) for points in found.group("points", "against") if points]
    if ours != theirs:
        # People write a tie-break from either side, but whoever won it won the set.
        tie_break.sort(reverse=ours > theirs)
    return Set(ours, theirs, tuple(tie_break), bool(found["bracket"]))


def same_score(one: str, other: str) -> bool:
    """Of two stored scores. One may give details, such as tie-breaks, that the other leaves out."""
    details = r" ?\(.*?\)|[\[\]]| ?ret\.| aet"
    shoot_outs = set(re.findall(r"\(\S+ pens\)", f"{one} {other}"))
    return len(shoot_outs) < 2 and re.sub(details, "", one) == re.sub(details, "", other)


def totals(score: str) -> tuple[float, float] | None:
    """Each side's goals, points or games in a stored score, if it was played to its end.

    A tie-break in place of a set is one game, and a shoot-out leaves the score level.
    """
    sets = re.findall(r"(\[?)([\d.]+)–([\d.]+)", re.sub(r"\(.*?\)", "", score))
    if not sets or score.endswith("ret."):
        return None
    ours = theirs = 0.0
    for bracket, one, other in sets:
        ours += float(one) > float(other) if bracket else float(one)
        theirs += float(one) < float(other) if bracket else float(other)
    return ours, theirs


def seen_from(side: int, score: str | None) -> str | None:
    """A stored score is the first side's; the second side's is its mirror."""
    if side == 0 or score is None:
        return score
    return re.sub(r"([\d.]+)–([\d.]+)", r"\2–\1", score)
