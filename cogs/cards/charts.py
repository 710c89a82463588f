"""The card around a chart."""

from collections.abc import Sequence

from bot.charts.curve import SWATCHES, Curve
from bot.ladder.core.ladders import Ladder
from bot.words import _, joined
from cogs.common import text
from cogs.common.card import Card, embed
from cogs.common.text import lines, md


def chart_card(ladder: Ladder, curves: Sequence[Curve]) -> Card:
    """The key is text, so that Discord draws every name in full, whatever fonts the host has."""
    size = ladder.settings.team_size
    key = (
        md(t"{swatch} **{curve.name}** {text.rating(*curve.latest, size)} ± {curve.latest[1]:.0f}")
        for swatch, curve in zip(SWATCHES, curves, strict=False)
    )
    footer = joined(
        " · ", ladder.name, _("the true rating is very likely inside the band (± 2 RD)")
    )
    best = None
    if len(curves) == 1 and curves[0].best:
        best = _("Best weekly close: {rating:.0f}.", rating=curves[0].best.rating)
    return Card(embed(_("Rating by week"), lines(*key, best), footer=footer))
