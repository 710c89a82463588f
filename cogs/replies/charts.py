"""Painting a rating chart onto a card."""

from collections.abc import Sequence

from bot.app import LadderBot
from bot.charts.curve import Curve
from bot.ladder.core.ladders import Ladder
from bot.words import Message, _, joined, ngettext
from cogs.common.card import Card


async def with_chart(bot: LadderBot, card: Card, ladder: Ladder, curves: Sequence[Curve]) -> Card:
    def draw() -> bytes:
        from bot.charts.ratings import draw_ratings  # Slow to import, so done on this thread.

        return draw_ratings(curves, ladder.calendar.zone)

    alt_text = joined(" ", _("Line chart of rating by week."), *map(_story, curves))
    return card.with_picture(await bot.paint(draw), alt_text)


def _story(curve: Curve) -> Message:
    rating, rd = curve.latest
    return ngettext(
        "{player} goes from {first:.0f} to {rating:.0f} (RD {rd:.0f}) over {count:,} week,"
        " with a peak of {peak:.0f}.",
        "{player} goes from {first:.0f} to {rating:.0f} (RD {rd:.0f}) over {count:,} weeks,"
        " with a peak of {peak:.0f}.",
        len(curve.times),
        player=curve.name,
        first=curve.rating[curve.rated[0]],
        rating=rating,
        rd=rd,
        peak=curve.rating[curve.rated].max(),
    )
