"""Showing a game, and remembering where, so that its cards can be kept current."""

from bot.ladder.play import games
from bot.ladder.play.games import GameView
from cogs.cards.game import game_card
from cogs.common.call import Call


async def post(call: Call, view: GameView) -> None:
    view = await _replayed(call, view)
    await _note(call, view, await call.send(game_card(view), private=False))


async def redraw(call: Call, view: GameView) -> None:
    assert call.interaction.message
    view = await _replayed(call, view)
    await call.update(game_card(view))
    await _note(call, view, call.interaction.message.id)


async def _replayed(call: Call, view: GameView) -> GameView:
    return await call.read(games.show, view.game.id) if view.before_replay else view


async def _note(call: Call, view: GameView, message_id: int) -> None:
    assert call.interaction.channel_id
    card = call.interaction.channel_id, message_id
    await call.service.jot(games.note_card, view.game, *card)
