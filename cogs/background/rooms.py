"""Opening a match's thread, and archiving it."""

import discord

from bot.app import LadderBot
from bot.ladder.play import rooms
from bot.ladder.play.showing import GameView
from bot.ladder.service import Service
from bot.words import render, speaking
from cogs.cards.games import phrases
from cogs.common.api import passing, unless_gone
from cogs.common.text import clipped

HAS_A_THREAD = 160004


async def open_room(bot: LadderBot, service: Service, view: GameView) -> None:
    """A thread has the id of the message that it hangs from, so trying twice makes one."""
    card = view.cards[0]
    channel = bot.get_channel(card.channel_id)
    if not isinstance(channel, discord.TextChannel):  # It is in a thread already.
        await service.jot(rooms.refused, view.game.id, None)
        return
    with speaking(view.ladder.language):
        name = clipped(render(phrases.plain_summary(view.game)), 100)
    try:
        await channel.get_partial_message(card.message_id).create_thread(
            name=name, auto_archive_duration=10080
        )
    except discord.HTTPException as error:
        if passing(error):
            raise
        if error.code != HAS_A_THREAD:
            forbidden = isinstance(error, discord.Forbidden)
            await service.jot(rooms.refused, view.game.id, channel.id if forbidden else None)
            return
    await service.write(rooms.opened, view.game.id, card, card.message_id)


async def wake_room(bot: LadderBot, service: Service, view: GameView) -> None:
    """A game may begin in a room that an earlier one has just archived."""
    if view.game.room_id and not view.lines and view.game.room_shut_on is None:
        await _set_archived(bot, view.game.room_id, archived=False)
        await service.jot(rooms.shut, view.game.id, "")


async def _set_archived(bot: LadderBot, room_id: int, *, archived: bool) -> None:
    room = await unless_gone(bot.fetch_channel(room_id))
    if isinstance(room, discord.Thread) and room.archived != archived:
        await unless_gone(room.edit(archived=archived))


async def shut_room(bot: LadderBot, service: Service, view: GameView, digest: str) -> None:
    """Again after each edit of its card, which reopens it. The last game to end there shuts it."""
    room_id = view.game.room_id
    if not room_id or digest == view.game.room_shut_on:
        return
    if not await service.read(rooms.is_in_use, room_id):
        await _set_archived(bot, room_id, archived=True)
    await service.jot(rooms.shut, view.game.id, digest)
