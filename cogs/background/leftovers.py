"""Taking down what a deleted ladder has left in Discord."""

import discord

from bot.app import LadderBot
from bot.ladder.service import Service
from bot.ladder.upkeep import removal
from bot.records.chores import ChoreKind
from bot.words import _
from cogs.common import api
from cogs.common.card import Card
from cogs.common.cog import LadderCog, chore


class Leftovers(LadderCog):
    @chore(ChoreKind.LEFTOVERS)
    async def take_down(self, service: Service, guild_id: int) -> None:
        messages, roles = await service.read(removal.leftovers)
        if not (messages or roles):
            return
        if not (guild := api.reachable(self.bot, guild_id)):
            raise TimeoutError("The server is unavailable")
        for left in messages:
            channel = self.bot.get_partial_messageable(left.channel_id)
            message = channel.get_partial_message(left.message_id)
            closed = Card(content=_("This ladder was deleted."))
            await api.unless_gone(
                message.delete() if left.is_ping else message.edit(**closed.to_edit())
            )
            await service.jot(removal.taken_down, left)
        holders = await api.members(self.bot, guild, list({role.user_id for role in roles}))
        for role in roles:
            member = discord.utils.get(holders, id=role.user_id)
            if member and not await service.jot(removal.is_won_again, role):
                await api.unless_gone(
                    member.remove_roles(discord.Object(role.role_id), reason="Ladder deleted")
                )
            await service.jot(removal.taken_down, role)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Leftovers(bot))
