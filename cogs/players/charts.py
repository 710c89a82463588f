"""/chart."""

from collections.abc import Sequence
from typing import Literal

import discord
from discord import app_commands

from bot.app import LadderBot
from bot.charts.curve import Level
from bot.ladder.core.players import Who
from bot.ladder.views import charts
from cogs.cards.charts import SPANS, chart_card
from cogs.common.call import Call, Interaction, person
from cogs.common.card import Card
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, PlayerName, ladder_option, whom
from cogs.common.router import Audience
from cogs.replies.charts import with_chart

FOUR_RIVALS = 4


async def _drawn(
    call: Call,
    which: str | int | None,
    whose: Sequence[Who],
    show: str,
    span: str,
    *,
    with_caller: bool = False,
) -> Card:
    weeks, span_name = SPANS[span]
    chart = await call.read(charts.chart, which, whose, weeks, with_caller=with_caller)
    guild, by_rank = call.member.guild, show == "rank"
    tiers = [
        Level(role.name, tier.threshold)
        for tier in chart.tiers
        if tier.by_rank == by_rank and (role := guild.get_role(tier.role_id))
    ]

    async def paint() -> Card:
        ranks = await call.service.long_read(charts.ranks, chart) if by_rank else None
        with call.for_its_readers(chart.ladder):
            card = chart_card(chart, ranks, span, call.user.user_id)
        drawn = ranks or chart.curves
        return await with_chart(call.bot, card, chart.ladder, drawn, tiers, span_name)

    return await call.slowly(paint())


def _ids(listed: str) -> list[Who]:
    return [*map(int, listed.split(","))]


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
        show: Literal["rating", "rank"] = "rating",
        ladder: LadderName | None = None,
    ) -> None:
        """Draw a player's rating or rank over time, alone or beside others.

        Args:
            player: Whose rating, if not yours.
            player2: Someone to compare with.
            player3: A third player.
            player4: A fourth player.
            player5: A fifth player.
            range: How far back to go.
            guest: Someone who is a guest, or has left.
            show: Rating, or rank on the leaderboard.
        """
        call = Call(interaction)
        whose: list[Who] = [whom(call, player, guest)]
        if player and guest:
            whose.append(guest)
        whose += map(person, filter(None, (player2, player3, player4, player5)))
        with_caller = len(whose) == FOUR_RIVALS
        await call.send(await _drawn(call, ladder, whose, show, range, with_caller=with_caller))

    @component("chart-of", Audience.EVERYONE)
    async def chart_of(self, call: Call, ladder_id: int, player_id: int) -> None:
        call.private = True
        await call.send(await _drawn(call, ladder_id, [player_id], "rating", "all time"))

    @component("chart-show", Audience.EVERYONE)
    async def flip(self, call: Call, ladder_id: int, whose: str, show: str, span: str) -> None:
        await call.turn_to(await _drawn(call, ladder_id, _ids(whose), show, span))

    @component("chart-range", Audience.EVERYONE)
    async def pick_range(self, call: Call, ladder_id: int, whose: str, show: str) -> None:
        await self.flip(call, ladder_id, whose, show, call.data["values"][0])

    @component("chart-me", Audience.EVERYONE)
    async def add_me(self, call: Call, ladder_id: int, whose: str, show: str, span: str) -> None:
        await call.turn_to(await _drawn(call, ladder_id, [*_ids(whose), call.user], show, span))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Charts(bot))
