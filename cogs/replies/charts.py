"""Painting a chart onto a card."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord
import numpy as np

from bot.app import LadderBot
from bot.charts.curve import Backdrop, Curve, Level, Ranks, by_match
from bot.ladder.core.ladders import Ladder
from bot.rating.arrays import Floats
from bot.records.matches import DRAW, LOSS, WIN
from bot.words import Words, _, joined, ngettext
from cogs.common.call import Call
from cogs.common.card import Card


async def picture_after(
    call: Call,
    answer: Callable[[Card], Awaitable[object]],
    card: Card,
    painted: Callable[[], Awaitable[Card]],
) -> None:
    """For a card that is whole without its picture, and so need not wait for it."""
    if call.interaction.response.is_done():  # Then an edit could land on the card that was tapped.
        await answer(await painted())
        return
    await answer(card)
    if (card := await painted()).upload:
        with suppress(discord.HTTPException):  # It may be gone by now.
            await call.update(card)


async def with_chart(
    bot: LadderBot,
    card: Card,
    ladder: Ladder,
    drawn: Sequence[Curve] | Ranks,
    tiers: Sequence[Level] = (),
    span: Words | None = None,
) -> Card:
    zone, backdrop = ladder.calendar.zone, Backdrop(ladder.calendar.season_starts, tiers, span)

    def draw() -> bytes:
        from bot.charts import ranks, ratings  # Slow to import, so done on this thread.

        if isinstance(drawn, Ranks):
            return ranks.draw_ranks(drawn, zone, backdrop)
        return ratings.draw_ratings(drawn, zone, backdrop)

    return card.with_picture(await bot.paint(draw, card.language), _alt_text(drawn))


def _alt_text(drawn: Sequence[Curve] | Ranks) -> Words:
    if isinstance(drawn, Ranks):
        stories = map(_rank_story, drawn.names, drawn.rows, strict=True)
        return joined(" ", _("Line chart of rank by week."), *stories)
    if by_match(drawn):
        opening, course = _("Line chart of rating by match."), _match_story
    else:
        opening, course = _("Line chart of rating by week."), _week_story
    parts: list[Words] = [opening]
    for curve in drawn:
        parts.append(course(curve))
        if curve.best:
            parts.append(_("Best weekly close: {rating:.0f}.", rating=curve.best.rating))
    if any(curve.resets for curve in drawn):
        parts.append(_("Lines break where ratings were reset."))
    return joined(" ", *parts)


def _week_story(curve: Curve) -> Words:
    rating, rd = curve.latest
    return ngettext(
        "{player} goes from {first:.0f} to {rating:.0f} (RD {rd:.0f}) over {count:,} week.",
        "{player} goes from {first:.0f} to {rating:.0f} (RD {rd:.0f}) over {count:,} weeks.",
        len(curve.times),
        player=curve.name,
        first=curve.rating[curve.rated[0]],
        rating=rating,
        rd=rd,
    )


def _match_story(curve: Curve) -> Words:
    if not curve.matches:
        return _week_story(curve)
    results, (rating, rd) = [match.result for match in curve.matches], curve.latest
    opening = curve.matches[0]
    return _(
        "{player} goes from {first:.0f} to {rating:.0f} (RD {rd:.0f}):"
        " won {wins:,}, lost {losses:,}, drew {draws:,}.",
        player=curve.name,
        first=opening.before if opening.week <= curve.rated[0] else curve.rating[curve.rated[0]],
        rating=rating,
        rd=rd,
        wins=results.count(WIN),
        losses=results.count(LOSS),
        draws=results.count(DRAW),
    )


def _rank_story(name: str, ranks: Floats) -> Words:
    held = ranks[~np.isnan(ranks)]
    if not len(held):
        return _("{player} has no rank in these weeks.", player=name)
    course = _(
        "{player} goes from rank {first:.0f} to {last:.0f}; the best shown is {best:.0f}.",
        player=name,
        first=held[0],
        last=held[-1],
        best=held.min(),
    )
    if np.isnan(ranks[-1]):
        return joined(" ", course, _("{player} has no rank now.", player=name))
    return course
