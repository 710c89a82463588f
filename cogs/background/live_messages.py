"""Keeping games' cards and ladders' panels current."""

from math import ceil
from zlib import crc32

import discord
from discord.ext import commands

from bot.app import LadderBot
from bot.ladder.play import messages, reminding, rooms, showing
from bot.ladder.play.showing import Ask, GameView
from bot.ladder.replay import ratings
from bot.ladder.service import Service
from bot.ladder.upkeep import panels
from bot.records.chores import ChoreKind
from bot.records.games import OPEN, GameMessage
from cogs.background.rooms import open_room, shut_room, wake_room
from cogs.cards.games.card import game_card, ping_card
from cogs.cards.games.cases import game_case
from cogs.cards.games.line import line_card
from cogs.cards.games.times import reminder_card
from cogs.common.api import edit, passing, unless_gone
from cogs.common.card import Card, for_everyone
from cogs.common.cog import LadderCog, chore
from cogs.replies.panels import panel_card


class LiveMessages(LadderCog):
    @chore(ChoreKind.CARD)
    async def refresh_game(self, service: Service, game_id: int) -> None:
        """Make a game's messages what they should be, however they were left."""
        view = await service.read(showing.if_still_there, game_id)
        if view and view.before_replay:
            await service.long_job(ratings.repair, view.ladder.id)
            view = await service.read(showing.if_still_there, game_id)
        if not (view and self.bot.get_guild(service.guild_id)):
            return
        if view.wants_a_room and not view.cards:  # Its players are called once, to the room.
            for channel_id in sorted(view.channels_without_a_card)[:1]:
                await self._post_card(service, view, channel_id, quietly=True)
            view = await service.read(showing.show, game_id)
        if view.wants_a_room and view.cards:
            await open_room(self.bot, service, view)
            view = await service.read(showing.show, game_id)
        for message in view.spent:
            await unless_gone(self._message(message.channel_id, message.message_id).delete())
            await service.jot(messages.forget, game_id, message)
        for message in view.cards:
            await self._redraw(service, game_id, message, game_card(view))
        for message in (message for message in view.messages if message.role == "case"):
            await self._redraw(service, game_id, message, for_everyone(game_case)(view))
        for channel_id in sorted(view.channels_without_a_card):
            await self._post_card(service, view, channel_id)
        if view.ask and view.owes_a_ping and view.cards:
            await self._ping(service, view, view.ask)
        if view.game.room_id:
            await self._tend_room(service, view)

    async def _tend_room(self, service: Service, view: GameView) -> None:
        game, line = view.game, line_card(view)
        for message in view.lines:
            await self._redraw(service, game.id, message, line)
        # One that began in another's room gets its line as it counts. A deleted line stays deleted.
        if game.room_parent_id and game.number and not (view.lines or game.room_shut_on):
            channel = self.bot.get_partial_messageable(game.room_parent_id)
            if sent := await unless_gone(channel.send(**line.to_send(), nonce=f"line.{game.id}")):
                posted = GameMessage("line", channel.id, sent.id, line.digest())
                await service.jot(messages.note_message, game.id, posted)
        if game.state in OPEN:
            await wake_room(self.bot, service, view)
        else:
            await shut_room(self.bot, service, view, game_card(view).digest())

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        service = self.bot.service(thread.guild_id)
        if await service.read(rooms.is_in_use, thread.thread_id):
            await service.write(rooms.deleted, thread.thread_id)

    @chore(ChoreKind.REMINDER)
    async def remind(self, service: Service, game_id: int) -> None:
        due = await service.write(reminding.take, game_id)
        if not (due and due.view.cards and self.bot.get_guild(service.guild_id)):
            return
        card, key = due.view.cards[-1], due.reminder.key
        channel = self.bot.get_partial_messageable(card.channel_id)
        message = reminder_card(due, due.view.link_to(card)).to_send()
        try:
            sent = await channel.send(**message, nonce=f"{game_id}.{crc32(key.encode())}")
        except discord.HTTPException as error:
            if passing(error):
                pause = ceil(getattr(error, "retry_after", 0))
                await service.jot(reminding.give_back, game_id, due.reminder, pause)
            return
        posted = GameMessage("reminder", channel.id, sent.id, key)
        await service.jot(messages.note_more, game_id, posted)

    async def _redraw(
        self, service: Service, game_id: int, message: GameMessage, card: Card
    ) -> None:
        if (digest := card.digest()) == message.digest:
            return
        if await self._edit(message.channel_id, message.message_id, card):
            await service.jot(messages.note_edit, game_id, message, digest)
        else:
            await service.jot(messages.forget, game_id, message, lost=True)

    async def _post_card(
        self, service: Service, view: GameView, channel_id: int, *, quietly: bool = False
    ) -> None:
        card, channel = game_card(view), self.bot.get_partial_messageable(channel_id)
        card.pings = [] if quietly else card.pings
        nonce = f"{view.game.id}.{view.game.ballot}.{channel_id % 10**9}"
        if sent := await unless_gone(channel.send(**card.to_send(), nonce=nonce)):
            message = GameMessage("card", channel_id, sent.id, card.digest())
            await service.jot(
                messages.note_message, view.game.id, message, view.ask if card.pings else None
            )
        else:
            await service.jot(messages.cannot_post, view.game, channel_id)

    async def _ping(self, service: Service, view: GameView, ask: Ask) -> None:
        looking = {seat.channel_id for seat in view.game.seats if seat.player in ask.whom}
        for card in [card for card in view.cards if card.channel_id in looking] or view.cards:
            channel = self.bot.get_partial_messageable(card.channel_id)
            if sent := await unless_gone(
                channel.send(**ping_card(view, view.link_to(card)).to_send())
            ):
                ping = GameMessage("ping", card.channel_id, sent.id, ask.key)
                await service.jot(messages.note_message, view.game.id, ping)
        await service.jot(messages.note_announced, view.game.id, ask)

    @chore(ChoreKind.PANELS)
    async def refresh_panels(self, service: Service, ladder_id: int) -> None:
        for panel in await service.read(panels.of_ladder, ladder_id):
            card, digest = await panel_card(service, ladder_id, panel.kind)
            if digest == panel.digest or not self.bot.get_guild(service.guild_id):
                continue
            if await self._edit(panel.channel_id, panel.message_id, card):
                await service.jot(panels.note_edit, ladder_id, panel, digest)
            else:
                await service.jot(panels.lost, ladder_id, panel)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.bot.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _edit(self, channel_id: int, message_id: int, card: Card) -> bool:
        return bool(await unless_gone(edit(self.bot, channel_id, message_id, card)))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(LiveMessages(bot))
