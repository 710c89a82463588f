"""A matplotlib renderer in pixels, without the axes and layout machinery that make charts slow."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Literal

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from bot.charts.fonts import BASE, font_runs, sized_font
from bot.words import Words, render

# A ground of its own makes a chart look the same in Discord's dark and light themes.
GROUND = "#1E2129"
GRID = "#363B48"
INK = "#F2F3F5"
FAINT = "#A9B0BF"

_UNSHAPED = re.compile(
    "[ -\u024f\u0370-\u0481\u2010-\u2027\u3041-\u3096\u30a1-\u9fff\uac00-\ud7a3]*"
)
"""Latin, Greek, Cyrillic, punctuation, Japanese, Chinese and Korean."""

type Pixels = np.ndarray[tuple[int, ...], np.dtype[np.uint8]]


class Canvas:
    """x runs right and y up, from the bottom left corner."""

    def __init__(self, width: int, height: int) -> None:
        self._renderer = RendererAgg(width, height, 72)
        self._pixels = np.asarray(self._renderer.buffer_rgba())
        self._pixels.view(np.uint32)[:] = np.frombuffer(bytes.fromhex(f"{GROUND[1:]}ff"), np.uint32)
        self._pen = self._renderer.new_gc()
        self._pen.set_joinstyle("round")
        self._pen.set_capstyle("round")

    def clip(self, box: tuple[float, float, float, float] | None) -> None:
        self._pen.set_clip_rectangle(Bbox.from_extents(*box) if box else None)

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str, width: float, alpha: float = 1.0
    ) -> None:
        """NaN lifts the pen."""
        self._pen.set_foreground(to_rgba(colour, alpha), isRGBA=True)
        self._pen.set_linewidth(width)
        self._renderer.draw_path(self._pen, Path(np.column_stack([x, y])), IdentityTransform())

    def dashes(self, x: ArrayLike, y: ArrayLike, colour: str, alpha: float = 1.0) -> None:
        self._pen.set_dashes(0, [7, 9])
        self.line(x, y, colour, 2, alpha)
        self._pen.set_dashes(0, None)

    def area(self, x: ArrayLike, y: ArrayLike, colour: str, alpha: float = 1.0) -> None:
        self._pen.set_linewidth(0)
        outline = Path(np.column_stack([x, y]))
        self._renderer.draw_path(self._pen, outline, IdentityTransform(), to_rgba(colour, alpha))

    def marks(self, x: ArrayLike, y: ArrayLike, shape: str, colour: str, size: float) -> None:
        marker = MarkerStyle(shape)
        self._pen.set_foreground(GROUND)
        self._pen.set_linewidth(1.5)
        sized = marker.get_transform() + Affine2D().scale(size)
        places = Path(np.column_stack([x, y]))
        self._renderer.draw_markers(
            self._pen, marker.get_path(), sized, places, IdentityTransform(), to_rgba(colour)
        )

    def text(
        self,
        x: float,
        y: float,
        text: Words | str,
        size: int,
        colour: str = FAINT,
        align: Literal["left", "center", "right"] = "left",
        fonts: Sequence[str] = (BASE,),
    ) -> float:
        """Write plain text, never TeX, on the baseline y. Returns its width."""
        lettering = _lettering(render(text), size, colour, fonts)
        width: int = lettering.shape[1]
        left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
        self._renderer.draw_image(self._pen, round(left), round(y) - size // 2, lettering)
        return width

    def png(self) -> bytes:
        file = BytesIO()
        # With a palette, it is encoded in half the time, and is a third of the size.
        picture = (
            Image.fromarray(self._pixels).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
        )
        picture.save(file, "PNG", compress_level=1)
        return file.getvalue()


def _lettering(text: str, size: int, colour: str, fonts: Sequence[str]) -> Pixels:
    box, baseline = (2 * size * len(text) + 2, 2 * size), 2 * size - size // 2
    # Pillow is ten times as fast, but can't shape letters on every host.
    if _UNSHAPED.fullmatch(text):
        picture = Image.new("RGBA", box, f"{colour}00")
        x = 1.0
        for family, run in font_runs(text):
            face = sized_font(family, size)
            ImageDraw.Draw(picture).text((x, baseline), run, colour, face, anchor="ls")
            x += face.getlength(run)
        pixels = np.asarray(picture)
    else:
        renderer = RendererAgg(*box, 72)
        pen = renderer.new_gc()
        pen.set_foreground(colour)
        font = FontProperties(family=list(fonts), size=size)
        renderer.draw_text(pen, 1, baseline, text, font, 0, ismath=False)
        pixels = np.asarray(renderer.buffer_rgba())
    inked = pixels[..., 3].any(axis=0).nonzero()[0]
    return pixels[::-1, : inked.max(initial=0) + 1].copy()
