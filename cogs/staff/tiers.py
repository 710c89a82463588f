"""/ladder tier and /ladder remove-tier."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.errors import LadderError
from bot.ladder.upkeep import tiers
from bot.words import _
from cogs.common.api import has_powers
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog
from cogs.common.options import LadderName, ladder_option
from cogs.replies.changes import show_change


class Tiers(LadderCog):
    @app_commands.command(name="tier")
    @ladder_option
    async def set_tier(
        self,
        interaction: Interaction,
        role: discord.Role,
        rating: Range[int, 0, 10_000] | None = None,
        top: Range[int, 1, 10_000] | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Give a role to placed players, by rating or by rank.

        Args:
            role: The role to hand out.
            rating: For players rated at least this.
            top: For players ranked this or better.
        """
        call = Call(interaction, private=True)
        caller = call.member
        if role.is_default() or role.managed:
            raise LadderError(_("Discord doesn't let anyone hand out that role."))
        if has_powers(role):
            raise LadderError(
                _("That role carries moderation powers, so it can't be won on a ladder.")
            )
        is_owner = caller.id == role.guild.owner_id
        if not is_owner and not (caller.guild_permissions.manage_roles and role < caller.top_role):
            raise LadderError(_("You need Manage Roles, and a role of your own above that one."))
        await show_change(
            call, await call.write(tiers.set_tier, ladder, role.id, role.name, rating, top)
        )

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
