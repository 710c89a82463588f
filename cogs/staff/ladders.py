"""/ladder: making ladders, and their seasons."""

from typing import Literal

import discord

from bot.app import LadderBot
from bot.ladder.core import ladders
from bot.ladder.staff import set_up
from bot.ladder.staff.previews import EndSeason, ResumeSeason
from cogs.cards.organiser import ladders_card
from cogs.common.call import Call
from cogs.common.changes import propose, show_change
from cogs.common.commands import add_commands, slash
from cogs.common.options import LadderName


@slash("ladder create")
async def create(call: Call, name: str, team_size: int = 1) -> None:
    """Start another ladder, with ratings of its own.

    Args:
        name: What to call it.
        team_size: Players on each side, from 1 to 5.
    """
    await show_change(call, await call.write(set_up.create, name, team_size))


@slash("ladder list")
async def list_ladders(call: Call) -> None:
    """List this server's ladders."""
    await call.send(ladders_card(await call.read(set_up.overviews)))


@slash("ladder rename")
async def rename(call: Call, name: str, ladder: LadderName | None = None) -> None:
    """Rename a ladder.

    Args:
        name: Its new name.
    """
    await show_change(call, await call.write(set_up.rename, ladder, name))


@slash("ladder archive")
async def archive(call: Call, ladder: LadderName | None = None) -> None:
    """Freeze a ladder. It stays readable, and can be reopened."""
    await show_change(call, await call.write(set_up.archive, ladder))


@slash("ladder reopen")
async def reopen(call: Call, ladder: LadderName | None = None) -> None:
    """Bring back an archived ladder."""
    await show_change(call, await call.write(set_up.reopen, ladder))


@slash("ladder default")
async def make_default(call: Call, ladder: LadderName) -> None:
    """Choose the ladder that commands mean when none is named."""
    await show_change(call, await call.write(set_up.make_default, ladder))


@slash("ladder channel")
async def tie(call: Call, ladder: LadderName, channel: discord.TextChannel | None = None) -> None:
    """Make a ladder the one that commands in a channel mean.

    Args:
        channel: The ladder's home. Leave it out to untie the ladder.
    """
    home = (channel.id, channel.name) if channel else (None, None)
    await show_change(call, await call.write(set_up.tie, ladder, *home))


@slash("ladder end-season")
async def end_season(
    call: Call, ratings: Literal["keep", "reset"] = "keep", ladder: LadderName | None = None
) -> None:
    """End the season now, announce its podium, and start the next.

    Args:
        ratings: Keep ratings with a wider RD, or have everyone start from scratch.
    """
    found = await call.read(ladders.find, ladder)
    await propose(call, EndSeason(ladder=found.id, season=found.season, fresh=ratings == "reset"))


@slash("ladder resume-season")
async def resume_season(call: Call, ladder: LadderName | None = None) -> None:
    """Take back the latest end of a season."""
    found = await call.read(ladders.find, ladder)
    await propose(call, ResumeSeason(ladder=found.id, season=found.season - 1))


async def setup(bot: LadderBot) -> None:
    add_commands(bot, create, list_ladders, rename, archive, reopen, make_default, tie)
    add_commands(bot, end_season, resume_season)
