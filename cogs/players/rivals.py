"""/versus and /suggest."""

import discord
from discord import app_commands

from bot.app import LadderBot
from bot.ladder.views import rivals
from cogs.cards.rivals import suggestions_card, versus_card
from cogs.common.call import Call, Interaction, person
from cogs.common.cog import LadderCog
from cogs.common.options import LadderName, PlayerName, ladder_option, whom
from cogs.replies.charts import with_chart


class Rivals(LadderCog):
    @app_commands.command()
    @ladder_option
    async def versus(
        self,
        interaction: Interaction,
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
        call = Call(interaction)
        found = await call.read(rivals.versus, ladder, whom(call, player, guest), person(opponent))
        card = versus_card(found)
        if found.curves:
            card = await call.slowly(with_chart(call.bot, card, found.ladder, found.curves))
        await call.send(card)

    @app_commands.command()
    @ladder_option
    async def suggest(self, interaction: Interaction, ladder: LadderName | None = None) -> None:
        """Find opponents who would give you a good game."""
        call = Call(interaction, private=True)
        await call.send(
            suggestions_card(*await call.read(rivals.suggest, ladder), call.service.now)
        )


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Rivals(bot))
