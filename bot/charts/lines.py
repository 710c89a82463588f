"""A player's line, and how much of it a chart must make room for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.charts.canvas import Canvas
from bot.charts.curve import Curve
from bot.rating.arrays import Bools, Floats

NARROWEST = 60
"""Rating points from the bottom of a chart to its top, so that a wobble is no cliff."""


class Line(NamedTuple):
    name: str
    along: Floats
    """Times, or whatever else runs from left to right."""
    values: Floats
    """NaN lifts the pen."""
    provisional: Bools
    ending: str
    """What is written beside its end."""

    @property
    def drawn(self) -> Bools:
        return ~np.isnan(self.values)

    def broken(self, before: Sequence[int]) -> Line:
        at = np.array(before, int)
        return self._replace(
            along=np.insert(self.along, at, self.along[at]),
            values=np.insert(self.values, at, np.nan),
            provisional=np.insert(self.provisional, at, True),
        )


def weekly_line(curve: Curve) -> Line:
    rating, rd = curve.latest
    ending = f"{rating:.0f}?" if rd > curve.provisional_rd else f"{rating:.0f}"
    provisional = curve.rd > curve.provisional_rd
    line = Line(curve.name, curve.times.astype(float), curve.rating, provisional, ending)
    return line.broken(curve.resets)


def padded(values: Floats) -> tuple[float, float]:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = max((high - low) / 14, (NARROWEST - (high - low)) / 2)
    return low - margin, high + margin


def what_matters(lines: Sequence[Line]) -> tuple[float, float]:
    """Room for every settled rating and every line's end. A newcomer's swings may run off."""
    everything = np.concatenate([line.values[line.drawn] for line in lines])
    if len(lines) == 1:
        return padded(everything)
    kept = []
    for line in lines:
        values, settled = line.values[line.drawn], ~line.provisional[line.drawn]
        kept += [values[settled] if settled.any() else values[len(values) // 2 :], values[-1:]]
    core = np.concatenate(kept)
    slack = max(np.ptp(core) / 5, NARROWEST)
    near = (everything >= core.min() - slack) & (everything <= core.max() + slack)
    return padded(everything[near])


def stroke(canvas: Canvas, x: Floats, y: Floats, faint: Bools, colour: str, width: float) -> None:
    """Thinner and fainter to and from each provisional point."""
    if faint.any():
        beside = np.convolve(faint, [1, 1, 1])[1:-1] > 0
        canvas.line(x, np.where(beside, y, np.nan), colour, 0.75 * width, alpha=0.58)
    canvas.line(x, np.where(faint, np.nan, y), colour, width)
    gaps = np.isnan(np.concatenate([[np.nan], y, [np.nan]]))
    if (alone := gaps[:-2] & ~gaps[1:-1] & gaps[2:]).any():
        canvas.marks(x[alone], y[alone], "o", colour, 2 * width + 2)
