"""Posting each notice once, and keeping posted recaps, podiums and claims true."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord

from bot.app import LadderBot
from bot.ladder.core import notices
from bot.ladder.core.notices import (
    Claimed,
    Disputed,
    PlayersWanted,
    SeasonOver,
    Troubled,
    WeekEnded,
)
from bot.ladder.play import messages
from bot.ladder.play.queue import QueueView
from bot.ladder.replay import odds, ratings
from bot.ladder.service import Service
from bot.ladder.upkeep import announcements
from bot.ladder.upkeep.announcements import Announcement, LostPlaces, Podium, Retracted
from bot.ladder.views.recaps import Recap
from bot.records.chores import ChoreKind
from bot.records.games import GameMessage
from bot.records.posts import Post
from bot.words import _, render, speaking
from cogs.background.destinations import destinations
from cogs.cards.news import podium_card, recap_card, retracted_card
from cogs.cards.organiser import warning_card
from cogs.cards.queue import lost_places_card, players_wanted_card
from cogs.cards.staff import case_card
from cogs.common.api import edit, passing, post, posted_since, unless_gone
from cogs.common.card import Card, for_everyone
from cogs.common.cog import LadderCog, chore
from cogs.replies import queue_role
from cogs.replies.charts import with_chart


@for_everyone
def _card(announcement: Announcement) -> Card:
    match announcement.content:
        case Recap() as recap:
            return recap_card(recap)
        case Retracted(topic=topic):
            return retracted_card(announcement.ladder, topic)
        case Podium() as podium:
            return podium_card(announcement.ladder, podium)
        case Troubled() as warning:
            return warning_card(announcement.ladder, warning)
        case LostPlaces() as lost:
            return lost_places_card(announcement.ladder, lost)
        case QueueView() as view:
            return players_wanted_card(view)
        case case:
            return case_card(case)


async def _finished_card(bot: LadderBot, announcement: Announcement) -> Card:
    """With its time, and any chart."""
    card, content = _card(announcement), announcement.content
    assert card.embed
    card.embed.timestamp = datetime.fromtimestamp(announcement.notice.at, UTC)
    if isinstance(content, Recap) and content.curves:
        return await with_chart(bot, card, announcement.ladder, content.curves)
    return card


def _channels(guild: discord.Guild, announcement: Announcement) -> list[int]:
    """A role is pinged in one place or not at all, so that a retry can't ping it twice."""
    if isinstance(topic := announcement.notice.topic, PlayersWanted):
        return [topic.channel] if queue_role.can_ping(guild, topic.role) else []
    return destinations(guild, announcement)


async def _catch_up(service: Service, ladder_id: int) -> None:
    await service.long_job(ratings.repair, ladder_id)
    await service.long_job(odds.rebuild, ladder_id)


async def _send_once(
    bot: LadderBot, service: Service, announcement: Announcement, channel_id: int
) -> discord.Message:
    """Discord honours a nonce for minutes only, so after a crash the channel is searched too."""
    notice, card = announcement.notice, await _finished_card(bot, announcement)
    assert card.embed and card.embed.timestamp
    if notice.state == "tried":
        with suppress(discord.Forbidden):
            since = card.embed.timestamp - timedelta(minutes=1)
            async for message in posted_since(bot, channel_id, since):
                alike = any(_same(posted, card.embed) for posted in message.embeds)
                if message.author == bot.user and alike and message.raw_mentions == [*card.pings]:
                    return message
    await service.write(announcements.mark, notice.id, "tried")
    return await post(bot, channel_id, card, nonce=f"{notice.id}-{notice.at}")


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
        if is_news := isinstance(notice.topic, WeekEnded | SeasonOver):
            await _catch_up(service, notice.ladder_id)
            read = service.long_read
        if guild and (announcement := await read(announcements.prepare, notice)):
            channels = _channels(guild, announcement)
            if is_news and not channels:
                await service.jot(notices.warn, notice.ladder_id, "nowhere", 0)
            for channel_id in channels:
                try:
                    sent = await _send_once(self.bot, service, announcement, channel_id)
                except discord.HTTPException as error:
                    if passing(error):
                        raise
                    await service.jot(notices.warn, notice.ladder_id, "channel", channel_id)
                    continue
                if isinstance(notice.topic, Disputed):
                    case = GameMessage("case", sent.channel.id, sent.id, "")
                    await service.jot(messages.note_more, notice.topic.game, case)
                if is_news or isinstance(notice.topic, Claimed):
                    shown = Post(sent.channel.id, sent.id, _card(announcement).digest())
                    await service.jot(announcements.note_post, notice, shown)
                break
        await service.write(announcements.finish, notice)

    @chore(ChoreKind.NEWS)
    async def keep_true(self, service: Service, notice_id: int) -> None:
        found = await service.read(announcements.posted, notice_id)
        if not (found and self.bot.get_guild(service.guild_id)):
            return
        notice, shown = found
        if not isinstance(notice.topic, Claimed):
            await _catch_up(service, notice.ladder_id)
        announcement = await service.long_read(announcements.revise, notice)
        if (digest := _card(announcement).digest()) == shown.digest:
            return
        card = await _finished_card(self.bot, announcement)
        assert card.embed
        with speaking(card.language):
            card.embed.set_footer(text=render(_("Updated since posting")))
        edited = await unless_gone(edit(self.bot, shown.channel_id, shown.message_id, card))
        now_shown = shown._replace(digest=digest) if edited else None
        await service.jot(announcements.note_post, notice, now_shown)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Announcements(bot))
