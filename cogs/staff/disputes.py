"""/mod disputes, and the buttons that settle them."""

from bot.app import LadderBot
from bot.ladder.core.log import Change
from bot.ladder.staff import bulk_changes, disputes
from cogs.cards.staff import case_card, change_card
from cogs.common.call import Call
from cogs.common.card import Card, button, pager, route
from cogs.common.changes import FOLLOW_UPS, propose
from cogs.common.commands import MODERATORS, action, add_commands, slash


async def _case(call: Call, page: int) -> Card:
    if not (cases := await call.read(disputes.waiting)):
        return Card(content="Nothing is waiting for a moderator.")
    page = min(max(page, 1), len(cases))
    card = case_card(cases[page - 1])
    card.content = f"{page} of {len(cases)} waiting"
    card.rows = [*card.rows, pager("disputes", page, len(cases), ("Back", "Next"))]
    return card


@slash("mod disputes")
async def show_disputes(call: Call) -> None:
    """Settle disputed results, and review suspicious pairs."""
    await call.send(await _case(call, 1))


@action("disputes", MODERATORS)
async def turn_disputes(call: Call, page: int) -> None:
    await call.turn_to(await _case(call, page))


@action("settle", MODERATORS)
async def settle(call: Call, game_id: int, result: float) -> None:
    await _settled(call, await call.write(disputes.settle, game_id, result))


@action("dismiss", MODERATORS)
async def dismiss(call: Call, game_id: int) -> None:
    await _settled(call, await call.write(disputes.settle, game_id, None))


async def _settled(call: Call, change: Change) -> None:
    card = change_card(change)
    card.rows = [[button("Next dispute", route("disputes", 1))]]
    await call.update(card)
    call.nudge(*FOLLOW_UPS)


@action("review", MODERATORS)
async def review(call: Call, ladder_id: int, notice_id: int) -> None:
    await propose(call, await call.read(bulk_changes.suspected_matches, ladder_id, notice_id))


async def setup(bot: LadderBot) -> None:
    add_commands(bot, show_disputes)
