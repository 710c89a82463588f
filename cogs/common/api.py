"""Calls to Discord that are not answers to an interaction."""

from collections.abc import Sequence

import discord

from bot.app import LadderBot
from bot.errors import LadderError
from bot.words import _

POSTING = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)


def passing(error: discord.HTTPException) -> bool:
    """Whether trying again later could help."""
    too_many_edits = 30046
    return error.status == 429 or error.status >= 500 or error.code == too_many_edits


def reachable(bot: LadderBot, guild_id: int) -> discord.Guild | None:
    guild = bot.get_guild(guild_id)
    return guild if guild and not guild.unavailable else None


async def members(bot: LadderBot, guild: discord.Guild, ids: Sequence[int]) -> list[discord.Member]:
    """Those of up to 100 users who are in the server. This needs no privileged intent."""
    if not ids:
        return []
    if bot.is_ws_ratelimited():
        raise TimeoutError("The gateway is at its rate limit")
    return await guild.query_members(user_ids=list(ids), limit=100, cache=False)


def check_postable(
    channel: discord.abc.GuildChannel | discord.Thread, caller: discord.Member
) -> None:
    if not channel.permissions_for(caller).send_messages:
        raise LadderError(
            _("You can't post in #{name}, so you can't have me post there.", name=channel.name)
        )
    if not channel.permissions_for(channel.guild.me) >= POSTING:
        raise LadderError(
            _(
                "In #{name} I need View Channel, Send Messages, Embed Links and Attach Files.",
                name=channel.name,
            )
        )


POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
)


def has_powers(role: discord.Role) -> bool:
    """Anywhere in the server, beyond those that everyone has."""
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    beyond = POWERS.value & ~role.guild.default_role.permissions.value
    return any(allowed.value & beyond for allowed in (role.permissions, *in_channels))
