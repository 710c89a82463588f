"""/ladder tier and /ladder remove-tier."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.errors import LadderError
from bot.ladder.upkeep import tiers
from bot.words import _
from cogs.cards.organiser import hidden_channels_card
from cogs.common import api
from cogs.common.call import Call, Interaction
from cogs.common.card import route
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, ladder_option
from cogs.common.router import Audience
from cogs.replies.changes import show_change


def check_role(role: discord.Role, caller: discord.Member) -> None:
    """Refuses one that this member may not have the bot hand out."""
    if role.is_default() or role.managed:
        raise LadderError(_("Discord doesn't let anyone hand out that role."))
    if api.has_powers(role):
        raise LadderError(_("That role carries moderation powers, so I won't hand it out."))
    is_owner = caller.id == role.guild.owner_id
    if not is_owner and not (caller.guild_permissions.manage_roles and role < caller.top_role):
        raise LadderError(_("You need Manage Roles, and a role of your own above that one."))


async def make_role(call: Call, name: str) -> discord.Role:
    guild = call.member.guild
    if not call.member.guild_permissions.manage_roles:
        raise LadderError(_("You need Manage Roles to have me make a role."))
    try:
        role = await guild.create_role(
            name=name, permissions=discord.Permissions.none(), reason="Ladder tier"
        )
    except discord.Forbidden as error:
        if error.code == api.NEEDS_TWO_FACTOR:
            raise LadderError(
                _(
                    "This server requires two-factor authentication. Whoever hosts me must turn it"
                    " on for the Discord account that owns the bot."
                )
            ) from error
        raise LadderError(_("I need Manage Roles to make a role.")) from error
    if not guild.get_role(role.id):  # Until the gateway tells of it, it would pass for deleted.
        with suppress(TimeoutError):
            await call.bot.wait_for("guild_role_create", check=lambda new: new == role, timeout=10)
    return role


async def _set(
    call: Call,
    ladder_id: int,
    role: discord.Role,
    rating: int | None,
    top: int | None,
    *,
    vouch: bool,
) -> None:
    change = await call.write(
        tiers.set_tier, ladder_id, role.id, role.name, rating, top, vouch=vouch
    )
    await show_change(call, change)


class Tiers(LadderCog):
    @app_commands.command(name="tier")
    @ladder_option
    async def set_tier(
        self,
        interaction: Interaction,
        role: discord.Role | None = None,
        rating: Range[int, 0, 10_000] | None = None,
        top: Range[int, 1, 10_000] | None = None,
        new_role: Range[str, 1, 100] | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Give a role to placed players, by rating or by rank.

        Args:
            role: The role to hand out.
            rating: For players rated at least this.
            top: For players ranked this or better.
            new_role: Or the name of a role for me to make.
        """
        call = Call(interaction, private=True)
        if new_role and not role:
            chosen = await call.write(tiers.check_tier, ladder, None, rating, top)
            made = await call.patiently(make_role(call, new_role))
            await _set(call, chosen.id, made, rating, top, vouch=True)
            return
        if new_role or not role:
            raise LadderError(_("Give either a role or a name for a new one, but not both."))
        check_role(role, call.member)
        chosen = await call.write(tiers.check_tier, ladder, role.id, rating, top)
        if api.sees_every_channel(role.guild) or await call.read(tiers.is_vouched_for, role.id):
            await _set(call, chosen.id, role, rating, top, vouch=False)
            return
        confirm = route("confirm-tier", chosen.id, role.id, rating or 0, top or 0)
        may_confirm = interaction.permissions.administrator
        await call.send(hidden_channels_card(role.id, confirm if may_confirm else None))

    @component("confirm-tier", Audience.ADMINISTRATORS)
    async def confirm_tier(
        self, call: Call, ladder_id: int, role_id: int, rating: int, top: int
    ) -> None:
        """`top` is 0 for a tier by rating."""
        if not (role := call.member.guild.get_role(role_id)):
            raise LadderError(_("That role has been deleted."))
        check_role(role, call.member)
        await _set(call, ladder_id, role, None if top else rating, top or None, vouch=True)

    @app_commands.command(name="remove-tier")
    @ladder_option
    async def remove_tier(
        self, interaction: Interaction, role: discord.Role, ladder: LadderName | None = None
    ) -> None:
        """Stop handing out a role, and take it back from those who won it.

        Args:
            role: The tier's role.
        """
        call = Call(interaction, private=True)
        await show_change(call, await call.write(tiers.remove_tier, ladder, role.id, role.name))
