"""A match's own thread. It hangs from the card that was accepted, which becomes the game's line."""

from bot import store
from bot.ladder.core import notices
from bot.ladder.core.context import Context
from bot.ladder.play import games, messages
from bot.records.games import OPEN, GameMessage


def opened(ctx: Context, game_id: int, card: GameMessage, room_id: int) -> None:
    game, _ladder = games.load(ctx, game_id)
    game.room_id, game.room_parent_id = room_id, card.channel_id
    game.acted_by = None  # So that everyone is called, which is what adds them to a thread.
    for seat in game.seats:
        seat.channel_id = room_id
    store.games.save(ctx.db, game)
    store.games.put_message(ctx.db, game_id, card._replace(role="line", digest=""))
    store.games.set_announced(ctx.db, game_id, None)


def refused(ctx: Context, game_id: int, channel_id: int | None) -> None:
    """With a channel, if an organiser could put that right."""
    game, _ladder = games.load(ctx, game_id)
    game.room_id = 0
    store.games.save(ctx.db, game)
    if channel_id:
        notices.warn(ctx, game.ladder_id, "rooms", channel_id)


def is_in_use(ctx: Context, room_id: int) -> bool:
    return bool(store.games.in_room(ctx.db, room_id, OPEN))


def deleted(ctx: Context, room_id: int) -> None:
    for game_id in store.games.in_room(ctx.db, room_id, OPEN):
        for message in store.games.messages(ctx.db, game_id):
            if message.channel_id == room_id:
                messages.forget(ctx, game_id, message, lost=True)


def shut(ctx: Context, game_id: int, digest: str) -> None:
    game, _ladder = games.load(ctx, game_id)
    game.room_shut_on = digest
    store.games.save(ctx.db, game)
