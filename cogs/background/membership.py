"""Members leaving and being renamed, and the bot itself being added or removed."""

from collections.abc import Collection
from typing import Any

import discord
from discord.ext import commands

from bot.app import LadderBot
from bot.ladder.service import Service
from bot.ladder.upkeep import membership
from bot.records.chores import ChoreKind
from bot.words import nearest, speaking
from cogs.background.destinations import for_a_hello
from cogs.cards.setting_up import hello_card
from cogs.common import api
from cogs.common.call import person
from cogs.common.cog import LadderCog, chore

HELLO_TRIES = 3
"""Channels, at most: Discord blocks a bot that is refused too often."""


async def _may_have_greeted(guild: discord.Guild, channel_id: int) -> bool:
    """Where it can't look, no hello is better than two."""
    channel = guild.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return False
    if not channel.permissions_for(guild.me).read_message_history:
        return True
    async for message in channel.history(after=guild.me.joined_at, limit=500):
        if message.author == guild.me and message.components:
            return True
    return False


class Membership(LadderCog):
    @property
    def _us(self) -> int:
        assert self.bot.application_id
        return self.bot.application_id

    @chore(ChoreKind.MEMBERS)
    async def check_members(self, service: Service, guild_id: int) -> None:
        if not (guild := api.reachable(self.bot, guild_id)):
            await service.jot(membership.check_again, membership.ROUND_EVERY)
            return
        asked = await service.read(membership.next_to_check)
        present = await api.members(self.bot, guild, [p.user_id for p in asked if p.user_id])
        await service.jot(membership.checked, self._us, asked, [*map(person, present)])

    @chore(ChoreKind.HELLO)
    async def say_hello(self, service: Service, guild_id: int) -> None:
        if not (guild := self.bot.get_guild(guild_id)):
            return  # It stays owed, in case the bot is invited back.
        if guild.unavailable:
            raise TimeoutError("The server is unavailable")
        tried_in = await service.read(membership.hello_owed)
        if tried_in is not None and not await _may_have_greeted(guild, tried_in):
            with speaking(nearest(guild.preferred_locale.value)):
                card = hello_card()
            for channel in for_a_hello(guild)[:HELLO_TRIES]:
                await service.write(membership.note_hello, channel.id)
                try:
                    await api.post(self.bot, channel.id, card, nonce=f"hi-{guild_id}")
                    break
                except discord.HTTPException as error:
                    if api.passing(error):
                        raise
        await service.write(membership.note_hello, None)

    @chore(ChoreKind.PURGE)
    async def purge(self, service: Service, guild_id: int) -> None:
        if not self.bot.get_guild(guild_id):
            await service.long_job(membership.purge, self._us)

    async def cog_load(self) -> None:
        """A sharded client keeps its servers through a new READY, and has no hook for its list."""
        await super().cog_load()
        parsers = self.bot._connection.parsers
        parse_ready = parsers["READY"]

        def drop_the_unlisted(ready: dict[str, Any]) -> None:
            listed = {int(guild["id"]) for guild in ready["guilds"]}
            for guild in self.bot.guilds:
                if guild.shard_id == ready["shard"][0] and guild.id not in listed:
                    parsers["GUILD_DELETE"]({"id": guild.id})
            parse_ready(ready)

        parsers["READY"] = drop_the_unlisted

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """A removal while offline raises no event. Servers in an outage are still in `guilds`."""
        known = await self.bot.database.read(lambda db: membership.servers_of(db, self._us))
        present = {guild.id for guild in self.bot.guilds if guild.shard_id == shard_id}
        ours = {
            guild for guild in known if (guild >> 22) % self.bot.settings.shard_count == shard_id
        }
        lately = self.bot.clock.now() - membership.NEWLY_JOINED
        joined = [
            guild.id
            for guild in self.bot.guilds
            if guild.id in present
            and guild.me
            and guild.me.joined_at
            and guild.me.joined_at.timestamp() > lately
        ]
        await self._take_stock(present, gone=ours - present, joined=joined)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._take_stock([guild.id], gone=[], joined=[guild.id])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._take_stock([], gone=[guild.id], joined=[])

    async def _take_stock(
        self, present: Collection[int], gone: Collection[int], joined: Collection[int]
    ) -> None:
        now = self.bot.clock.now()
        await self.bot.database.write(
            lambda db: membership.take_stock(db, now, self._us, present, gone, joined)
        )


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Membership(bot))
