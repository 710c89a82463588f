"""Painting a rating chart onto a card."""

from collections.abc import Sequence

from bot.app import LadderBot
from bot.charts.curve import Curve
from bot.ladder.core.ladders import Ladder
from bot.words import Words, _, joined, ngettext
from cogs.common.card import Card


async def with_chart(bot: LadderBot, card: Card, ladder: Ladder, curves: Sequence[Curve]) -> Card:
    def draw() -> bytes:
        from bot.charts.ratings import draw_ratings  # Slow to import, so done on this thread.

        return draw_ratings(curves, ladder.calendar.zone)

    alt_text = joined(" ", _("Line chart of rating by week."), *map(_story, curves))
    return card.with_picture(await bot.paint(draw), alt_text)


def _story(curve: Curve) -> Words:
    rating, rd = curve.latest
    course = ngettext(
        "{player} goes from {first:.0f} to {rating:.0f} (RD {rd:.0f}) over {count:,} week.",
        "{player} goes from {first:.0f} to {rating:.0f} (RD {rd:.0f}) over {count:,} weeks.",
        len(curve.times),
        player=curve.name,
        first=curve.rating[curve.rated[0]],
        rating=rating,
        rd=rd,
    )
    if not curve.best:
        return course
    return joined(" ", course, _("Best weekly close: {rating:.0f}.", rating=curve.best.rating))
