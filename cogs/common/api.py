"""Calls to Discord that are not answers to an interaction."""

import logging
import re
from collections.abc import AsyncIterator, Awaitable, Sequence
from datetime import datetime

import discord
from discord.http import Route

from bot.app import LadderBot
from bot.errors import LadderError
from bot.ladder.core.context import Person
from bot.words import _
from cogs.common.card import Card
from cogs.common.text import clipped

log = logging.getLogger(__name__)

TOO_MANY_EDITS, THREAD_ARCHIVED, NEEDS_TWO_FACTOR = 30046, 50083, 60003

type Channel = discord.abc.GuildChannel | discord.Thread


def passing(error: discord.HTTPException) -> bool:
    """Whether trying again later could help."""
    return error.status == 429 or error.status >= 500 or error.code == TOO_MANY_EDITS


async def unless_gone[T](request: Awaitable[T]) -> T | None:
    """None if the message or channel is gone, or out of reach. Passing trouble is raised."""
    try:
        return await request
    except discord.HTTPException as error:
        if passing(error):
            raise
        return None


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


async def search_members(bot: LadderBot, guild: discord.Guild, name: str) -> list[Person]:
    """Members with a name that starts like this, once under each of their names."""
    search = Route("GET", "/guilds/{guild_id}/members/search", guild_id=guild.id)
    try:  # discord.py has no method for this, the only search that is said to match nicknames.
        rows = await bot.http.request(search, params={"query": name, "limit": 100})
        found = [discord.Member(data=row, guild=guild, state=bot._connection) for row in rows]
    except Exception as error:  # Besides refusals: the demo's Discord has no such route.
        log.info("Searching usernames alone: %s", error)
        found = await guild.query_members(name, limit=100, cache=False)
    return [Person(m.id, known) for m in found if not m.bot for known in (m.name, m.display_name)]


def may_send(channel: object, may: discord.Permissions) -> bool:
    if not isinstance(channel, discord.Thread):
        return may.view_channel and may.send_messages
    unlocked = may.manage_threads or not channel.locked
    return may.view_channel and may.send_messages_in_threads and unlocked


def may_post(channel: Channel) -> bool:
    """Whether the bot can send a card there, with its picture."""
    mine = channel.permissions_for(channel.guild.me)
    return may_send(channel, mine) and mine.embed_links and mine.attach_files


def is_shut_out_of(channel: object) -> bool:
    """A command can come from a private thread that the bot isn't in, and so wasn't told of."""
    return (
        isinstance(channel, discord.Thread)
        and channel.is_private()
        and not channel.guild.get_thread(channel.id)
    )


def check_postable(channel: Channel, caller: discord.Member) -> None:
    # Without View Channel, Discord hides its name, and who else may post there.
    if not channel.permissions_for(channel.guild.me).view_channel:
        raise LadderError(
            _("There I need View Channel, Send Messages, Embed Links and Attach Files.")
        )
    if is_shut_out_of(channel):
        raise LadderError(_("I'm not in this private thread. Mention me in it, then try again."))
    if not may_send(channel, channel.permissions_for(caller)):
        raise LadderError(
            _("You can't post in #{name}, so you can't have me post there.", name=channel.name)
        )
    if may_post(channel):
        return
    if isinstance(channel, discord.Thread):
        raise LadderError(
            _(
                "I need Send Messages in Threads, Embed Links and Attach Files here, and the"
                " thread must be unlocked."
            )
        )
    raise LadderError(
        _(
            "In #{name} I need View Channel, Send Messages, Embed Links and Attach Files.",
            name=channel.name,
        )
    )


async def post(bot: LadderBot, channel_id: int, card: Card, nonce: str) -> discord.Message:
    """A forum takes no messages, so there the card opens a post of its own."""
    forum = bot.get_channel(channel_id)
    if not isinstance(forum, discord.ForumChannel):
        return await bot.get_partial_messageable(channel_id).send(**card.to_send(), nonce=nonce)
    assert card.embed and card.embed.title
    title = re.sub(r"\\(.)", r"\1", card.embed.title)  # A post's title has no Markdown.
    open_tags = [tag for tag in forum.available_tags if not tag.moderated]
    opened = await forum.create_thread(
        name=clipped(title, 100),
        applied_tags=open_tags[:1] if forum.flags.require_tag else [],
        **card.to_send(),
    )
    return opened.message


async def posted_since(
    bot: LadderBot, channel_id: int, since: datetime
) -> AsyncIterator[discord.Message]:
    """The messages among which any that `post` sent there would be."""
    forum = bot.get_channel(channel_id)
    if not isinstance(forum, discord.ForumChannel):
        channel = bot.get_partial_messageable(channel_id)
        async for message in channel.history(after=since, limit=500):
            yield message
        return
    for thread in forum.threads:
        if thread.owner_id == forum.guild.me.id and discord.utils.snowflake_time(thread.id) > since:
            async for message in thread.history(limit=1, oldest_first=True):
                yield message


async def edit(bot: LadderBot, channel_id: int, message_id: int, card: Card) -> discord.Message:
    """Edits don't keep a thread open, and an archived one refuses them, so it is reopened."""
    message = bot.get_partial_messageable(channel_id).get_partial_message(message_id)
    try:
        return await message.edit(**card.to_edit())
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED:
            raise
        thread = await bot.fetch_channel(channel_id)
        if not isinstance(thread, discord.Thread) or thread.locked:
            raise
    await thread.edit(archived=False)
    return await message.edit(**card.to_edit())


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


def may_grant(role: discord.Role) -> bool:
    return role.guild.me.guild_permissions.manage_roles and role.is_assignable()


def has_powers(role: discord.Role) -> bool:
    """Anywhere in the server, beyond those that everyone has."""
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    beyond = POWERS.value & ~role.guild.default_role.permissions.value
    return any(allowed.value & beyond for allowed in (role.permissions, *in_channels))


def sees_every_channel(guild: discord.Guild) -> bool:
    """Discord hides the overwrites of any other, so `has_powers` could miss some."""
    return all(channel.permissions_for(guild.me).view_channel for channel in guild.channels)
