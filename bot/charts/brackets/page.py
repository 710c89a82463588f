"""The shapes and words that brackets and tables share."""

from typing import Literal

import numpy as np

from bot.charts.canvas import FAINT, Canvas
from bot.charts.fonts import clip, fonts_for
from bot.words import Words, render

WIDTH, TALLEST = 900, 1010
"""A phone shows it at about a third of this size."""
LEFT, RIGHT = 20, WIDTH - 20
SMALL = 26
NOTE_HEIGHT = 38

PANEL = "#2E3340"
LINE = "#687085"
BEATEN = "#8F97A8"
GOLD = "#FFCB47"
LIVE = "#5BDC9B"
CHANCE = "#9CCBFF"
FOCUS = "#2B4FB0"

_CROWN = np.array([(-8, 7), (-10, -5), (-4.5, 0), (0, -9), (4.5, 0), (10, -5), (8, 7)]) / 20
_TICK = np.array([(-9, 0), (-3, 7), (9, -8)])
_PLAY = np.array([(-5, -8), (9, 0), (-5, 8)])
_QUARTER = np.linspace(0, np.pi / 2, 6)


class Page:
    """A canvas whose y runs down from the top, and on which things are placed by their middle."""

    def __init__(self, height: float) -> None:
        self.height = round(height)
        self._canvas = Canvas(WIDTH, self.height)

    def text(
        self,
        x: float,
        y: float,
        words: Words | str,
        size: int = SMALL,
        colour: str = FAINT,
        align: Literal["left", "center", "right"] = "left",
        room: float = RIGHT - LEFT,
    ) -> float:
        """Returns its width."""
        text = clip(render(words), size, room)
        baseline = self.height - y - 0.35 * size
        return self._canvas.text(x, baseline, text, size, colour, align, fonts_for(text))

    def line(self, x: list[float], y: list[float], colour: str, width: float) -> None:
        self._canvas.line(x, self.height - np.array(y), colour, width)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str | None,
        edge: str | None = None,
        radius: float = 9,
    ) -> None:
        """From its top left corner."""
        angles = np.concatenate([_QUARTER + turn * np.pi / 2 for turn in range(4)])
        left, right, top, bottom = x + radius, x + width - radius, y + radius, y + height - radius
        across = np.repeat([right, left, left, right], len(_QUARTER)) + radius * np.cos(angles)
        down = np.repeat([bottom, bottom, top, top], len(_QUARTER)) + radius * np.sin(angles)
        if fill:
            self._canvas.area(across, self.height - down, fill)
        if edge:
            self.line([*across, across[0]], [*down, down[0]], edge, 3)

    def crown(self, x: float, y: float, size: float) -> None:
        self._canvas.area(x + size * _CROWN[:, 0], self.height - y - size * _CROWN[:, 1], GOLD)

    def tick(self, x: float, y: float, colour: str) -> None:
        self._canvas.line(x + _TICK[:, 0], self.height - y - _TICK[:, 1], colour, 4)

    def live_badge(self, x: float, y: float) -> None:
        self.box(x - 15, y - 15, 30, 30, LIVE, radius=15)
        self._canvas.area(x + _PLAY[:, 0], self.height - y - _PLAY[:, 1], PANEL)

    def png(self) -> bytes:
        return self._canvas.png()
