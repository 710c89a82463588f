"""/ladder: making ladders, and their seasons."""

from typing import Literal

import discord
from discord import app_commands

from bot.ladder.core import ladders
from bot.ladder.staff import set_up
from bot.ladder.staff.deletion import DeleteLadder
from bot.ladder.staff.seasons import EndSeason, ResumeSeason
from cogs.cards.organiser import ladders_card
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog
from cogs.common.options import LadderName, ladder_option
from cogs.replies.changes import show_change, show_preview


class Ladders(LadderCog):
    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: str,
        kind: Literal["duels", "teams", "free-for-all"] | None = None,
        team_size: int | None = None,
        smallest_table: int | None = None,
        largest_table: int | None = None,
    ) -> None:
        """Start another ladder, with ratings of its own.

        Args:
            name: What to call it.
            kind: Duels are 1v1. Teams start as 2v2, and a free-for-all as tables of 3 to 8.
            team_size: Players on each side, from 1 to 12.
            smallest_table: The fewest players, or teams, in a free-for-all, from 2 to 24.
            largest_table: The most players, or teams, in a free-for-all, from 3 to 24.
        """
        call = Call(interaction, private=True)
        options = {
            "team_size": team_size,
            "smallest_table": smallest_table,
            "largest_table": largest_table,
        }
        sizes = {option: size for option, size in options.items() if size is not None}
        await show_change(call, await call.write(set_up.create, name, kind, sizes))

    @app_commands.command(name="list")
    async def list_ladders(self, interaction: Interaction) -> None:
        """List this server's ladders."""
        call = Call(interaction, private=True)
        await call.send(ladders_card(await call.read(set_up.overviews)))

    @app_commands.command()
    @ladder_option
    async def rename(
        self, interaction: Interaction, name: str, ladder: LadderName | None = None
    ) -> None:
        """Rename a ladder.

        Args:
            name: Its new name.
        """
        call = Call(interaction, private=True)
        await show_change(call, await call.write(set_up.rename, ladder, name))

    @app_commands.command()
    @ladder_option
    async def archive(self, interaction: Interaction, ladder: LadderName | None = None) -> None:
        """Freeze a ladder. It stays readable, and can be reopened."""
        call = Call(interaction, private=True)
        await show_change(call, await call.write(set_up.archive, ladder))

    @app_commands.command()
    @ladder_option
    async def reopen(self, interaction: Interaction, ladder: LadderName | None = None) -> None:
        """Bring back an archived ladder."""
        call = Call(interaction, private=True)
        await show_change(call, await call.write(set_up.reopen, ladder))

    @app_commands.command()
    @app_commands.describe(ladder="Which ladder.")
    async def delete(self, interaction: Interaction, ladder: LadderName) -> None:
        """Delete a ladder and its matches for good. You see a preview first."""
        call = Call(interaction, private=True)
        found = await call.read(ladders.find, ladder)
        await show_preview(call, DeleteLadder(ladder=found.id))

    @app_commands.command(name="default")
    @ladder_option
    async def make_default(self, interaction: Interaction, ladder: LadderName) -> None:
        """Choose the ladder that commands mean when none is named."""
        call = Call(interaction, private=True)
        await show_change(call, await call.write(set_up.make_default, ladder))

    @app_commands.command(name="channel")
    @ladder_option
    async def tie(
        self,
        interaction: Interaction,
        ladder: LadderName,
        channel: discord.TextChannel | None = None,
    ) -> None:
        """Make a ladder the one that commands in a channel mean.

        Args:
            channel: The ladder's home. Leave it out to untie the ladder.
        """
        call = Call(interaction, private=True)
        home = (channel.id, channel.name) if channel else (None, None)
        await show_change(call, await call.write(set_up.tie, ladder, *home))

    @app_commands.command(name="end-season")
    @ladder_option
    async def end_season(
        self,
        interaction: Interaction,
        ratings: Literal["keep", "reset"] = "keep",
        ladder: LadderName | None = None,
    ) -> None:
        """End the season now, announce its podium, and start the next.

        Args:
            ratings: Keep ratings with a wider RD, or have everyone start from scratch.
        """
        call = Call(interaction, private=True)
        found = await call.read(ladders.find, ladder)
        await show_preview(
            call, EndSeason(ladder=found.id, season=found.season, fresh=ratings == "reset")
        )

    @app_commands.command(name="resume-season")
    @ladder_option
    async def resume_season(
        self, interaction: Interaction, ladder: LadderName | None = None
    ) -> None:
        """Take back the latest end of a season."""
        call = Call(interaction, private=True)
        found = await call.read(ladders.find, ladder)
        await show_preview(call, ResumeSeason(ladder=found.id, season=found.season - 1))
