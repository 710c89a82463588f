"""Giving, taking and pinging the role of those who want to hear from a queue."""

import discord

from bot.errors import LadderError
from bot.words import _
from cogs.common import api


def can_ping(guild: discord.Guild, role_id: int) -> bool:
    role = guild.get_role(role_id)
    if not role or role.is_default():
        return False
    return role.mentionable or guild.me.guild_permissions.mention_everyone


def check_pingable(guild: discord.Guild, role_id: int) -> None:
    if not can_ping(guild, _found(guild, role_id).id):
        raise LadderError(
            _(
                "I can't ping the queue's role. An organiser can turn on “Allow anyone to @mention"
                " this role” in its settings."
            )
        )


async def toggle(member: discord.Member, role_id: int) -> bool:
    """Whether they have it now."""
    role = _found(member.guild, role_id)
    if api.has_powers(role):
        raise LadderError(
            _(
                "The queue's role carries moderation powers, so I won't hand it out."
                " An organiser can pick another in /ladder settings."
            )
        )
    out_of_reach = LadderError(
        _("I can't give or take the queue's role. I need Manage Roles, and a role above that one.")
    )
    if not api.may_grant(role):
        raise out_of_reach
    had_it = role in member.roles
    try:
        await (member.remove_roles if had_it else member.add_roles)(role, reason="Queue pings")
    except discord.Forbidden:
        raise out_of_reach from None
    return not had_it


def _found(guild: discord.Guild, role_id: int) -> discord.Role:
    if not (role := guild.get_role(role_id)):
        raise LadderError(
            _("The queue's role was deleted. An organiser can pick another in /ladder settings.")
        )
    return role
