"""Sending a table's result, which may first need a question answered."""

from bot.ladder.play.tables import doubts
from cogs.cards.games.draft import doubt_card
from cogs.common.call import Call


async def is_ready(call: Call, draft_id: int, answer: str) -> bool:
    """If not, its author has been asked."""
    if answer == "played":
        await call.write(doubts.leave_out, draft_id, [])
    elif answer == "another":
        await call.write(doubts.is_another_game, draft_id)
    if doubt := await call.read(doubts.about, draft_id):
        await call.replace(doubt_card(doubt))
    return not doubt
