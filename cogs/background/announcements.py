"""Posting recaps, podiums, disputes, warnings and lost places in a queue, each once."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord

from bot.app import LadderBot
from bot.ladder.core import notices
from bot.ladder.core.notices import Disputed, LeftQueue, OneSided, SeasonOver, Troubled, WeekEnded
from bot.ladder.play import showing
from bot.ladder.replay import ratings
from bot.ladder.service import Service
from bot.ladder.upkeep import announcements
from bot.ladder.upkeep.announcements import Announcement, LostPlaces, Podium
from bot.ladder.views.recaps import Recap
from bot.records.chores import ChoreKind
from bot.records.games import GameMessage
from cogs.cards.news import podium_card, recap_card
from cogs.cards.organiser import warning_card
from cogs.cards.queue import lost_places_card
from cogs.cards.staff import case_card
from cogs.common.api import passing, post, posted_since
from cogs.common.card import Card
from cogs.common.cog import LadderCog, chore
from cogs.replies.charts import with_chart


async def _card(bot: LadderBot, announcement: Announcement) -> Card:
    match announcement.content:
        case Recap() as recap:
            card = recap_card(recap)
            return (
                await with_chart(bot, card, announcement.ladder, recap.curves)
                if recap.curves
                else card
            )
        case Podium() as podium:
            return podium_card(announcement.ladder, podium)
        case Troubled() as warning:
            return warning_card(announcement.ladder, warning)
        case LostPlaces() as lost:
            return lost_places_card(announcement.ladder, lost)
        case case:
            return case_card(case)


def _destinations(guild: discord.Guild, announcement: Announcement) -> list[int]:
    """In order of preference. What concerns a player's conduct is never posted in public."""
    updates, system = guild.public_updates_channel, guild.system_channel
    staff = [announcement.staff_channel, updates.id if updates else None]
    match announcement.notice.topic:
        case Disputed() | OneSided():
            channels = staff
        case Troubled():
            channels = [
                *staff,
                announcement.public_channel,
                announcement.ladder.row.last_channel_id,
                system.id if system else None,
            ]
        case LeftQueue(channel=joined_in):
            channels = [joined_in, announcement.public_channel]
        case _:
            channels = [announcement.public_channel]
    return list(dict.fromkeys(filter(None, channels)))


async def _send_once(
    bot: LadderBot, service: Service, announcement: Announcement, channel_id: int
) -> int:
    """Discord honours a nonce for minutes only, so after a crash the channel is searched too."""
    notice, card = announcement.notice, await _card(bot, announcement)
    assert card.embed
    card.embed.timestamp = datetime.fromtimestamp(notice.at, UTC)
    if notice.state == "tried":
        with suppress(discord.Forbidden):
            since = card.embed.timestamp - timedelta(minutes=1)
            async for message in posted_since(bot, channel_id, since):
                alike = any(_same(posted, card.embed) for posted in message.embeds)
                if message.author == bot.user and alike and message.raw_mentions == [*card.pings]:
                    return message.id
    await service.write(announcements.mark, notice.id, "tried")
    return (await post(bot, channel_id, card, nonce=f"{notice.id}-{notice.at}")).id


def _same(one: discord.Embed, other: discord.Embed) -> bool:
    return (one.timestamp, one.title, _opening(one)) == (
        other.timestamp,
        other.title,
        _opening(other),
    )


def _opening(embed: discord.Embed) -> str:
    return (embed.description or "")[:24]


class Announcements(LadderCog):
    @chore(ChoreKind.NOTICE)
    async def deliver(self, service: Service, notice_id: int) -> None:
        guild = self.bot.get_guild(service.guild_id)
        if not (notice := await service.read(announcements.pending, notice_id)):
            return
        read = service.read
        if isinstance(notice.topic, WeekEnded | SeasonOver):
            await service.long_job(ratings.repair, notice.ladder_id)
            read = service.long_read
        if guild and (announcement := await read(announcements.prepare, notice)):
            for channel_id in _destinations(guild, announcement):
                try:
                    message_id = await _send_once(self.bot, service, announcement, channel_id)
                except discord.HTTPException as error:
                    if passing(error):
                        raise
                    await service.jot(notices.warn, notice.ladder_id, "channel", channel_id)
                    continue
                if isinstance(notice.topic, Disputed):
                    case = GameMessage("case", channel_id, message_id, "")
                    await service.jot(showing.note_more, notice.topic.game, case)
                break
        await service.write(announcements.finish, notice)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Announcements(bot))
