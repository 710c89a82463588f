"""What a ladder's live board and queue panel show now."""

from bot.ladder.play import queue
from bot.ladder.service import Service
from bot.ladder.views import boards
from bot.records.panels import PanelKind
from bot.records.standings import LIVE
from cogs.cards.board import board_card
from cogs.cards.queue import queue_card
from cogs.common.card import Card, for_everyone


async def panel_card(service: Service, ladder_id: int, kind: PanelKind) -> tuple[Card, str]:
    """With a digest of what it shows."""
    if kind == "queue":
        card = for_everyone(queue_card)(await service.read(queue.show, ladder_id))
    else:
        card = for_everyone(board_card)(await service.read(boards.leaderboard, ladder_id, LIVE, 1))
    return card, card.digest()
