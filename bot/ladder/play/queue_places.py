"""What a game does to its players' places in the queues."""

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.play.moves import Move
from bot.records.games import Game


def follow(ctx: Context, game: Game, move: Move | None) -> None:
    """Whoever was in a ready check and doesn't leave here is back in their old place."""
    paired = game.origin == "queue"
    if move is Move.ACCEPT or (paired and not game.arranged and move in (Move.REPORT, Move.RULE)):
        store.queue.leave_all(ctx.db, [seat.player.id for seat in game.seats])
    elif paired and move is Move.TIME_OUT:
        store.queue.leave_all(ctx.db, [seat.player.id for seat in game.seats if not seat.agreed])
    elif paired and move is Move.DECLINE:
        store.queue.leave(ctx.db, game.ladder_id, game.acted_by or 0)
    if paired or move is Move.ACCEPT:
        changed(ctx, Changed.PAIRINGS)
