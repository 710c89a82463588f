"""The channels in which a notice may be posted."""

from collections import Counter
from collections.abc import Iterable

import discord

from bot.ladder.core.notices import Claimed, Corrected, Disputed, LeftQueue, OneSided, Troubled
from bot.ladder.upkeep.announcements import Announcement
from cogs.common.api import Channel

STAFF_POWERS = discord.Permissions(
    administrator=True, manage_guild=True, manage_messages=True, kick_members=True, ban_members=True
)


def destinations(guild: discord.Guild, announcement: Announcement) -> list[int]:
    """In order of preference. What concerns a player's conduct is never posted in public."""
    updates, system = guild.public_updates_channel, guild.system_channel
    staff = [announcement.staff_channel, updates.id if updates else None]
    public = _public(guild, announcement)
    match announcement.notice.topic:
        case Disputed() | Corrected() | Claimed() | OneSided():
            channels = staff
        case Troubled(about=trouble):
            channels = [*staff, *public, *announcement.venues.used_in]
            channels.append(system.id if system else None)
            if trouble == "nowhere":
                usable = (c for c in guild.text_channels if _can_post(c))
                channels += [c.id for c in sorted(usable, key=_is_for_players)[:1]]
        case LeftQueue(channel=joined_in):
            channels = [joined_in, *public]
        case _:
            channels = [*public]
    return list(dict.fromkeys(filter(None, channels)))


def for_a_hello(guild: discord.Guild) -> list[discord.TextChannel]:
    """The system channel first, then those that everyone can see."""
    usable = filter(_can_post, guild.text_channels)
    return sorted(usable, key=lambda c: (c != guild.system_channel, not _is_open(c)))


def _public(guild: discord.Guild, announcement: Announcement) -> list[int]:
    """The chosen channel; else where most is played, the live board's, or any other in use."""
    venues = announcement.venues
    if venues.chosen:
        return [venues.chosen]
    played_in = (
        channel.id
        for channel in _most_used(guild, venues.played_in)
        if _is_open(channel)
        or (_is_for_players(channel) and channel.id != announcement.staff_channel)
    )
    used_in = (channel.id for channel in _most_used(guild, venues.used_in) if _is_open(channel))
    return [*filter(None, [*played_in, venues.board, *used_in])]


def _most_used(guild: discord.Guild, ids: Iterable[int]) -> list[Channel]:
    """A thread stands for its channel."""
    channels = filter(None, map(guild.get_channel_or_thread, ids))
    homes = (c.parent if isinstance(c, discord.Thread) else c for c in channels)
    uses = Counter[Channel](filter(None, homes))
    return [channel for channel, count in uses.most_common()]


def _is_open(channel: Channel) -> bool:
    return channel.permissions_for(channel.guild.default_role).view_channel


def _is_for_players(channel: Channel) -> bool:
    """Many servers keep every channel behind a members' role."""
    return any(
        channel.permissions_for(role).view_channel
        for role in channel.guild.roles
        if not (role.managed or role.permissions.value & STAFF_POWERS.value)
    )


def _can_post(channel: discord.TextChannel) -> bool:
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.send_messages and allowed.embed_links
