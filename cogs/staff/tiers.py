"""Tier roles: setting them up, and handing them out."""

from functools import partial

import discord
from discord.app_commands import Range

from bot import store
from bot.app import LadderBot
from bot.errors import LadderError
from bot.ladder.upkeep import tiers
from bot.records.chores import ChoreKind
from cogs.background.roles import has_powers, sync_roles
from cogs.common.call import Call
from cogs.common.changes import show_change
from cogs.common.commands import add_commands, slash
from cogs.common.options import LadderName


@slash("ladder tier")
async def set_tier(
    call: Call,
    role: discord.Role,
    rating: Range[int, 0, 10_000] | None = None,
    top: Range[int, 1, 10_000] | None = None,
    ladder: LadderName | None = None,
) -> None:
    """Give a role to established players, by rating or by rank.

    Args:
        role: The role to hand out.
        rating: For players rated at least this.
        top: For players ranked this or better.
    """
    caller = call.member
    if role.is_default() or role.managed:
        raise LadderError("Discord doesn't let anyone hand out that role.")
    if has_powers(role):
        raise LadderError("That role carries moderation powers, so it can't be won on a ladder.")
    is_owner = caller.id == role.guild.owner_id
    if not is_owner and not (caller.guild_permissions.manage_roles and role < caller.top_role):
        raise LadderError("You need Manage Roles, and a role of your own above that one.")
    await show_change(
        call, await call.write(tiers.set_tier, ladder, role.id, role.name, rating, top)
    )


@slash("ladder remove-tier")
async def remove_tier(call: Call, role: discord.Role, ladder: LadderName | None = None) -> None:
    """Stop handing out a role, and take it back from those who won it.

    Args:
        role: The tier's role.
    """
    await show_change(call, await call.write(tiers.remove_tier, ladder, role.id, role.name))


async def setup(bot: LadderBot) -> None:
    async def on_guild_role_update(before: discord.Role, after: discord.Role) -> None:
        if (before.position, before.permissions) != (after.position, after.permissions):
            await bot.database.write(lambda db: store.tiers.review(db, after.guild.id))

    add_commands(bot, set_tier, remove_tier)
    bot.add_listener(on_guild_role_update)
    bot.ticker.handlers[ChoreKind.ROLES] = partial(sync_roles, bot)
