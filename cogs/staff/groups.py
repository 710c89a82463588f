"""/mod and /ladder. A group belongs to one cog, so each is made of its topics' cogs."""

from discord import app_commands
from discord.ext import commands

from bot.app import LadderBot
from cogs.staff.audit import Audits
from cogs.staff.doctor import Doctor
from cogs.staff.exporting import Exporting
from cogs.staff.importing import Importing
from cogs.staff.ladders import Ladders
from cogs.staff.linking import Linking
from cogs.staff.moderation import Moderation
from cogs.staff.panels import Panels
from cogs.staff.players import Players
from cogs.staff.publishing import Publishing
from cogs.staff.rulings import Rulings
from cogs.staff.setting_up import SettingUp
from cogs.staff.settings import Settings
from cogs.staff.tiers import Tiers


@app_commands.default_permissions(manage_messages=True)
class Moderators(Players, Moderation, Rulings, commands.GroupCog, group_name="mod"):
    """Correct results and deal with players."""


@app_commands.default_permissions(manage_guild=True)
class Organisers(
    Panels,
    Publishing,
    Tiers,
    Audits,
    Exporting,
    Importing,
    Linking,
    Doctor,
    Settings,
    SettingUp,
    Ladders,
    commands.GroupCog,
    group_name="ladder",
):
    """Set up and run this server's ladders."""


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Moderators(bot))
    await bot.add_cog(Organisers(bot))
