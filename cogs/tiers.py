"""Tier roles: setting them up, and handing them out."""

import time
from functools import partial

import discord
from discord.app_commands import Range

from bot.app import LadderBot
from bot.errors import LadderError
from bot.ladder import posts, rerating, tiers
from bot.ladder.service import Service
from bot.ladder.tiers import RoleChange
from bot.store import tiers as tier_rows
from bot.store.chores import Kind
from bot.store.tiers import Holding
from cogs.common import api
from cogs.common.call import Call
from cogs.common.changes import show_change
from cogs.common.commands import add_commands, slash
from cogs.common.options import LadderName

POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
)
CHANGES_PER_TICK = 100
SECONDS_PER_TICK = 10
REASON = "Ladder tier"


def has_powers(role: discord.Role) -> bool:
    """Anywhere in the server, beyond those that everyone has."""
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    beyond = POWERS.value & ~role.guild.default_role.permissions.value
    return any(allowed.value & beyond for allowed in (role.permissions, *in_channels))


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


async def sync_roles(bot: LadderBot, service: Service, ladder_id: int) -> None:
    """A part of the work each tick, so that a server's other chores never wait long."""
    if not (guild := bot.get_guild(service.guild_id)):
        return
    if guild.unavailable:
        raise TimeoutError("The server is unavailable")
    await service.long_job(rerating.repair, ladder_id)
    changes = await _possible(
        service, guild, ladder_id, await service.long_read(tiers.changes, ladder_id)
    )
    batch = changes[:CHANGES_PER_TICK]
    found = {m.id: m for m in await api.members(bot, guild, list({c.user_id for c in batch}))}
    done, stop_at = 0, time.perf_counter() + SECONDS_PER_TICK
    for change in batch:
        try:
            await _apply(service, ladder_id, change, found.get(change.user_id))
        except discord.Forbidden:
            await service.jot(posts.warn, ladder_id, "role", change.role_id)
            return
        done += 1
        if time.perf_counter() > stop_at:
            break
    if done < len(changes):
        await service.jot(lambda act: tier_rows.review(act.db, act.guild_id, ladder_id))


async def _possible(
    service: Service, guild: discord.Guild, ladder_id: int, changes: list[RoleChange]
) -> list[RoleChange]:
    """Leaves out the changes that must not or cannot be made, and tells the organisers why."""
    for role_id in {change.role_id for change in changes}:
        role = guild.get_role(role_id)
        if role is None:
            await service.jot(tiers.role_deleted, ladder_id, role_id)
        elif not (guild.me.guild_permissions.manage_roles and role.is_assignable()):
            await service.jot(posts.warn, ladder_id, "role", role_id)
        elif has_powers(role):
            await service.jot(posts.warn, ladder_id, "unsafe", role_id)
            changes = [c for c in changes if c.role_id != role_id or not c.wanted]
            continue
        else:
            continue
        changes = [change for change in changes if change.role_id != role_id]
    return changes


async def _apply(
    service: Service, ladder_id: int, change: RoleChange, member: discord.Member | None
) -> None:
    async def note(state: Holding | None) -> None:
        await service.jot(tiers.note_holding, ladder_id, change, state)

    role = discord.Object(change.role_id)
    if member is None:
        await service.jot(tiers.member_left, ladder_id, change)
    elif not change.wanted:
        if change.holding != "theirs" and member.get_role(role.id):
            await member.remove_roles(role, reason=REASON)
        await note(None)
    elif member.get_role(role.id):
        await note("ours" if change.holding else "theirs")
    else:
        await note("granting")  # So that after a crash, the role isn't taken for their own.
        await member.add_roles(role, reason=REASON)
        await note("ours")


async def setup(bot: LadderBot) -> None:
    async def on_guild_role_update(before: discord.Role, after: discord.Role) -> None:
        if (before.position, before.permissions) != (after.position, after.permissions):
            await bot.database.read(lambda db: tier_rows.review(db, after.guild.id))

    add_commands(bot, set_tier, remove_tier)
    bot.add_listener(on_guild_role_update)
    bot.ticker.handlers[Kind.ROLES] = partial(sync_roles, bot)
