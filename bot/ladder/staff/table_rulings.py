"""Moderators and referees giving a table its result."""

from bot.ladder.core.context import Context
from bot.ladder.play import showing
from bot.ladder.play.reports import Placed
from bot.ladder.play.tables import orders
from bot.ladder.play.tables.orders import DraftView
from bot.ladder.staff import rulings


def begin(ctx: Context, game_id: int) -> DraftView:
    """From a moderator's view of the game, whether or not they sit at its table."""
    return orders.new_draft(ctx, *rulings.open_game(ctx, game_id), "moderator")


def rule(ctx: Context, draft_id: int) -> Placed:
    draft, game, ladder = orders.finished(ctx, draft_id)
    change = rulings.decide(ctx, game, ladder, draft.outcome)
    return Placed(showing.view(ctx, game, ladder), change)


def referee(ctx: Context, draft_id: int) -> Placed:
    draft, game, ladder = orders.finished(ctx, draft_id)
    rulings.referee(ctx, game, ladder)
    change = rulings.decide(ctx, game, ladder, draft.outcome)
    return Placed(showing.view(ctx, game, ladder), change)
