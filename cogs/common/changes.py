"""Asking before a large change, and reporting any change."""

from bot.ladder.core.log import Change
from bot.ladder.staff import previews
from bot.ladder.staff.previews import ForModerators, Proposal
from bot.records.chores import ChoreKind
from cogs.cards.staff import change_card, preview_card
from cogs.common.call import Call

FOLLOW_UPS = ChoreKind.CARD, ChoreKind.NOTICE, ChoreKind.ODDS, ChoreKind.ROLES


async def propose(call: Call, proposal: Proposal) -> None:
    preview = await call.slowly(call.service.long_read(proposal.preview))
    yes = "moderator-agrees" if isinstance(proposal, ForModerators) else "organiser-agrees"
    card = preview_card(preview, yes, await call.write(previews.keep, proposal))
    await call.send(card, private=True)


async def show_change(call: Call, change: Change) -> None:
    """In place of the message whose button asked for it, if there is one."""
    await (call.update if call.interaction.message else call.send)(change_card(change))
    call.nudge(*FOLLOW_UPS)
