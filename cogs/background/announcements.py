"""Posting recaps, podiums, disputes and warnings, each once."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

import discord

from bot.app import LadderBot
from bot.ladder.play import games
from bot.ladder.play.games import GameView
from bot.ladder.replay import ratings
from bot.ladder.service import Service
from bot.ladder.upkeep import announcements
from bot.ladder.upkeep.announcements import Podium, Post
from bot.ladder.views.recaps import Recap
from bot.records.chores import ChoreKind
from cogs.cards.game import game_card
from cogs.cards.news import podium_card, recap_card
from cogs.cards.organiser import warning_card
from cogs.cards.player import with_chart
from cogs.cards.staff import case_card
from cogs.common.api import passing
from cogs.common.card import Card


async def _card(bot: LadderBot, post: Post) -> Card:
    match post.content:
        case Recap() as recap:
            card = recap_card(recap)
            return await with_chart(bot, card, post.ladder, recap.curves) if recap.curves else card
        case Podium() as podium:
            return podium_card(post.ladder, podium)
        case str() as warning:
            return warning_card(post.ladder, warning)
        case GameView() as pairing if post.notice.kind == "pairing":
            return game_card(pairing)
        case case:
            return case_card(case)


def _destinations(guild: discord.Guild, post: Post) -> list[int]:
    """In order of preference. What concerns a player's conduct is never posted in public."""
    updates, system = guild.public_updates_channel, guild.system_channel
    staff = [post.staff_channel, updates.id if updates else None]
    match post.notice.kind:
        case "dispute" | "farming":
            channels = staff
        case "warning":
            channels = [
                *staff,
                post.public_channel,
                post.ladder.row.last_channel_id,
                system.id if system else None,
            ]
        case _:
            channels = [post.public_channel]
    return list(dict.fromkeys(filter(None, channels)))


async def deliver(bot: LadderBot, service: Service, notice_id: int) -> None:
    guild, notice = (
        bot.get_guild(service.guild_id),
        await service.read(announcements.pending, notice_id),
    )
    if not notice:
        return
    read = service.read
    if notice.kind in ("recap", "podium"):
        await service.long_job(ratings.repair, notice.ladder_id)
        read = service.long_read
    if guild and (post := await read(announcements.prepare, notice)):
        for channel_id in _destinations(guild, post):
            try:
                message_id = await _send_once(bot, service, post, channel_id)
            except discord.HTTPException as error:
                if passing(error):
                    raise
                await service.jot(announcements.warn, notice.ladder_id, "channel", channel_id)
                continue
            if notice.kind == "pairing" and isinstance(post.content, GameView):
                await service.jot(games.note_card, post.content.game, channel_id, message_id)
            break
    await service.write(announcements.mark, notice.id, "done")


async def _send_once(bot: LadderBot, service: Service, post: Post, channel_id: int) -> int:
    """Discord honours a nonce for minutes only, so after a crash the channel is searched too."""
    notice, channel, card = (
        post.notice,
        bot.get_partial_messageable(channel_id),
        await _card(bot, post),
    )
    assert card.embed
    card.embed.timestamp = datetime.fromtimestamp(notice.at, UTC)
    if notice.state == "tried":
        with suppress(discord.Forbidden):
            async for message in channel.history(
                after=card.embed.timestamp - timedelta(minutes=1), limit=500
            ):
                if message.author == bot.user and any(_same(e, card.embed) for e in message.embeds):
                    return message.id
    await service.write(announcements.mark, notice.id, "tried")
    return (await channel.send(**card.to_send(), nonce=f"{notice.id}-{notice.at}")).id


def _same(one: discord.Embed, other: discord.Embed) -> bool:
    return (one.timestamp, one.title, _opening(one)) == (
        other.timestamp,
        other.title,
        _opening(other),
    )


def _opening(embed: discord.Embed) -> str:
    return (embed.description or "")[:24]


async def setup(bot: LadderBot) -> None:
    bot.ticker.handlers[ChoreKind.NOTICE] = partial(deliver, bot)
