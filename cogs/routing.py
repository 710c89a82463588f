"""The first extension to be loaded: the others hand their components to its router."""

from bot.app import LadderBot
from cogs.common.errors import on_error
from cogs.common.router import Router


async def setup(bot: LadderBot) -> None:
    bot.tree.error(on_error)
    await bot.add_cog(Router(bot))
