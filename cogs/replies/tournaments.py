"""Painting a tournament's picture onto a card."""

from bot.app import LadderBot
from bot.ladder.tournaments.showing import TournamentView
from bot.words import _
from cogs.common.card import Card


async def with_bracket(
    bot: LadderBot, card: Card, view: TournamentView, focus: int | None = None
) -> Card:
    """Before the start, there is nothing to draw."""

    def paint() -> bytes:
        from bot.charts.brackets.drawing import draw  # Slow to import, so done on this thread.

        return draw(view.sheet(focus))

    if not view.placings or view.tournament.cancelled:
        return card
    alt_text = _(
        "How {tournament} stands. Tap Everyone for the same as text.",
        tournament=view.tournament.name,
    )
    return card.with_picture(await bot.paint(paint, card.language), alt_text)
