"""Asking before a large change, and reporting any change."""

from bot.ladder.core import ladders, previews
from bot.ladder.core.log import Change
from bot.ladder.core.previews import ForModerators, PendingChange
from bot.ladder.tournaments import rulings
from bot.records.chores import ChoreKind
from bot.words import Words, speaking
from cogs.cards.staff import change_card, preview_card
from cogs.cards.tournaments.private import conflict_card
from cogs.common.call import Call
from cogs.common.card import button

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


async def close_case(call: Call, change: Change, way_back: tuple[Words, str] | None = None) -> None:
    """In place of its card, which all of the moderators' channel may be reading."""
    language = None if call.is_on_private_message else await call.read(ladders.servers_language)
    with speaking(language or call.language):
        card = change_card(change)
        card.rows = [[button(*way_back)]] if way_back else []
    await call.update(card)
