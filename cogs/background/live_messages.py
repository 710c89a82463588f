"""Keeping games' cards and ladders' panels current."""

import discord

from bot.app import LadderBot
from bot.ladder.play import games
from bot.ladder.service import Service
from bot.ladder.upkeep import panels
from bot.records.chores import ChoreKind
from cogs.cards.game import game_card
from cogs.common.api import passing
from cogs.common.card import Card
from cogs.common.cog import LadderCog, chore
from cogs.replies.panels import panel_card


class LiveMessages(LadderCog):
    @chore(ChoreKind.CARD)
    async def refresh_cards(self, service: Service, game_id: int) -> None:
        for view, channel_id, message_id in await service.read(games.outdated_cards, game_id):
            if await self._edit(channel_id, message_id, game_card(view)):
                await service.jot(games.note_card, view.game, channel_id, message_id)
            else:
                await service.jot(games.forget_card, game_id, message_id)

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

    async def _edit(self, channel_id: int, message_id: int, card: Card) -> bool:
        """False if the message is gone, or out of reach."""
        message = self.bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(**card.to_edit())
        except discord.HTTPException as error:
            if passing(error):
                raise
            return False
        return True


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(LiveMessages(bot))
