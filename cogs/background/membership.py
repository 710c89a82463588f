"""Members leaving and being renamed, and the bot itself being removed."""

from collections.abc import Collection
from functools import partial

import discord

from bot import store
from bot.app import LadderBot
from bot.ladder.service import Service
from bot.ladder.upkeep import membership
from bot.records.chores import ChoreKind
from cogs.common import api
from cogs.common.call import person


async def check_members(bot: LadderBot, service: Service, guild_id: int) -> None:
    assert bot.application_id
    if not (guild := api.reachable(bot, guild_id)):
        await service.jot(membership.check_again, membership.ROUND_EVERY)
        return
    asked = await service.read(membership.next_to_check)
    present = await api.members(bot, guild, [player.user_id for player in asked if player.user_id])
    await service.jot(membership.checked, bot.application_id, asked, [*map(person, present)])


async def purge(bot: LadderBot, service: Service, guild_id: int) -> None:
    assert bot.application_id
    if not bot.get_guild(guild_id):
        await service.long_job(membership.purge, bot.application_id)


async def take_stock(bot: LadderBot, present: Collection[int], gone: Collection[int]) -> None:
    now, us = int(discord.utils.utcnow().timestamp()), bot.application_id
    assert us
    await bot.database.write(lambda db: membership.take_stock(db, now, us, present, gone))


async def setup(bot: LadderBot) -> None:
    async def on_ready() -> None:
        """A removal while offline raises no event. Servers in an outage are still in `guilds`."""
        present = {guild.id for guild in bot.guilds}
        gone = {
            guild_id
            for guild_id, seen_by in (await bot.database.read(store.guilds.applications)).items()
            if seen_by == bot.application_id
            and (guild_id >> 22) % bot.settings.shard_count in bot.settings.shard_ids
        }
        await take_stock(bot, present, gone - present)

    async def on_guild_join(guild: discord.Guild) -> None:
        await take_stock(bot, [guild.id], [])

    async def on_guild_remove(guild: discord.Guild) -> None:
        await take_stock(bot, [], [guild.id])

    for listener in on_ready, on_guild_join, on_guild_remove:
        bot.add_listener(listener)
    bot.ticker.handlers |= {
        ChoreKind.MEMBERS: partial(check_members, bot),
        ChoreKind.PURGE: partial(purge, bot),
    }
