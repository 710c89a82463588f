"""Showing a fixture, and remembering where, so that its cards can be kept current."""

from bot.ladder import fixtures
from bot.ladder.fixtures import FixtureView
from bot.store.chores import Kind
from cogs.cards.fixture import fixture_card
from cogs.common.call import Call


async def post(call: Call, view: FixtureView) -> None:
    view = await _replayed(call, view)
    await _note(call, view, await call.send(fixture_card(view), private=False))


async def redraw(call: Call, view: FixtureView) -> None:
    assert call.interaction.message
    view = await _replayed(call, view)
    await call.update(fixture_card(view))
    await _note(call, view, call.interaction.message.id)


async def _replayed(call: Call, view: FixtureView) -> FixtureView:
    return await call.read(fixtures.show, view.fixture.id) if view.before_replay else view


async def _note(call: Call, view: FixtureView, message_id: int) -> None:
    assert call.interaction.channel_id
    card = call.interaction.channel_id, message_id
    if await call.service.jot(fixtures.note_card, view.fixture, *card):
        call.nudge(Kind.CARD)
