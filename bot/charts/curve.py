"""What charts are drawn from. Importing this does not load matplotlib."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Bools, Floats, Ints
from bot.rating.checks import Mean

# Okabe and Ito's colour-blind-safe hues, lightened for a dark ground, and the nearest emoji.
COLOURS = "#56B4E9", "#F0883E", "#2FD0A0", "#F0E442", "#D58BF0"
SWATCHES = "🔵", "🟠", "🟢", "🟡", "🟣"


class Close(NamedTuple):
    rating: float
    time: int


@dataclass(frozen=True, slots=True)
class Curve:
    name: str
    times: Ints
    rating: Floats
    """NaN where the player had none."""
    rd: Floats
    played: Bools
    best: Close | None = None
    """The player's best weekly close, which may be from before these times."""

    @property
    def rated(self) -> Ints:
        return (~np.isnan(self.rating)).nonzero()[0]

    @property
    def latest(self) -> tuple[float, float]:
        last = self.rated[-1]
        return float(self.rating[last]), float(self.rd[last])


@dataclass(frozen=True, slots=True)
class Scorecard:
    log_loss: float
    elo_log_loss: float
    calibration: list[tuple[float, Mean]]
    """The odds that favourites were given, in bands, and how often they won."""
    by_experience: dict[str, Mean]
    at_tables: bool = False
    """Whether any match had more than two sides, and so was judged pair by pair."""
