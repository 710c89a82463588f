"""/record. Discord can hide a command only by permission, so all see it, and the rule checks."""

import discord
from discord import app_commands

from bot.app import LadderBot
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog, component
from cogs.common.options import GuestName, LadderName, ladder_option, member_or_guest
from cogs.common.router import Audience
from cogs.replies.recording import REFEREE


class Referees(LadderCog):
    @app_commands.command()
    @ladder_option
    async def record(
        self,
        interaction: Interaction,
        winner: discord.User | None = None,
        loser: discord.User | None = None,
        guest_winner: GuestName | None = None,
        guest_loser: GuestName | None = None,
        draw: bool = False,
        score: str | None = None,
        date: str | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """As a referee, record other people's match outright.

        Args:
            winner: Who won, or either player in a draw.
            loser: Who lost, or the other player.
            guest_winner: Who won, if they aren't on Discord.
            guest_loser: Who lost, if they aren't on Discord.
            draw: It was a draw.
            score: The winner's first, like 3-1.
            date: When it was played, like 2026-03-31 or 2026-03-31 19:00.
        """
        call = Call(interaction, private=True)
        won, lost = member_or_guest(winner, guest_winner), member_or_guest(loser, guest_loser)
        await REFEREE.from_command(call, ladder, won, lost, draw, score, date)

    @component("referee-teams", Audience.REFEREES)
    async def team_record(self, call: Call, draw: int, ladder_id: int, date: str = "") -> None:
        await REFEREE.from_form(call, draw, ladder_id, date)

    @component("referee-same-game", Audience.REFEREES)
    async def same_game(self, call: Call, preview_id: int, game_id: int) -> None:
        await REFEREE.same_game(call, preview_id, game_id)

    @component("referee-another-game", Audience.REFEREES)
    async def another_game(self, call: Call, preview_id: int) -> None:
        await REFEREE.another_game(call, preview_id)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Referees(bot))
