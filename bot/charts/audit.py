"""An audit's picture: whether the odds came true, and how they compare."""

from typing import NamedTuple

import numpy as np

from bot.charts.canvas import FAINT, GRID, INK, Canvas
from bot.charts.curve import COLOURS, Scorecard
from bot.rating.checks import COIN
from bot.words import Words, _, render

WIDTH, HEIGHT = 760, 760
LEFT, RIGHT = 100, WIDTH - 50
TEXT = 24
FEWEST = 10
"""Matches, for a point or a bar to be drawn."""


class _Bar(NamedTuple):
    label: Words
    loss: float
    colour: str
    label_colour: str = INK


def draw_scorecard(card: Scorecard) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT)
    _calibration(canvas, card, bottom=448, top=HEIGHT - 76)
    _log_losses(canvas, card, top=318)
    return canvas.png()


def _calibration(canvas: Canvas, card: Scorecard, bottom: int, top: int) -> None:
    def x(chance: float) -> float:
        return float(np.interp(chance, [0.5, 1], [LEFT, RIGHT]))

    def y(share: float) -> float:
        return float(np.interp(share, [0.4, 1], [bottom, top]))

    title = _("How often favourites won")
    if card.at_tables:
        title = _("How often the favourite of two placed higher")
    canvas.text(28, top + 36, title, 28, INK)
    for share in 0.4, 0.6, 0.8, 1:
        canvas.line([LEFT, RIGHT], [round(y(share))] * 2, GRID, 1)
        canvas.text(LEFT - 12, y(share) - 8, render(share, spec=".0%"), TEXT, align="right")
    for chance in 0.5, 0.6, 0.7, 0.8, 0.9, 1:
        canvas.text(x(chance), bottom - 36, render(chance, spec=".0%"), TEXT, align="center")
    canvas.text(
        (LEFT + RIGHT) / 2, bottom - 68, _("the odds they were given"), TEXT, align="center"
    )
    canvas.line([x(0.5), x(1)], [y(0.5), y(1)], FAINT, 2)
    canvas.text(RIGHT, y(0.78), _("perfect"), TEXT, align="right")
    for given, won in card.calibration:
        if won.size >= FEWEST:
            reach = [y(won.value - 2 * won.error), y(won.value + 2 * won.error)]
            canvas.line([x(given)] * 2, reach, COLOURS[0], 6, alpha=0.5)
            canvas.marks([x(given)], [y(won.value)], "o", COLOURS[0], 20)


def _log_losses(canvas: Canvas, card: Scorecard, top: int) -> None:
    bars = [
        _Bar(_("A coin"), COIN, FAINT),
        _Bar(_("Plain Elo"), card.elo_log_loss, FAINT),
        _Bar(_("These odds"), card.log_loss, COLOURS[0]),
        *(
            _Bar(_("after {range} games", range=label), mean.value, "#3B7499", label_colour=FAINT)
            for label, mean in card.by_experience.items()
            if mean.size >= FEWEST
        ),
    ]
    canvas.text(28, top, _("Prediction error (log loss), lower is better"), 28, INK)
    left, longest = 270, max(bar.loss for bar in bars)
    for row, (label, loss, colour, label_colour) in enumerate(bars):
        base, end = top - 48 - 40 * row, left + (RIGHT - left - 60) * loss / longest
        canvas.text(left - 14, base, label, TEXT, label_colour, "right")
        canvas.area([left, end, end, left], [base - 6, base - 6, base + 24, base + 24], colour)
        canvas.text(end + 10, base, render(loss, spec=".3f"), TEXT, INK)
