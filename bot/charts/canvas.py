"""Drawing in pixels, without the axes and layout machinery that make charts slow and large."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from math import dist, isnan
from typing import Literal

import aggdraw  # type: ignore[import-untyped]
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from bot.charts.fonts import font_runs, sized_font
from bot.charts.marks import OUTLINES
from bot.rating.arrays import Floats
from bot.words import Words, render

# A ground of its own makes a chart look the same in Discord's dark and light themes.
GROUND = "#1E2129"
GRID = "#363B48"
INK = "#F2F3F5"
FAINT = "#A9B0BF"
DASH, GAP = 9, 7

_UNSHAPED = re.compile(
    "[ -\u02ff\u0370-\u0481\u048a-\u052f\u1d00-\u1dbf\u1e00-\u1fff\u2010-\u2027\u2030-\u205e"
    "\u20a0-\u20bf\u2100-\u2bff\u3001-\u3029\u3041-\u3096\u30a1-\u9fff\uac00-\ud7a3"
    "\U0001f000-\U0001faff]*"
)
"""Latin, Greek, Cyrillic, punctuation, symbols, Japanese, Chinese and Korean."""


class Canvas:
    """x runs right and y up, from the bottom left corner. Text lies over everything else."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._shapes = aggdraw.Draw("RGB", (width, height), GROUND)
        self._texts: list[tuple[str, tuple[int, int], Image.Image]] = []

    @contextmanager
    def only_between(self, bottom: int, top: int) -> Iterator[None]:
        """Shapes drawn meanwhile are cut off at these heights."""
        before = self._shapes.tobytes()
        yield
        start, end = (3 * self._width * (self._height - y) for y in (top, bottom))
        self._shapes.frombytes(before[:start] + self._shapes.tobytes()[start:end] + before[end:])

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str, width: float, alpha: float = 1.0
    ) -> None:
        """NaN lifts the pen."""
        points = self._points(x, y)
        if _is_upright_or_level(points):  # Sharper on whole pixels.
            width = round(width)
            points = np.floor(points + 0.5) + width % 2 / 2
        else:
            points = _blunted(points)
        path, pen_is_down = aggdraw.Path(), False
        for across, down in points.tolist():
            if is_drawn := not isnan(down):
                (path.lineto if pen_is_down else path.moveto)(across, down)
            pen_is_down = is_drawn
        self._shapes.line(path, aggdraw.Pen(colour, width, round(255 * alpha)))

    def dashes(
        self, x: Sequence[float], y: Sequence[float], colour: str, alpha: float = 1.0
    ) -> None:
        """From one point to another."""
        length = dist((x[0], y[0]), (x[1], y[1]))
        along = (np.arange(0, length, DASH + GAP)[:, None] + [0, DASH, np.nan]).ravel()
        self.line(
            np.interp(along, [0, length], x), np.interp(along, [0, length], y), colour, 2, alpha
        )

    def area(self, x: ArrayLike, y: ArrayLike, colour: str, alpha: float = 1.0) -> None:
        no_rim = aggdraw.Pen(colour, 0, 0)  # With no pen at all, it would be half a pixel larger.
        brush = aggdraw.Brush(colour, round(255 * alpha))
        self._shapes.polygon(self._points(x, y).ravel().tolist(), no_rim, brush)

    def marks(self, x: ArrayLike, y: ArrayLike, shape: str, colour: str, size: float) -> None:
        outline = OUTLINES[shape] * [size, -size]
        brush, rim = aggdraw.Brush(colour), aggdraw.Pen(GROUND, 1.5)
        for centre in self._points(x, y):
            if np.isfinite(centre).all():
                self._shapes.polygon((centre + outline).ravel().tolist(), rim, brush)

    def text(
        self,
        x: float,
        y: float,
        text: Words | str,
        size: int,
        colour: str = FAINT,
        align: Literal["left", "center", "right"] = "left",
    ) -> float:
        """Write plain text on the baseline y. Returns its width."""
        lettering = _lettering(render(text), size)
        left = x - lettering.width * {"left": 0, "center": 0.5, "right": 1}[align]
        top = self._height - round(y) - _baseline(size)
        self._texts.append((colour, (round(left), top), lettering))
        return lettering.width

    def png(self) -> bytes:
        picture = Image.frombytes("RGB", (self._width, self._height), self._shapes.tobytes())
        for colour, corner, lettering in self._texts:
            picture.paste(colour, corner, lettering)
        file = BytesIO()
        # With a palette, it is encoded in half the time, and is a third of the size.
        picture.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=1)
        return file.getvalue()

    def _points(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """With y down, as in an image."""
        return np.column_stack([x, self._height - np.asarray(y, float)])


def _is_upright_or_level(points: Floats) -> bool:
    return not (abs(np.diff(points, axis=0)) > 1e-4).all(axis=1).any()


def _blunted(points: Floats) -> Floats:
    """Each corner as two half turns, since aggdraw's mitres would overshoot a peak."""
    steps = np.diff(points, axis=0, prepend=points[:1], append=points[-1:])
    headings = _unit(steps)
    nudge = _unit(headings[:-1] + headings[1:]) / 50
    return np.hstack([points - nudge, points + nudge]).reshape(-1, 2)


def _unit(vectors: Floats) -> Floats:
    known = np.nan_to_num(vectors)
    unit: Floats = known / np.linalg.norm(known, axis=1, keepdims=True).clip(1e-9)
    return unit


def _baseline(size: int) -> int:
    return 2 * size - size // 2


@lru_cache(256)
def _lettering(text: str, size: int) -> Image.Image:
    """How much ink each pixel gets."""
    box = 2 * size * len(text) + 2, 2 * size
    if _UNSHAPED.fullmatch(text):
        ink, x = Image.new("L", box), 1.0
        for file, run in font_runs(text):
            face = sized_font(file, size)
            ImageDraw.Draw(ink).text((x, _baseline(size)), run, 255, face, anchor="ls")
            x += face.getlength(run)
    else:
        from bot.charts.shaping import shaped

        ink = shaped(text, size, box, _baseline(size))
    inked = ink.getbbox()
    return ink.crop((0, 0, inked[2] if inked else 1, ink.height))
