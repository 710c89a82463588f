"""Asking before a large change, and reporting any change."""

from bot.ladder.core import previews
from bot.ladder.core.log import Change
from bot.ladder.core.previews import ForModerators, PendingChange
from bot.ladder.tournaments import rulings
from bot.records.chores import ChoreKind
from cogs.cards.staff import change_card, preview_card
from cogs.cards.tournaments.private import conflict_card
from cogs.common.call import Call

CONFLICTS_SHOWN = 3
"""Of corrections that a bracket can't simply follow. /mod disputes has the rest."""


async def show_preview(call: Call, pending: PendingChange) -> None:
    preview = await call.slowly(call.service.long_read(pending.preview))
    yes = "moderator-agrees" if isinstance(pending, ForModerators) else "organiser-agrees"
    card = preview_card(preview, yes, await call.write(previews.keep, pending))
    await call.send(card, private=True)


async def show_change(call: Call, change: Change) -> None:
    """In place of the message whose button asked for it, if there is one."""
    await (call.update if call.interaction.message else call.send)(change_card(change))
    if ChoreKind.TOURNAMENT in call.service.woken and call.interaction.permissions.manage_messages:
        for conflict in (await call.read(rulings.conflicts))[:CONFLICTS_SHOWN]:
            await call.send(conflict_card(conflict), private=True)
