"""Margins of victory as measurements of the lead, on the scale of a ladder's own scores."""

from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Floats, Pairs

NOISE = 2.0
"""The variance of a measurement, in logits."""
_TYPICAL_LEAD = 2
"""What a typical margin is worth, in logits."""
_MOST = 5
"""In typical margins, so that one mistyped score can't flatten all that follow."""
_MEMORY = 0.998


class Typical(NamedTuple):
    """The mean square of a ladder's margins, in which old matches fade."""

    square: float = 0
    matches: float = 0

    def after(self, square: float) -> Typical:
        if self.square:
            square = min(square, _MOST**2 * self.square)
        matches = _MEMORY * self.matches + 1
        return Typical(self.square + (square - self.square) / matches, matches)


def measured_leads(pairs: Pairs, tally: Floats | None, typical: Typical) -> tuple[Floats, Typical]:
    """Each pair's lead by its score, or NaN; and what is typical after these matches."""
    if tally is None:
        return np.full(len(pairs.match), np.nan), typical
    tally = tally.clip(-1e100, 1e100)  # So that squares stay finite.
    leads = tally[pairs.one] - tally[pairs.other]
    scored = ~np.isnan(leads)
    margins = leads[scored]
    _matches, match = np.unique(pairs.match[scored], return_inverse=True)
    squares = np.bincount(match, margins**2) / np.bincount(match)
    scales = []
    for square in squares.tolist():
        typical = typical.after(square)
        scales.append(typical.square**0.5 or 1)
    leads[scored] = _TYPICAL_LEAD * (margins / np.array(scales)[match]).clip(-_MOST, _MOST)
    return leads, typical
