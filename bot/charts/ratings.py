"""The rating chart: week by week, or match by match over a short span."""

from collections.abc import Sequence
from datetime import tzinfo
from itertools import pairwise

import numpy as np

from bot.charts.canvas import INK
from bot.charts.curve import COLOURS, PLAIN, Backdrop, Curve, banded, by_match
from bot.charts.fonts import text_width
from bot.charts.lines import padded, weekly_line, what_matters
from bot.charts.matches import plot_matches
from bot.charts.plot import BOTTOM, LEFT, Plot
from bot.rating.arrays import runs
from bot.words import _, render

FADE = 0, 10, 20, 30, 40
"""How far each coat of a band stops short of an end at which the line goes on."""


def draw_ratings(curves: Sequence[Curve], zone: tzinfo, backdrop: Backdrop = PLAIN) -> bytes:
    plot = (plot_matches if by_match(curves) else _plot_weeks)(curves, zone, backdrop)
    start = min(curve.began or int(curve.times[0]) for curve in curves)
    plot.heading(_("Rating"), backdrop, start, int(curves[0].times[-1]), zone)
    return plot.canvas.png()


def _plot_weeks(curves: Sequence[Curve], zone: tzinfo, backdrop: Backdrop) -> Plot:
    lines = [*map(weekly_line, curves)]
    bottom, top = what_matters(lines)
    first = curves[0]
    if banded(curves):
        edges = [(first.rating + side * first.rd)[first.narrow] for side in (-2, 2)]
        low, high = padded(np.concatenate(edges))
        plot = Plot(lines, min(bottom, low), max(top, high))
        _band(plot, first)
    else:
        plot = Plot(lines, bottom, top)
    plot.rating_grid()
    plot.calendar(backdrop, zone)
    plot.tiers(backdrop.tiers, (tier.threshold for tier in backdrop.tiers))
    plot.draw_lines()
    if len(curves) == 1:
        _best_close(plot, first)
    return plot


def _band(plot: Plot, curve: Curve) -> None:
    """±2 RD, over each stretch where all of it fits."""
    x = plot.x(curve.times)
    upper, lower = plot.y(curve.rating + 2 * curve.rd), plot.y(curve.rating - 2 * curve.rd)
    fits = (upper <= plot.ceiling) & (lower >= BOTTOM)
    for start, stop in pairwise(sorted({*runs(fits.astype(np.int64)), *curve.resets})):
        span = slice(start, stop)
        if not fits[start] or not curve.narrow[span].any():
            continue
        for inset in FADE:
            left, right = x[start] + inset * (start > 0), x[stop - 1] - inset * (stop < len(x))
            if left < right:
                across = x[span].clip(left, right)
                over, under = (np.interp(across, x[span], edge[span]) for edge in (upper, lower))
                outline = np.append(across, across[::-1]), np.append(over, under[::-1])
                plot.canvas.area(*outline, COLOURS[0], alpha=0.04)


def _best_close(plot: Plot, curve: Curve) -> None:
    if not curve.best or curve.best.time < curve.times[0] or curve.best.rating == curve.latest[0]:
        return
    x, y = plot.x([curve.best.time]), plot.y([curve.best.rating])
    plot.canvas.marks(x, y, "*", INK, 24)
    label = render(_("best close {rating:.0f}", rating=curve.best.rating))
    half = text_width(label, 24) / 2
    middle = min(max(x[0], LEFT + half), plot.right - half)
    plot.canvas.text(middle, y[0] + 16, label, 24, INK, "center")
