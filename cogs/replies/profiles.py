"""Answering with a profile."""

from contextlib import suppress

import discord

from bot.errors import LadderError
from bot.ladder.views import curves
from bot.ladder.views.profiles import Profile
from bot.words import _
from cogs.cards.profile import profile_card
from cogs.common.call import Call

FEWEST_POINTS = 3
"""With fewer, a curve has no shape."""


async def send_profile(call: Call, profile: Profile, user: discord.User | discord.Member) -> None:
    """The figures go at once, and the curve joins them when it is drawn."""
    player = profile.live.player
    # Discord's stand-in for a missing avatar says nothing, and would only take up room.
    has_avatar = user.id == player.user_id and user.display_avatar != user.default_avatar
    with call.for_its_readers(profile.ladder):
        card = profile_card(profile, user.display_avatar.url if has_avatar else None)
    await call.send(card)
    # The card is whole without it, and it or its player's matches may be gone by now.
    with suppress(discord.HTTPException, LadderError):
        curve = await call.read(curves.curve, profile.ladder, player)
        if len(curve.rated) < FEWEST_POINTS:
            return

        def draw() -> bytes:
            from bot.charts.small import draw_small  # Slow to import, so done on this thread.

            return draw_small(curve)

        alt_text = _(
            "Line chart of {player}'s rating, from {first:.0f} to {latest:.0f}.",
            player=player.name,
            first=curve.rating[curve.rated[0]],
            latest=curve.latest[0],
        )
        await call.update(card.with_picture(await call.bot.paint(draw, card.language), alt_text))
