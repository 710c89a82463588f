"""Ratings match by match. Each week is as wide as its matches need, and they are evenly spaced."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

import numpy as np

from bot.charts.canvas import FAINT, GRID, GROUND, INK
from bot.charts.curve import COLOURS, Backdrop, Curve
from bot.charts.dates import day_label
from bot.charts.lines import Line, padded, weekly_line
from bot.charts.plot import BOTTOM, EDGE, TOP, Plot
from bot.rating.arrays import Floats
from bot.records.matches import DRAW, LOSS, WIN
from bot.words import _, render

RESULTS = {WIN: ("^", "#5BDC9B"), DRAW: ("s", FAINT), LOSS: ("v", "#FF7B7B")}
KEY_HEIGHT = 44
NEAREST_MARKS = 7
"""In pixels, for each line. Any nearer, and wins and losses would bury the line."""


def week_edges(curves: Sequence[Curve]) -> Floats:
    """Where each week begins, and the last one ends. All the curves end in the same week."""
    busiest = np.zeros(max(len(curve.times) for curve in curves))
    for curve in curves:
        weeks = [match.week - len(curve.times) + len(busiest) for match in curve.matches or ()]
        busiest = np.maximum(busiest, np.bincount(np.array(weeks, int), minlength=len(busiest)))
    return np.append(0, np.maximum(busiest + 1, busiest.sum() / 16).cumsum())


def match_line(curve: Curve, edges: Floats) -> tuple[Line, Floats]:
    """And where each match is along it."""
    edges = edges[-len(curve.times) - 1 :]
    points: list[tuple[float, float, float]] = []
    places: list[float] = []
    for week, (rating, rd) in enumerate(zip(curve.rating, curve.rd, strict=True)):
        played = [match for match in curve.matches or () if match.week == week]
        start, *between, end = np.linspace(edges[week], edges[week + 1], len(played) + 2)
        if week in curve.resets:
            points.append((start, np.nan, rd))
        points.append((start, played[0].before, played[0].rd) if played else (start, rating, rd))
        points += [(at, match.after, match.rd) for at, match in zip(between, played, strict=True)]
        points.append((end, rating, rd))
        places += between
    along, values, rds = np.array(points).T
    ending = weekly_line(curve).ending
    return Line(curve.name, along, values, rds > curve.provisional_rd, ending), np.array(places)


def plot_matches(curves: Sequence[Curve], zone: tzinfo, backdrop: Backdrop) -> Plot:
    edges, longest = week_edges(curves), max(curves, key=lambda curve: len(curve.times))
    lines, places = zip(*(match_line(curve, edges) for curve in curves), strict=True)
    plot = Plot(
        lines, *padded(np.concatenate([line.values for line in lines])), headroom=KEY_HEIGHT
    )
    plot.rating_grid()
    _weeks(plot, longest, edges, backdrop, zone)
    plot.tiers(backdrop.tiers, (tier.threshold for tier in backdrop.tiers))
    plot.draw_lines(shapes=False)
    pitch = float(np.diff(plot.x([0, 1]))[0])
    size = min(1.6 * pitch, 22 if len(curves) == 1 else 19)
    marked = pitch >= NEAREST_MARKS * min(len(curves), 3)
    for curve, along, colour in reversed([*zip(curves, places, COLOURS, strict=False)]):
        closed = slice(-1 if curve.live else None)
        _rings(plot, plot.x(edges[-len(curve.times) :][closed]), plot.y(curve.rating[closed]))
        if marked:
            _results(plot, curve, along, colour if len(curves) > 1 else None, size)
    _key(plot, curves, marked=marked)
    return plot


def _weeks(plot: Plot, curve: Curve, edges: Floats, backdrop: Backdrop, zone: tzinfo) -> None:
    times = [curve.began or int(curve.times[0]), *curve.times.tolist()]
    labels = [day_label(datetime.fromtimestamp(time, zone)) for time in times]
    if curve.live:
        labels[-1] = render(_("now"))
    for x in plot.x(edges[1 : -1 if curve.live else None]).round():
        plot.canvas.line([x, x], [BOTTOM, plot.ceiling], GRID, 2)
    plot.axis(zip(edges, labels, strict=True))
    starts = enumerate(backdrop.season_starts, start=2)
    plot.seasons((number, edges[times.index(start)]) for number, start in starts if start in times)


def _results(plot: Plot, curve: Curve, along: Floats, own: str | None, size: float) -> None:
    results = np.array([match.result for match in curve.matches or ()])
    x, y = plot.x(along), plot.y([match.after for match in curve.matches or ()])
    for result, (shape, colour) in RESULTS.items():
        if (these := results == result).any():
            scale = 0.7 if shape == "s" else 1
            plot.canvas.marks(x[these], y[these], shape, own or colour, scale * size)


def _rings(plot: Plot, x: Floats, y: Floats) -> None:
    if len(x):
        plot.canvas.marks(x, y, "o", INK, 14)
        plot.canvas.marks(x, y, "o", GROUND, 5)


def _key(plot: Plot, curves: Sequence[Curve], *, marked: bool) -> None:
    seen = {match.result for curve in curves for match in curve.matches or ()}
    names = {WIN: _("win"), DRAW: _("draw"), LOSS: _("loss")}
    if any(match.at_table for curve in curves for match in curve.matches or ()):
        names[LOSS] = _("lower place")
    x, y = EDGE + 10.0, TOP + 2
    for result, (shape, colour) in RESULTS.items():
        if marked and result in seen:
            plot.canvas.marks([x], [y], shape, colour if len(curves) == 1 else FAINT, 17)
            x += 44 + plot.canvas.text(x + 16, y - 7, names[result], 24)
    if any(len(curve.times) > curve.live for curve in curves):
        _rings(plot, np.array([x]), np.array([y], float))
        plot.canvas.text(x + 16, y - 7, _("weekly close"), 24)
