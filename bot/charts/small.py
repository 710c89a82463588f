"""A small, wide curve for the profile card."""

import numpy as np

from bot.charts.canvas import FAINT, Canvas
from bot.charts.curve import COLOURS, Curve

WIDTH, HEIGHT = 600, 140
LEFT, RIGHT, BOTTOM, TOP = 88, WIDTH - 24, 24, HEIGHT - 24


def draw_small(curve: Curve) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT)
    low, high = np.nanmin(curve.rating), np.nanmax(curve.rating)
    x = np.interp(curve.times, curve.times[[0, -1]], [LEFT, RIGHT])
    y = np.interp(curve.rating, [low - 10, high + 10], [BOTTOM, TOP])
    canvas.line(x, y, COLOURS[0], 4)
    canvas.marks(x[-1:], y[-1:], "o", COLOURS[0], 16)
    for rating, height in (low, BOTTOM), (high, TOP):
        canvas.text(LEFT - 14, height - 8, f"{rating:.0f}", 22, FAINT, "right")
    return canvas.png()
