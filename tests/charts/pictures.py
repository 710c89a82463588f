"""Reading a chart's pixels."""

from io import BytesIO

import numpy as np
from PIL import Image


def where(png, colour):
    """Whether each pixel is of a colour, by row and column."""
    pixels = np.asarray(Image.open(BytesIO(png)).convert("RGB"), int)
    return (abs(pixels - [*bytes.fromhex(colour[1:])]) < 12).all(axis=2)


def count(png, colour):
    return int(where(png, colour).sum())
