"""A small, wide curve for the profile card."""

import numpy as np

from bot.charts.canvas import GRID, Canvas
from bot.charts.curve import COLOURS, Curve
from bot.charts.lines import padded, stroke, weekly_line

WIDTH, HEIGHT = 600, 140
LEFT, RIGHT, BOTTOM, TOP = 88, WIDTH - 24, 14, HEIGHT - 14


def draw_small(curve: Curve) -> bytes:
    """With its highest and lowest ratings beside it."""
    canvas = Canvas(WIDTH, HEIGHT)
    line = weekly_line(curve)
    x = np.interp(line.along, line.along[[0, -1]], [LEFT, RIGHT])
    y = np.interp(line.values, padded(line.values), [BOTTOM, TOP])
    high, low = np.nanargmax(line.values), np.nanargmin(line.values)
    for point in [high, low] if y[high] - y[low] > 24 else [-1]:
        canvas.line([LEFT, RIGHT], [round(y[point])] * 2, GRID, 1)
        canvas.text(LEFT - 14, y[point] - 8, f"{line.values[point]:.0f}", 22, align="right")
    stroke(canvas, x, y, line.provisional, COLOURS[0], 4.5 if len(x) < 150 else 3)
    canvas.marks(x[-1:], y[-1:], "o", COLOURS[0], 16)
    return canvas.png()
