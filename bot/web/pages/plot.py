"""Laying out a chart for SVG, in percentages, so it fits any width with its text unscaled."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Floats, Ints
from bot.words import Words

GRID_STEPS = 10, 20, 25, 50, 100, 200, 250, 500, 1000
MOST_GRID_LINES = 5
MOST_CORNERS = 80


class Line(NamedTuple):
    x: Floats
    rating: Floats
    """NaN breaks the line."""
    rd: Floats


class Point(NamedTuple):
    x: float
    rating: float
    title: Words
    link: str
    kind: str
    """Its class in the stylesheet."""


class Plot:
    def __init__(self, lines: Sequence[Line], points: Sequence[Point], *, with_band: bool) -> None:
        self.points = points
        self._start = min(float(line.x[0]) for line in lines)
        self._span = max(float(line.x[-1]) for line in lines) - self._start
        banded = [_where_settled(lines[0])] if with_band else []
        edges = (line.rating + side * line.rd for line in banded for side in (-2, 2))
        ratings = np.concatenate([*(line.rating for line in lines), *edges])
        low, high = float(np.nanmin(ratings)) - 20, float(np.nanmax(ratings)) + 20
        self._low, self._high = low, high
        step = next((s for s in GRID_STEPS if high - low <= s * MOST_GRID_LINES), GRID_STEPS[-1])
        self.grid = range(ceil(low / step) * step, floor(high / step) * step + 1, step)
        stretches = [self._stretches(line) for line in lines]
        self.lines = ["".join(f"M{_corners(x, y)}h0" for x, y, _ in own) for own in stretches]
        self.band = "".join(
            f"M{_corners(x, y - 2 * rd)} {_corners(x[::-1], (y + 2 * rd)[::-1])}Z"
            for line in banded
            for x, y, rd in self._stretches(line)
        )
        self.seasons: list[tuple[float, int]] = []
        """Where each begins, and its number."""
        self.ends: tuple[str, str] = "", ""

    def across(self, x: float) -> str:
        return f"{100 * (x - self._start) / self._span if self._span else 50:.1f}%"

    def down(self, rating: float) -> str:
        return f"{100 * (self._high - rating) / (self._high - self._low):.1f}%"

    def _stretches(self, line: Line) -> list[tuple[Floats, Floats, Floats]]:
        """In thousandths of the width and height."""
        scale = 1000 / (self._high - self._low)
        x = (
            1000 * (line.x - self._start) / self._span
            if self._span
            else np.full(len(line.x), 500.0)
        )
        y = (self._high - line.rating) * scale
        (rated,) = np.isfinite(y).nonzero()
        unbroken = np.split(rated, (np.diff(rated) > 1).nonzero()[0] + 1)
        marked = line.x.searchsorted([point.x for point in self.points])
        kept = (_turning(run, y, marked) for run in unbroken if len(run))
        return [(x[run], y[run], line.rd[run] * scale) for run in kept]


def _where_settled(line: Line) -> Line:
    """A newcomer's wide band is left out, or it would squeeze the line into a strip."""
    usual = np.median(line.rd[np.isfinite(line.rating)])
    return line._replace(rating=np.where(line.rd <= 1.5 * usual, line.rating, np.nan))


def _turning(run: Ints, y: Floats, marked: Ints) -> Ints:
    """Of a long line: the ends, the marked points, and each short stretch's high and low."""
    width = len(y) // MOST_CORNERS
    if width < 3 or len(run) < width:
        return run
    starts = np.arange(0, len(run) - width + 1, width)
    groups = y[run[: len(starts) * width]].reshape(-1, width)
    turns = [0], starts + groups.argmin(1), starts + groups.argmax(1), [len(run) - 1]
    return np.union1d(run[np.concatenate(turns)], np.intersect1d(marked, run))


def _corners(x: Floats, y: Floats) -> str:
    return " ".join(map(str, np.column_stack([x, y]).round().astype(int).ravel().tolist()))
