"""/versus and /suggest."""

import discord

from bot.app import LadderBot
from bot.ladder.views import rivals
from cogs.cards.player import with_chart
from cogs.cards.rivals import suggestions_card, versus_card
from cogs.common.call import Call, person
from cogs.common.commands import add_commands, slash
from cogs.common.options import LadderName, PlayerName, whom


@slash("versus")
async def versus(
    call: Call,
    opponent: discord.User,
    player: discord.User | None = None,
    guest: PlayerName | None = None,
    ladder: LadderName | None = None,
) -> None:
    """Compare two players: their meetings, the odds, and both ratings over time.

    Args:
        opponent: The other player.
        player: The first player, if not you.
        guest: A first player who was imported by name, or has left.
    """
    found = await call.read(rivals.versus, ladder, whom(call, player, guest), person(opponent))
    card = versus_card(found)
    if found.curves:
        card = await call.slowly(with_chart(call.bot, card, found.ladder, found.curves))
    await call.send(card)


@slash("suggest", private=True)
async def suggest(call: Call, ladder: LadderName | None = None) -> None:
    """Find opponents who would give you a good game."""
    await call.send(suggestions_card(*await call.read(rivals.suggest, ladder), call.service.now))


async def setup(bot: LadderBot) -> None:
    add_commands(bot, versus, suggest)
