"""Text whose letters join or reorder, which Pillow can't write on every host.

Importing this loads matplotlib, which takes 20 MB.
"""

from functools import cache

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, fontManager
from PIL import Image

from bot.charts.fonts import FontFile, font_runs


@cache
def _family(file: FontFile) -> str:
    fontManager.addfont(file)
    return FontProperties(fname=file).get_name()


def shaped(text: str, size: int, box: tuple[int, int], baseline: int) -> Image.Image:
    renderer = RendererAgg(*box, 72)
    families = dict.fromkeys(_family(file) for file, _run in font_runs(text))
    font = FontProperties(family=[*families], size=size)
    renderer.draw_text(renderer.new_gc(), 1, baseline, text, font, 0, ismath=False)
    return Image.fromarray(np.asarray(renderer.buffer_rgba())).getchannel("A")
