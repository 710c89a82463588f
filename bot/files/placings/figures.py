"""A place or some points, as a cell gives them."""

import re
from functools import lru_cache
from math import inf

from bot.errors import LadderError
from bot.files.choices import ask
from bot.files.headers import mostly
from bot.files.outcomes import number
from bot.files.vocabulary import SEAT_LABELS, ending_in, means, word
from bot.words import _

UNFINISHED = inf
"""The place of a side that didn't finish."""

_PLACE = re.compile(r"(?:[=#p]|t-?)?(\d{1,9})(?:[.,]0+|st|nd|rd|th|er|e|o|\.|位)?(?:place|=)?")
_SPELLED = {
    text: place
    for texts in (SEAT_LABELS["ordinals"], "🥇🥈🥉")
    for place, text in enumerate(texts, 1)
}
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
_AS_EXPORTED = re.compile(r"-?\d{1,12}(\.\d+)?(e[+-]\d\d?)?")


@lru_cache(4096)
def is_absent(text: str) -> bool:
    return means(text, "absent")


@lru_cache(4096)
def is_unfinished(text: str) -> bool:
    ending = ending_in(text) in ("retired", "dq", "walkover") and not re.search(r"\d", text)
    return (ending or means(text, "unfinished")) and not is_absent(text)


@lru_cache(4096)
def place_in(text: str) -> float | None:
    if found := _PLACE.fullmatch(word(text)):
        return float(found[1])
    if place := _SPELLED.get(word(text).removesuffix("place")):
        return float(place)
    return UNFINISHED if is_unfinished(text) else number(text)


def read_place(text: str, answers: dict[str, str]) -> float | None:
    """None if they didn't play."""
    if means(text, "no_result"):
        return UNFINISHED
    if (place := place_in(text)) is None or place < 0:
        raise LadderError(_("“{text}” is not a place. Write a number, or DNF.", text=text[:40]))
    if place:
        return place
    options = {"absent": _("Didn't play"), "last": _("Didn't finish"), "first": _("Came first")}
    answer = ask(answers, _("What does a place of 0 mean?"), "zero", options)
    return {"absent": None, "last": UNFINISHED, "first": 0}[answer]


def read_points(text: str, answers: dict[str, str], *, exported: bool) -> float | None:
    """None if there are none."""
    if exported and _AS_EXPORTED.fullmatch(text):
        return float(text)
    if grouped := _GROUPED.fullmatch(bare := word(text).replace("−", "-")):
        question = _("Is “{text}” in the thousands, or has it three decimals?", text=bare)
        options = {"thousands": _("Thousands"), "decimals": _("Decimals")}
        key = "comma" if grouped[1] == "," else "point"
        if grouped[2] or ask(answers, question, key, options) == "thousands":
            return float(bare.replace(grouped[1], ""))
        return float(bare.replace(",", "."))
    if (points := number(bare)) is not None:
        return points
    if means(text, "no_result") or is_unfinished(text):
        return None
    raise LadderError(_("“{text}” is not a number of points, or DNF.", text=text[:40]))


def hold_figures(cells: list[str]) -> bool:
    """Whether these are places or points, rather than names."""
    cells = [cell for cell in cells if not (is_absent(cell) or means(cell, "no_result"))]
    figures = [place_in(c) is not None or bool(_GROUPED.fullmatch(word(c))) for c in cells]
    return not cells or mostly(figures)


def hold_names(cells: list[str]) -> bool:
    return mostly([any(map(str.isalpha, cell)) or len(cell) > 16 for cell in cells]) and not mostly(
        [is_unfinished(cell) or bool(re.fullmatch(r"\d+\D{1,2}", cell)) for cell in cells]
    )
