"""Handing out tier roles, and taking them back."""

import time

import discord
from discord.ext import commands

from bot.app import LadderBot
from bot.ladder.core import notices
from bot.ladder.core.notices import Trouble
from bot.ladder.replay import ratings
from bot.ladder.service import Service
from bot.ladder.upkeep import tiers
from bot.ladder.upkeep.tiers import RoleChange
from bot.records.chores import ChoreKind
from bot.records.tiers import Holding
from cogs.common import api
from cogs.common.api import has_powers
from cogs.common.cog import LadderCog, chore

CHANGES_PER_TICK = 100


SECONDS_PER_TICK = 10


REASON = "Ladder tier"


class Roles(LadderCog):
    @chore(ChoreKind.ROLES)
    async def sync_roles(self, service: Service, ladder_id: int) -> None:
        await service.long_job(ratings.repair, ladder_id)
        await self._carry_out(service, ladder_id, await service.long_read(tiers.changes, ladder_id))

    @chore(ChoreKind.RESULT_ROLES)
    async def follow_results(self, service: Service, ladder_id: int) -> None:
        await service.long_job(ratings.repair, ladder_id)
        changes, reviewed = await service.long_read(tiers.changes_after_results, ladder_id)
        await self._carry_out(service, ladder_id, changes)
        await service.jot(tiers.mark_reviewed, ladder_id, reviewed)

    async def _carry_out(self, service: Service, ladder_id: int, changes: list[RoleChange]) -> None:
        """A part of the work each tick, so that a server's other chores never wait long."""
        if not (guild := self.bot.get_guild(service.guild_id)):
            return
        if guild.unavailable:
            raise TimeoutError("The server is unavailable")
        changes = await _possible(service, guild, ladder_id, changes)
        batch = changes[:CHANGES_PER_TICK]
        found = {
            m.id: m for m in await api.members(self.bot, guild, list({c.user_id for c in batch}))
        }
        done, stop_at = 0, time.perf_counter() + SECONDS_PER_TICK
        for change in batch:
            try:
                await _apply(service, ladder_id, change, found.get(change.user_id))
            except discord.Forbidden as error:
                why: Trouble = "two-factor" if error.code == api.NEEDS_TWO_FACTOR else "role"
                await service.jot(notices.warn, ladder_id, why, change.role_id)
                return
            done += 1
            if time.perf_counter() > stop_at:
                break
        if done < len(changes):
            await service.jot(tiers.look_again, ladder_id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if (before.position, before.permissions) != (after.position, after.permissions):
            await self.bot.service(after.guild.id).jot(tiers.look_again)


async def _possible(
    service: Service, guild: discord.Guild, ladder_id: int, changes: list[RoleChange]
) -> list[RoleChange]:
    """Leaves out the changes that must not or cannot be made, and tells the organisers why."""
    for role_id in {change.role_id for change in changes}:
        role = guild.get_role(role_id)
        if role is None:
            await service.jot(tiers.role_deleted, ladder_id, role_id)
        elif not api.may_grant(role):
            await service.jot(notices.warn, ladder_id, "role", role_id)
        elif doubt := await _doubt_about(service, role):
            await service.jot(notices.warn, ladder_id, doubt, role_id)
            changes = [c for c in changes if c.role_id != role_id or not c.wanted]
            continue
        else:
            continue
        changes = [change for change in changes if change.role_id != role_id]
    return changes


async def _doubt_about(service: Service, role: discord.Role) -> Trouble | None:
    if has_powers(role):
        return "unsafe"
    if api.sees_every_channel(role.guild) or await service.read(tiers.is_vouched_for, role.id):
        return None
    return "unconfirmed"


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
    await bot.add_cog(Roles(bot))
