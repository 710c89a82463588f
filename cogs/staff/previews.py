"""The answers to a preview."""

from bot.app import LadderBot
from bot.ladder.core import previews
from bot.ladder.core.previews import ForModerators, ForOrganisers, Pending
from bot.words import _
from cogs.common.call import Call
from cogs.common.card import Card
from cogs.common.cog import LadderCog, component
from cogs.common.router import Audience
from cogs.replies.changes import show_change


class Previews(LadderCog):
    @component("moderator-agrees", Audience.MODERATORS)
    async def moderator_agrees(self, call: Call, preview_id: int) -> None:
        await show_change(call, await call.write(previews.agree, preview_id, ForModerators))

    @component("organiser-agrees", Audience.ORGANISERS)
    async def organiser_agrees(self, call: Call, preview_id: int) -> None:
        await show_change(call, await call.write(previews.agree, preview_id, ForOrganisers))

    @component("discard", Audience.ITS_OWNERS)
    async def discard(self, call: Call, preview_id: int) -> None:
        await call.write(previews.take, preview_id, Pending)
        await call.update(Card(content=_("Cancelled. Nothing was changed.")))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Previews(bot))
