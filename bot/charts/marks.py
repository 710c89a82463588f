"""The outlines of the marks on a chart, about one unit across."""

import numpy as np

from bot.rating.arrays import Floats


def _around(*radii: float) -> Floats:
    """Corners at even angles, the first at the top."""
    turns = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return np.column_stack([np.sin(turns), np.cos(turns)]) * np.array(radii)[:, None]


def _four_ways(*corners: tuple[float, float]) -> Floats:
    """With each quarter turn of these."""
    turned = np.outer([1, 1j, -1, -1j], [complex(*corner) for corner in corners]).ravel()
    return np.column_stack([turned.real, turned.imag])


_TRIANGLE = np.array([(0, 0.5), (-0.5, -0.5), (0.5, -0.5)])

OUTLINES: dict[str, Floats] = {
    "o": _around(*[0.5] * 24),
    "s": _four_ways((0.5, 0.5)),
    "D": _around(*[0.7] * 4),
    "p": _around(*[0.5] * 5),
    "*": _around(*[0.5, 0.19] * 5),
    "P": _four_ways((0.5, -1 / 6), (0.5, 1 / 6), (1 / 6, 1 / 6)),
    "X": _four_ways((0.25, 0), (0.5, 0.25), (0.25, 0.5)),
    "^": _TRIANGLE,
    "v": -_TRIANGLE,
}
"""By matplotlib's names for them."""
