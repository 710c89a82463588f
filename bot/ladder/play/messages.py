"""Remembering where a game's messages are, and whom they have called."""

from bot import store
from bot.ladder.core import notices
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.play import games
from bot.ladder.play.showing import Ask
from bot.records.games import OPEN, Game, GameMessage


def note_card(ctx: Context, game_id: int, card: GameMessage, announced: Ask | None = None) -> None:
    """The caller has posted or redrawn a card, which is the live one from now on."""
    game, _ladder = games.load(ctx, game_id)
    if card.message_id == game.room_id:  # A late tap on what has since become its line.
        note_more(ctx, game_id, card._replace(role="line", digest=""))
        return
    caller = ctx.user and ctx.user.user_id
    moving = [
        seat for seat in game.seats if game.origin != "queue" or seat.player.user_id == caller
    ]
    if any(seat.channel_id != card.channel_id for seat in moving):
        for seat in moving:
            seat.channel_id = card.channel_id
        store.games.save(ctx.db, game)
    note_message(ctx, game_id, card, announced)
    changed(ctx, Changed.GAME, game_id)


def note_message(
    ctx: Context, game_id: int, message: GameMessage, announced: Ask | None = None
) -> None:
    store.games.put_message(ctx.db, game_id, message)
    if announced:
        note_announced(ctx, game_id, announced)


def note_announced(ctx: Context, game_id: int, ask: Ask) -> None:
    store.games.set_announced(ctx.db, game_id, ask.key)


def ping_failed(ctx: Context, game_id: int, ask: Ask) -> None:
    """Leave it to the game's chore."""
    if store.games.announced(ctx.db, game_id) == ask.key:
        store.games.set_announced(ctx.db, game_id, None)
        changed(ctx, Changed.GAME, game_id)


def note_more(ctx: Context, game_id: int, message: GameMessage) -> None:
    """A ping or a case, on whose way the game may have moved on."""
    note_message(ctx, game_id, message)
    changed(ctx, Changed.GAME, game_id)


def note_edit(ctx: Context, game_id: int, was: GameMessage, digest: str) -> None:
    store.games.note_edit(ctx.db, game_id, was, digest)


def forget(ctx: Context, game_id: int, message: GameMessage, *, lost: bool = False) -> None:
    """A lost card was deleted on purpose, or can't be reached, so it isn't posted again."""
    store.games.drop_message(ctx.db, game_id, message.message_id)
    if lost and message.role == "card":
        _move_out(ctx, game_id, message.channel_id)
        changed(ctx, Changed.GAME, game_id)  # Its ping now leads nowhere.


def cannot_post(ctx: Context, game: Game, channel_id: int) -> None:
    _move_out(ctx, game.id, channel_id)
    if channel_id == game.room_id:
        changed(ctx, Changed.GAME, game.id)
        notices.warn(ctx, game.ladder_id, "rooms", game.room_parent_id or 0)
    else:
        notices.warn(ctx, game.ladder_id, "channel", channel_id)


def _move_out(ctx: Context, game_id: int, channel_id: int) -> None:
    """An open game that loses its room goes back to the channel."""
    game, instead = store.games.get(ctx.db, ctx.guild_id, game_id), None
    if game and game.room_id == channel_id and game.state in OPEN:
        game.room_id, instead = 0, game.room_parent_id
        store.games.save(ctx.db, game)
    store.games.set_channel(ctx.db, game_id, channel_id, instead)
