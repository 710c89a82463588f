"""/versus and /suggest."""

from functools import partial

import discord
from discord import app_commands

from bot.app import LadderBot
from bot.ladder.views import rivals
from cogs.cards.rivals import suggestions_card, versus_card
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog
from cogs.common.options import LadderName, PlayerName, ladder_option, one_of, whom
from cogs.replies.charts import picture_after, with_chart


class Rivals(LadderCog):
    @app_commands.command()
    @ladder_option
    async def versus(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        guest_opponent: PlayerName | None = None,
        player: discord.User | None = None,
        guest: PlayerName | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Compare two players: their meetings, the odds, and both ratings over time.

        Args:
            opponent: The other player.
            player: The first player, if not you.
            guest_opponent: The other player, if they are a guest or have left.
            guest: A first player who is a guest, or has left.
        """
        call = Call(interaction)
        if not (opponent or guest_opponent):  # A guest named alone can only be the opponent.
            guest, guest_opponent = None, guest
        pair = whom(call, player, guest), one_of(opponent, guest_opponent)
        found = await call.read(rivals.versus, ladder, *pair)
        with call.for_its_readers(found.ladder):
            card = versus_card(found)
        if found.curves:
            painted = partial(with_chart, call.bot, card, found.ladder, found.curves)
            await picture_after(call, call.send, card, painted)
        else:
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
