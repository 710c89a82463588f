"""Points as people type them into a table's form."""

import re
from collections.abc import Sequence

from bot.errors import LadderError
from bot.records.matches import Points
from bot.words import _, as_in_english, plain_number, render, spoken

_PLAIN = re.compile(r"[+-]?(?:\d{1,9}(?:\.\d{1,3})?|\.\d{1,3})")
_UNFINISHED = {"", "-", "dnf", "dq", "dsq"}


def number(name: str, typed: str) -> float | None:
    """None for someone who didn't finish."""
    text = re.sub("[−–—]", "-", typed.strip())
    if text.casefold() in _UNFINISHED:
        return None
    if not _PLAIN.fullmatch(text := plain_number(text)):
        raise LadderError(
            _(
                "“{typed}” is not a number of points for {name}. Write it like 42 or -3.5, or"
                " leave it empty if they didn't finish.",
                typed=typed.strip()[:30],
                name=name,
            )
        )
    return float(text) + 0  # Minus zero is zero.


def numbers(names: Sequence[str], cells: Sequence[str]) -> Points:
    """`25.000` and `1,500` are read one way, unless the other points suggest the other."""
    given = tuple(map(number, names, cells, strict=True))
    typed = [as_in_english(cell.strip()) for cell in cells]
    has_hundreds = any(
        abs(n or 0) >= 100 and "." not in c for n, c in zip(given, typed, strict=True)
    )
    has_decimal_commas = any(re.fullmatch(r"\D?\d+,\d{1,2}", cell) for cell in typed)
    # Mexico writes thousands as Spain writes fractions, but a fraction would drop a last 0.
    either_way = spoken().code == "es"
    has_whole_numbers = any(cell.lstrip("+-").isdigit() for cell in typed)
    for name, cell in zip(names, typed, strict=True):
        mark = re.fullmatch(r"\D?[1-9]\d{0,2}([.,])\d{3}", cell)
        may_be_thousands = has_hundreds or (either_way and (has_whole_numbers or cell[-1:] == "0"))
        if mark and (may_be_thousands if mark[1] == "." else has_decimal_commas):
            raise LadderError(
                _(
                    "{name}'s “{typed}” could be thousands or a fraction. Write thousands without"
                    " a point or a comma.",
                    name=name,
                    typed=as_in_english(cell),
                )
            )
    return given


def sheet(names: Sequence[str], points: Points | None) -> str:
    """A line for each side, to be filled in."""
    return "\n".join(
        f"{name}: {written(points[side]) if points else ''}" for side, name in enumerate(names)
    )


def written(points: float | None) -> str:
    return "" if points is None else render(points, spec=".12g")


def cells(names: Sequence[str], filled_in: str) -> list[str]:
    """What a sheet gives each side. Its lines go by name, so they may be in any order."""
    found: dict[str, str] = {}
    for line in filter(str.strip, filled_in.splitlines()):
        name, _colon, cell = line.rpartition(":")
        if (name := name.strip()) not in names or name in found:
            raise LadderError(
                _(
                    "I can't tell whose line “{line}” is. Keep each name and its colon, once, and"
                    " type the points after it.",
                    line=line.strip()[:60],
                )
            )
        found[name] = cell
    if lost := [name for name in names if name not in found]:
        raise LadderError(_("The line for {name} is missing.", name=lost[0]))
    return [found[name] for name in names]
