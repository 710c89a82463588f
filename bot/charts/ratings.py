"""The rating chart: each player's line with its ±2 RD band. Sized to be read on a phone."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from itertools import pairwise
from math import ceil

import numpy as np
from babel.dates import format_date
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from bot.charts.canvas import FAINT, GRID, INK, Canvas
from bot.charts.curve import COLOURS, Curve
from bot.charts.fonts import drawable
from bot.rating.arrays import Floats, runs
from bot.words import _, render, spoken

WIDTH, HEIGHT = 760, 560
LEFT, RIGHT, BOTTOM = 88, WIDTH - 88, 58
SHAPES = "osD^v"
TEXT = 24
LEGEND_ROW = 38
DAY = 86400


class _Frame:
    """Where times and ratings fall in the picture."""

    def __init__(self, curves: Sequence[Curve], top: int) -> None:
        self.top = top
        self.start = min(int(curve.times[0]) for curve in curves)
        self.end = max(int(curve.times[-1]) for curve in curves)
        if self.end - self.start < 6 * DAY:
            self.start, self.end = self.start - 3 * DAY, self.end + 3 * DAY
        # A newcomer's vast first band may run off the edge; today's is always whole.
        reach = [np.minimum(2 * c.rd, max(2 * c.latest[1], 220)) for c in curves]
        low = min(np.nanmin(c.rating - r) for c, r in zip(curves, reach, strict=True))
        high = max(np.nanmax(c.rating + r) for c, r in zip(curves, reach, strict=True))
        self.low, self.high = float(low - (high - low) / 25), float(high + (high - low) / 25)

    def x(self, time: ArrayLike) -> Floats:
        share: Floats = (np.asarray(time, float) - self.start) / (self.end - self.start)
        return LEFT + 12 + share * (RIGHT - LEFT - 24)

    def y(self, rating: ArrayLike) -> Floats:
        share: Floats = (np.asarray(rating, float) - self.low) / (self.high - self.low)
        return BOTTOM + share * (self.top - BOTTOM)


def draw_ratings(curves: Sequence[Curve], zone: tzinfo) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT)
    frame = _Frame(curves, top=_legend(canvas, curves))
    _axes(canvas, frame, zone)
    canvas.clip((LEFT, BOTTOM, RIGHT, frame.top))
    for curve, colour in zip(curves, COLOURS, strict=False):
        _band(canvas, frame, curve, colour, alpha={1: 0.22, 2: 0.16}.get(len(curves), 0.08))
    canvas.clip(None)
    for curve, colour, shape in reversed([*zip(curves, COLOURS, SHAPES, strict=False)]):
        x, y = frame.x(curve.times), frame.y(curve.rating)
        canvas.line(x, y, colour, 4 if len(x) < 200 else 2.5)
        (played,) = curve.played.nonzero()
        marked = played if len(x) <= 60 else played[:: max(1, len(played) // 8)]
        if len(marked) and (len(x) <= 60 or len(curves) > 1):
            canvas.marks(x[marked], y[marked], shape, colour, 12)
        canvas.marks(x[curve.rated[-1:]], y[curve.rated[-1:]], shape, colour, 17)
    _latest_values(canvas, frame, curves)
    if len(curves) == 1:
        _best_close(canvas, frame, curves[0])
    return canvas.png()


def _legend(canvas: Canvas, curves: Sequence[Curve]) -> int:
    """Returns the height below which the plot may go."""
    across = 3 if len(curves) == 5 else min(len(curves), 2)
    pitch, y = (WIDTH - 48) / across, 0
    for index, curve in enumerate(curves):
        x, y = 40 + pitch * (index % across), HEIGHT - 46 - LEGEND_ROW * (index // across)
        name, fonts = drawable(curve.name, min(36, int((pitch - 50) / 15.5)))
        canvas.marks([x], [y + 9], SHAPES[index], COLOURS[index], 19)
        canvas.text(x + 20, y, name or _("Player {number}", number=index + 1), 26, INK, fonts=fonts)
    return y - 26


def _axes(canvas: Canvas, frame: _Frame, zone: tzinfo) -> None:
    for rating in MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]).tick_values(frame.low, frame.high):
        if frame.low <= rating <= frame.high:
            y = round(float(frame.y(rating)))
            canvas.line([LEFT, RIGHT], [y, y], GRID, 1)
            canvas.text(LEFT - 12, y - 8, f"{rating:.0f}", TEXT, align="right")
    canvas.line([LEFT, RIGHT], [BOTTOM, BOTTOM], FAINT, 1, alpha=0.5)
    for time, label in date_ticks(frame.start, frame.end, zone):
        x = round(float(frame.x(time)))
        canvas.line([x, x], [BOTTOM, BOTTOM - 7], FAINT, 1)
        canvas.text(x, BOTTOM - 36, label, TEXT, align="center")


def date_ticks(start: int, end: int, zone: tzinfo) -> list[tuple[float, str]]:
    """At most five labels, on days, months or years."""
    days = (end - start) // DAY
    if days < 85:
        step = next(step for step in (2, 4, 7, 14, 21) if days < 5 * step) * DAY
        moments = (datetime.fromtimestamp(time, zone) for time in range(start, end + 1, step))
        return [(moment.timestamp(), _day_label(moment)) for moment in moments]
    step = next(step for step in (1, 2, 3, 6, 12, 24, 60, 120, 300, 600, 6000) if days < 165 * step)
    first, last = (datetime.fromtimestamp(time, zone) for time in (start, end))
    months = range(
        ceil((first.year * 12 + first.month) / step) * step, last.year * 12 + last.month, step
    )
    firsts = (datetime(month // 12, month % 12 + 1, 1, tzinfo=zone) for month in months)
    return [(day.timestamp(), _month_label(day)) for day in firsts]


def _day_label(day: datetime) -> str:
    return render(_("{day} {month}", day=day.day, month=format_date(day, "MMM", spoken().locale)))


def _month_label(day: datetime) -> str:
    return str(day.year) if day.month == 1 else format_date(day, "LLL", spoken().locale)


def _band(canvas: Canvas, frame: _Frame, curve: Curve, colour: str, alpha: float) -> None:
    x = frame.x(curve.times)
    upper, lower = frame.y(curve.rating + 2 * curve.rd), frame.y(curve.rating - 2 * curve.rd)
    for start, stop in pairwise(runs(np.isnan(upper).astype(np.int64))):
        if np.isnan(upper[start]):
            continue
        span = np.arange(start, stop)
        across = x[span]
        if len(span) == 1:  # One point gets a bar.
            span, across = span.repeat(2), x[start] + np.array([-11, 11])
        canvas.area([*across, *across[::-1]], [*upper[span], *lower[span][::-1]], colour, alpha)


def _latest_values(canvas: Canvas, frame: _Frame, curves: Sequence[Curve]) -> None:
    """Beside each line's end, spread out where they would overlap."""
    ends = sorted((curve.latest[0], index) for index, curve in enumerate(curves))
    gaps = (TEXT + 4) * np.arange(len(ends))
    wanted = frame.y([rating for rating, _index in ends]) - gaps
    up, down = np.maximum.accumulate(wanted), np.minimum.accumulate(wanted[::-1])[::-1]
    for (rating, index), y in zip(ends, (up + down) / 2 + gaps, strict=True):
        canvas.text(RIGHT + 8, y - 9, f"{rating:.0f}", 26, COLOURS[index])


def _best_close(canvas: Canvas, frame: _Frame, curve: Curve) -> None:
    if not curve.best or curve.best.time < curve.times[0] or curve.best.rating == curve.latest[0]:
        return
    x, y = frame.x([curve.best.time]), frame.y([curve.best.rating])
    canvas.marks(x, y, "o", INK, 15)
    label = _("best close {rating:.0f}", rating=curve.best.rating)
    canvas.text(min(max(x[0], LEFT + 110), RIGHT - 110), y[0] + 18, label, TEXT, INK, "center")
