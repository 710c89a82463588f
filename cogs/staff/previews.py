"""The answers to a preview."""

from bot.app import LadderBot
from bot.ladder.staff import previews
from bot.ladder.staff.previews import Draft, ForModerators, ForOrganisers
from bot.records.chores import ChoreKind
from cogs.common.call import Call
from cogs.common.card import Card
from cogs.common.changes import show_change
from cogs.common.commands import MODERATORS, ORGANISERS, action


@action("moderator-agrees", MODERATORS)
async def moderator_agrees(call: Call, draft_id: int) -> None:
    await show_change(call, await call.write(previews.agree, draft_id, ForModerators))


@action("organiser-agrees", ORGANISERS)
async def organiser_agrees(call: Call, draft_id: int) -> None:
    await show_change(call, await call.write(previews.agree, draft_id, ForOrganisers))


@action("discard")
async def discard(call: Call, draft_id: int) -> None:
    await call.write(previews.take, draft_id, Draft)
    await call.update(Card(content="Cancelled. Nothing was changed."))


async def setup(bot: LadderBot) -> None:
    bot.ticker.handlers[ChoreKind.DRAFT] = lambda service, draft: service.jot(
        previews.discard, draft
    )
