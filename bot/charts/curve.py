"""What charts are drawn from. Importing this does not load matplotlib."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Bools, Floats, Ints
from bot.rating.checks import Mean
from bot.words import Words

# Okabe and Ito's colour-blind-safe hues, lightened for a dark ground, and the nearest emoji.
COLOURS = "#56B4E9", "#F0883E", "#2FD0A0", "#F0E442", "#D58BF0", "#FF6B7A"
SWATCHES = "🔵", "🟠", "🟢", "🟡", "🟣", "🔴"


class Close(NamedTuple):
    rating: float
    time: int


class Played(NamedTuple):
    """What one match did to a rating."""

    week: int
    """Its place among the curve's times."""
    before: float
    after: float
    rd: float
    result: float
    at_table: bool = False


@dataclass(frozen=True, slots=True)
class Curve:
    name: str
    times: Ints
    rating: Floats
    """NaN where the player had none."""
    rd: Floats
    best: Close | None = None
    """The player's best weekly close, which may be from before these times."""
    provisional_rd: float = inf
    resets: Sequence[int] = ()
    """The places among the times of the first weeks after ratings were reset."""
    matches: Sequence[Played] | None = None
    """In the order in which they counted. Only a short curve has them."""
    began: int | None = None
    """When its first week did."""
    live: bool = True
    """Whether its last week is still open."""

    @property
    def rated(self) -> Ints:
        return (~np.isnan(self.rating)).nonzero()[0]

    @property
    def narrow(self) -> Bools:
        """Where its band is narrow enough to make room for."""
        return (self.rd <= 1.15 * self.provisional_rd) & ~np.isnan(self.rating)

    @property
    def latest(self) -> tuple[float, float]:
        last = self.rated[-1]
        return float(self.rating[last]), float(self.rd[last])


def by_match(curves: Sequence[Curve]) -> bool:
    return all(curve.matches is not None for curve in curves) and any(c.matches for c in curves)


def banded(curves: Sequence[Curve]) -> bool:
    """Overlapping bands are a smear, and a newcomer's would flatten their line."""
    return len(curves) == 1 and not by_match(curves) and int(curves[0].narrow.sum()) > 2


@dataclass(frozen=True, slots=True)
class Ranks:
    """Some players' places on the boards of the same weeks."""

    times: Ints
    names: Sequence[str]
    rows: Sequence[Floats]
    """One for each name, with NaN where they had no rank."""
    ranked: int
    """How many have a rank at the last of the times."""
    resets: Sequence[int] = ()
    every: int = 1
    """How many weeks apart the times are."""


class Level(NamedTuple):
    """The rating or rank at which a tier begins."""

    name: str
    threshold: int


class Backdrop(NamedTuple):
    season_starts: Sequence[int] = ()
    """From the second season on."""
    tiers: Sequence[Level] = ()
    span: Words | None = None
    """The name of the range that was asked for."""


PLAIN = Backdrop()


@dataclass(frozen=True, slots=True)
class Scorecard:
    log_loss: float
    elo_log_loss: float
    calibration: list[tuple[float, Mean]]
    """The odds that favourites were given, in bands, and how often they won."""
    by_experience: dict[str, Mean]
    at_tables: bool = False
    """Whether any match had more than two sides, and so was judged pair by pair."""
