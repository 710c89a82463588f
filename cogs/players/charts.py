"""/chart."""

from collections.abc import Sequence
from typing import Literal

import discord
from discord import app_commands

from bot.app import LadderBot
from bot.ladder.core.players import Who
from bot.ladder.views import curves
from cogs.cards.charts import chart_card
from cogs.common.call import Call, Interaction, person
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, PlayerName, ladder_option, whom
from cogs.common.router import Audience
from cogs.replies.charts import with_chart

SPANS = {"month": 5, "3 months": 13, "6 months": 26, "year": 52, "season": 0, "all time": None}


async def _send_chart(
    call: Call, which: str | int | None, whose: Sequence[Who], weeks: int | None
) -> None:
    ladder, drawn = await call.read(curves.curves, which, whose, weeks)
    card = chart_card(ladder, drawn)
    await call.send(await call.slowly(with_chart(call.bot, card, ladder, drawn)))


class Charts(LadderCog):
    @app_commands.command()
    @ladder_option
    async def chart(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        player2: discord.User | None = None,
        player3: discord.User | None = None,
        player4: discord.User | None = None,
        player5: discord.User | None = None,
        range: Literal["month", "3 months", "6 months", "year", "season", "all time"] = "all time",
        guest: PlayerName | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Draw a player's rating week by week, alone or beside others.

        Args:
            player: Whose rating, if not yours.
            player2: Someone to compare with.
            player3: A third player.
            player4: A fourth player.
            player5: A fifth player.
            range: How far back to go.
            guest: Someone who is a guest, or has left.
        """
        call = Call(interaction)
        others = map(person, filter(None, (player2, player3, player4, player5)))
        await _send_chart(call, ladder, [whom(call, player, guest), *others], SPANS[range])

    @component("chart-of", Audience.EVERYONE)
    async def chart_of(self, call: Call, ladder_id: int, player_id: int) -> None:
        call.private = True
        await _send_chart(call, ladder_id, [player_id], None)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Charts(bot))
