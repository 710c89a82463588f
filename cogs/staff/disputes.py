"""/mod disputes, and the buttons that settle them."""

from discord import app_commands

from bot.ladder.core.log import Change
from bot.ladder.staff import bulk_voids, disputes
from bot.words import _
from cogs.cards.staff import case_card, change_card
from cogs.common.call import Call, Interaction
from cogs.common.card import Card, button, pager, route
from cogs.common.cog import LadderCog, component
from cogs.common.router import Audience
from cogs.replies.changes import show_preview


async def _case(call: Call, page: int) -> Card:
    if not (cases := await call.read(disputes.waiting)):
        return Card(content=_("Nothing is waiting for a moderator."))
    page = min(max(page, 1), len(cases))
    card = case_card(cases[page - 1])
    card.content = _("{page} of {pages} waiting", page=page, pages=len(cases))
    card.rows = [*card.rows, pager("disputes", page, len(cases), (_("Back"), _("Next")))]
    return card


async def _settled(call: Call, change: Change) -> None:
    card = change_card(change)
    card.rows = [[button(_("Next dispute"), route("disputes", 1))]]
    await call.update(card)


class Disputes(LadderCog):
    @app_commands.command(name="disputes")
    async def show_disputes(self, interaction: Interaction) -> None:
        """Settle disputed results, and review suspicious pairs."""
        call = Call(interaction, private=True)
        await call.send(await _case(call, 1))

    @component("disputes", Audience.MODERATORS)
    async def turn_disputes(self, call: Call, page: int) -> None:
        await call.turn_to(await _case(call, page))

    @component("settle", Audience.MODERATORS)
    async def settle(self, call: Call, game_id: int, result: float) -> None:
        await _settled(call, await call.write(disputes.settle, game_id, result))

    @component("dismiss", Audience.MODERATORS)
    async def dismiss(self, call: Call, game_id: int) -> None:
        await _settled(call, await call.write(disputes.settle, game_id, None))

    @component("review", Audience.MODERATORS)
    async def review(self, call: Call, ladder_id: int, notice_id: int) -> None:
        await show_preview(call, await call.read(bulk_voids.suspected_matches, notice_id))
