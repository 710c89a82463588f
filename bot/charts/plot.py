"""What the charts of ratings and ranks share. Sized to be read on a phone."""

from collections.abc import Iterable, Sequence
from datetime import tzinfo
from math import inf

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from bot.charts.canvas import FAINT, GRID, GROUND, INK, Canvas
from bot.charts.curve import COLOURS, Backdrop, Level
from bot.charts.dates import DAY, date_range, date_ticks
from bot.charts.fonts import clip, drawable, fonts_for, text_width
from bot.charts.labels import DistinctNames
from bot.charts.lines import Line, stroke
from bot.rating.arrays import Floats
from bot.words import Words, _, joined, render

WIDTH, HEIGHT = 760, 560
LEFT, BOTTOM, TOP = 92, 58, HEIGHT - 76
EDGE = 20
TEXT = 27
SHAPES = "osDPXp"
"""No triangles, which are wins and losses."""
TIER = "#D9BC7A"
NAME_ROOM = 164
LABEL_HEIGHT = 62


class Plot:
    """Lines between a heading and an axis, each named at its end."""

    def __init__(
        self, lines: Sequence[Line], bottom: float, top: float, *, headroom: int = 0
    ) -> None:
        self.canvas, self.lines = Canvas(WIDTH, HEIGHT), lines
        self.bottom, self.top, self.ceiling = bottom, top, TOP - headroom
        self.start = min(line.along[0] for line in lines)
        self.end = max(line.along[-1] for line in lines)
        self._names = DistinctNames(dict(enumerate(line.name for line in lines)))
        self._labels = [
            self._names.fit(index, TEXT, NAME_ROOM) if len(lines) > 1 else ""
            for index in range(len(lines))
        ]
        self._tier_names: list[tuple[float, str]] = []
        beside = [*self._labels, *(line.ending for line in lines)]
        self.right = round(WIDTH - 56 - max(text_width(text, TEXT) for text in beside))

    def x(self, along: ArrayLike) -> Floats:
        if self.start == self.end:
            return np.full(np.shape(along), self.right - 30.0)
        share: Floats = (np.asarray(along, float) - self.start) / (self.end - self.start)
        return LEFT + 10 + share * (self.right - LEFT - 10)

    def y(self, value: ArrayLike) -> Floats:
        share: Floats = (np.asarray(value, float) - self.bottom) / (self.top - self.bottom)
        return BOTTOM + share * (self.ceiling - BOTTOM)

    def heading(self, of: Words, backdrop: Backdrop, start: int, end: int, zone: tzinfo) -> None:
        dates = date_range(start, end, zone)
        taken = self.canvas.text(WIDTH - EDGE, HEIGHT - 44, dates, 24, align="right")
        room = WIDTH - 3 * EDGE - taken
        subject = self._names.names[0] if len(self.lines) == 1 else render(of)
        span = render(joined(" · ", "", backdrop.span)) if backdrop.span else ""
        title = clip(subject, 30, room - text_width(span, TEXT))
        taken = self.canvas.text(EDGE, HEIGHT - 44, title, 30, INK, fonts=fonts_for(title))
        if span:
            self.canvas.text(EDGE + taken, HEIGHT - 44, span, TEXT)

    def grid(self, ticks: Iterable[tuple[float, str]]) -> None:
        for value, label in ticks:
            if BOTTOM <= (y := round(float(self.y(value)))) <= self.ceiling:
                self.canvas.line([LEFT, self.right], [y, y], GRID, 1)
                self.canvas.text(LEFT - 10, y - 8, label, TEXT, align="right")
        self.canvas.line([LEFT, self.right], [BOTTOM, BOTTOM], FAINT, 1, alpha=0.5)

    def rating_grid(self) -> None:
        ticks = MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]).tick_values(self.bottom, self.top)
        self.grid((rating, f"{rating:.0f}") for rating in ticks)

    def axis(self, ticks: Iterable[tuple[float, str]]) -> None:
        """From the right, leaving out labels that would touch."""
        free = inf
        for along, label in sorted(ticks, reverse=True):
            x, half = round(float(self.x(along))), text_width(label, TEXT) / 2
            if x + half + 14 < free:
                self.canvas.line([x, x], [BOTTOM, BOTTOM - 7], FAINT, 1)
                self.canvas.text(x, BOTTOM - 38, label, TEXT, align="center")
                free = x - half

    def calendar(self, backdrop: Backdrop, zone: tzinfo) -> None:
        """For lines that run along times."""
        start, end = int(self.start), int(self.end)
        self.axis(date_ticks(start, end if end - start > DAY else start, zone))
        self.seasons(enumerate(backdrop.season_starts, start=2))

    def seasons(self, starts: Iterable[tuple[int, float]]) -> None:
        shown = [(n, float(self.x(at))) for n, at in starts if self.start <= at < self.end]
        limits = [*(x for _number, x in shown[1:]), WIDTH]
        for (number, x), limit in zip(shown, limits, strict=False):
            self.canvas.dashes([x, x], [BOTTOM, self.ceiling + 14], FAINT, alpha=0.6)
            for label in _("Season {number}", number=number), _("S{number}", number=number):
                if text_width(render(label), 23) + 12 < limit - x:
                    self.canvas.text(x + 7, self.ceiling + 2, label, 23)
                    break

    def tiers(self, levels: Iterable[Level], heights: Iterable[float]) -> None:
        """Each name stands on its line, on the side of those who have the role."""
        free = self.ceiling + 4.0
        for y, level in sorted(zip(self.y([*heights]), levels, strict=True), reverse=True):
            if y > BOTTOM and y + 29 < free:
                self.canvas.dashes([LEFT, self.right], [y, y], TIER, alpha=0.55)
                self._tier_names.append((y, level.name))
                free = y

    def draw_lines(self, *, shapes: bool = True) -> None:
        """The first is on top. A few of its shape tell each from the rest without colour."""
        self.canvas.clip((0, BOTTOM, WIDTH, self.ceiling))
        count = len(self.lines)
        for index, line in reversed([*enumerate(self.lines)]):
            x, y = self.x(line.along), self.y(line.values)
            width = 4.5 if len(x) * count < 150 else 3.5 if len(x) * count < 800 else 2.5
            stroke(self.canvas, x, y, line.provisional, COLOURS[index], width)
            (drawn,) = line.drawn.nonzero()
            if shapes and count > 1 and len(drawn) > 3:
                few = drawn[(len(drawn) * (np.arange(3) + (index + 0.5) / count) / 3.3).astype(int)]
                self.canvas.marks(x[few], y[few], SHAPES[index], COLOURS[index], 13)
        self.canvas.clip(None)
        self._name_the_tiers()
        self._name_the_ends()

    def _name_the_tiers(self) -> None:
        """Over the lines, which show through."""
        for y, role in self._tier_names:
            name, fonts = drawable(role, 16)
            end = LEFT + 12 + text_width(name, 24)
            box = [LEFT, end, end, LEFT], [y + 2, y + 2, y + 30, y + 30]
            self.canvas.area(*box, GROUND, alpha=0.7)
            self.canvas.text(LEFT + 6, y + 8, name, 24, TIER, fonts=fonts)

    def _name_the_ends(self) -> None:
        alone, canvas = len(self.lines) == 1, self.canvas
        ends = [
            float(self.y(line.values[line.drawn][-1])) if line.drawn.any() else BOTTOM
            for line in self.lines
        ]
        for index, y in enumerate(spread(ends, LABEL_HEIGHT, BOTTOM + 22, self.ceiling - 26)):
            line, colour, x = self.lines[index], COLOURS[index], self.right + 24
            if alone:
                canvas.text(self.right + 18, ends[0] - 10, line.ending, 30, colour)
                if line.drawn[-1]:
                    canvas.marks(self.x(line.along[-1:]), ends, "o", colour, 18)
                continue
            if line.drawn[-1]:
                end = float(self.x(line.along[-1]))
                canvas.line([end, x], [ends[index], y], colour, 1.5, alpha=0.8)
                canvas.marks([end], [ends[index]], "o", colour, 11)
            canvas.marks([x], [y], SHAPES[index], colour, 15)
            label = self._labels[index]
            canvas.text(x + 16, y + 4, label, TEXT, colour, fonts=fonts_for(label))
            canvas.text(x + 16, y - 24, line.ending, TEXT, INK)


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> Floats:
    """Heights near those wanted and in their order, a gap apart and within bounds."""
    order = np.argsort(wanted[::-1], kind="stable")  # Of equals, the first ends up on top.
    order, gaps = len(wanted) - 1 - order, gap * np.arange(len(wanted))
    packed = np.array(wanted)[order] - gaps
    up, down = np.maximum.accumulate(packed), np.minimum.accumulate(packed[::-1])[::-1]
    heights = np.empty(len(wanted))
    heights[order] = ((up + down) / 2).clip(low, high - gaps[-1]) + gaps
    return heights
