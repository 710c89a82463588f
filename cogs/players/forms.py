"""Opening a refused form again."""

from bot.app import LadderBot
from bot.ladder.core import previews
from bot.ladder.core.refused_forms import RefusedForm
from cogs.common.call import Call
from cogs.common.cog import LadderCog, component
from cogs.common.router import Audience
from cogs.replies.forms import reopen_form


class Forms(LadderCog):
    @component("pick-again", Audience.ITS_OWNERS)
    async def pick_again(self, call: Call, preview_id: int) -> None:
        await reopen_form(call, await call.service.read(previews.kept, preview_id, RefusedForm))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Forms(bot))
