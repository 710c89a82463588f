"""Keeping games' cards and ladders' panels current."""

from collections.abc import Awaitable

import discord

from bot.app import LadderBot
from bot.ladder.play import showing
from bot.ladder.play.showing import Ask, GameView
from bot.ladder.replay import ratings
from bot.ladder.service import Service
from bot.ladder.upkeep import panels
from bot.records.chores import ChoreKind
from bot.records.games import GameMessage
from cogs.cards.games.card import game_card, ping_card
from cogs.cards.games.cases import game_case
from cogs.common.api import edit, passing
from cogs.common.card import Card
from cogs.common.cog import LadderCog, chore
from cogs.replies.panels import panel_card


async def _succeeds[T](request: Awaitable[T]) -> T | None:
    """None if the message or channel is gone, or out of reach. Passing trouble is raised."""
    try:
        return await request
    except discord.HTTPException as error:
        if passing(error):
            raise
        return None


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
        for message in view.spent:
            await _succeeds(self._message(message.channel_id, message.message_id).delete())
            await service.jot(showing.forget, game_id, message)
        for message in view.cards:
            await self._redraw(service, game_id, message, game_card(view))
        for message in (message for message in view.messages if message.role == "case"):
            await self._redraw(service, game_id, message, game_case(view))
        for channel_id in sorted(view.channels_without_a_card):
            await self._post_card(service, view, channel_id)
        if view.ask and view.owes_a_ping and view.cards:
            await self._ping(service, view, view.ask)

    async def _redraw(
        self, service: Service, game_id: int, message: GameMessage, card: Card
    ) -> None:
        if (digest := card.digest()) == message.digest:
            return
        if await self._edit(message.channel_id, message.message_id, card):
            await service.jot(showing.note_edit, game_id, message, digest)
        else:
            await service.jot(showing.forget, game_id, message, lost=True)

    async def _post_card(self, service: Service, view: GameView, channel_id: int) -> None:
        card, channel = game_card(view), self.bot.get_partial_messageable(channel_id)
        nonce = f"{view.game.id}.{view.game.ballot}.{channel_id % 10**9}"
        if sent := await _succeeds(channel.send(**card.to_send(), nonce=nonce)):
            message = GameMessage("card", channel_id, sent.id, card.digest())
            await service.jot(
                showing.note_message, view.game.id, message, view.ask if card.pings else None
            )
        else:
            await service.jot(showing.cannot_post, view.game, channel_id)

    async def _ping(self, service: Service, view: GameView, ask: Ask) -> None:
        looking = {seat.channel_id for seat in view.game.seats if seat.player in ask.whom}
        for card in [card for card in view.cards if card.channel_id in looking] or view.cards:
            channel = self.bot.get_partial_messageable(card.channel_id)
            if sent := await _succeeds(
                channel.send(**ping_card(view, view.link_to(card)).to_send())
            ):
                ping = GameMessage("ping", card.channel_id, sent.id, ask.key)
                await service.jot(showing.note_message, view.game.id, ping)
        await service.jot(showing.note_announced, view.game.id, ask)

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
        return bool(await _succeeds(edit(self.bot, channel_id, message_id, card)))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(LiveMessages(bot))
