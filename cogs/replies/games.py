"""Answering with a game's card, and remembering where it is, so that it can be kept current."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager

import discord

from bot.ladder.core.restrictions import Restricted
from bot.ladder.play import consent, messages, showing
from bot.ladder.play.challenges import AlreadyOpen
from bot.ladder.play.reports import Placed, Question
from bot.ladder.play.showing import GameView
from bot.ladder.views import rivals
from bot.records.games import GameMessage, State
from bot.words import Words, _
from cogs.cards.games.card import game_card, ping_card
from cogs.cards.games.private import pointing_to, question_card
from cogs.cards.rivals import suggestions_card
from cogs.cards.staff import change_card
from cogs.common.call import Call
from cogs.common.card import Card
from cogs.common.errors import explained


async def post(call: Call, view: GameView) -> None:
    """As a new card, which takes the place of any that it had."""
    view = await _replayed(call, view)
    card, notifies = game_card(view), not call.is_deferred
    await _note(
        call,
        view,
        card,
        await call.send(card, private=False),
        notified=notifies and bool(card.pings),
    )


@asynccontextmanager
async def others_if_refused(call: Call) -> AsyncIterator[None]:
    """A refusal by a ladder's rules comes with those who can be challenged instead."""
    try:
        yield
    except Restricted as refusal:
        ladder, found = await call.read(rivals.challengeable, refusal.ladder.id)
        card = suggestions_card(ladder, found, call.service.now) if found else Card()
        card.content = explained(refusal)
        await call.send(card, private=True)


async def offer(call: Call, offering: Awaitable[GameView]) -> None:
    """Post a new game, or point to the one that was there already."""
    async with others_if_refused(call):
        await _offer(call, offering)


async def _offer(call: Call, offering: Awaitable[GameView]) -> None:
    try:
        view = await offering
    except AlreadyOpen as already:
        if already.view.link:
            await call.send(pointing_to(already.view, already.words), private=True)
        else:
            await post(call, already.view)
    else:
        if view.game.state is State.ACCEPTED and view.link:
            await call.send(pointing_to(view, _("Your match is on.")), private=True)
        elif view.game.state is State.GATHERING and view.link:
            await call.send(pointing_to(view, _("You're at the next table.")), private=True)
        else:
            await post(call, view)


async def redraw(call: Call, view: GameView) -> None:
    """After a tap: in place if that was on its card, and else with a few private words."""
    message = call.interaction.message
    if not message or message.flags.ephemeral:
        await call.replace(pointing_to(view, _what_follows(view)))
        return
    view = await _replayed(call, view)
    card = game_card(view)
    await call.update(card)
    await _note(call, view, card, message.id, notified=False)


async def answer_report(
    call: Call, answer: Placed | Question, *, prefix: str = "", same: bool = False
) -> None:
    """`prefix` begins the names of the question's buttons."""
    if isinstance(answer, Question):
        await call.replace(question_card(answer, prefix))
        return
    if same and answer.view.link and not answer.change:
        await call.replace(pointing_to(answer.view, _what_follows(answer.view)))
    elif same and answer.view.link and answer.change:
        await call.replace(change_card(answer.change))
    else:
        if call.is_on_private_message:
            await call.update(Card(content=_("Done. Its card is in the channel.")))
        await post(call, answer.view)
        if answer.change and answer.change.moves:
            await call.send(change_card(answer.change), private=True)


def _what_follows(view: GameView) -> Words:
    match view.game.state:
        case State.REPORTED if view.game.with_staff:
            return _("The result waits for the others, and the objections are with the moderators.")
        case State.REPORTED | State.FIXING if consent.needs_witness(view.game):
            return _("It waits for a witness to tap Confirm, on the game's card.")
        case State.REPORTED if view.is_free_for_all:
            return _("The result waits for the others, on the table's card.")
        case State.FIXING if view.is_free_for_all:
            return _("Your fix applies once enough of the others agree.")
        case State.REPORTED:
            return _("The result waits for the other side, on the game's card.")
        case State.FIXING:
            return _("Your fix applies once the other side agrees.")
        case State.DISPUTED | State.CONTESTED:
            return _("It is with the moderators, unless you settle it between you.")
        case State.COUNTED | State.FINAL:
            return _("It is on record once, as match #{number}.", number=view.game.number)
    return _("Done.")


async def _replayed(call: Call, view: GameView) -> GameView:
    return await call.read(showing.show, view.game.id) if view.before_replay else view


async def _note(call: Call, view: GameView, card: Card, message_id: int, *, notified: bool) -> None:
    """An edit notifies nobody, so whoever has to answer next gets a ping."""
    assert call.interaction.channel_id
    shown = GameMessage("card", call.interaction.channel_id, message_id, card.digest())
    all_look_here = all(seat.channel_id in (None, shown.channel_id) for seat in view.game.seats)
    pings_here = view.owes_a_ping and all_look_here and not view.wants_a_room
    announced = view.ask if notified or pings_here else None
    await call.service.jot(messages.note_card, view.game.id, shown, announced)
    if view.ask and pings_here and not notified:
        try:
            ping_id = await call.send(ping_card(view, view.link_to(shown)), private=False)
        except discord.HTTPException:
            await call.service.jot(messages.ping_failed, view.game.id, view.ask)
        else:
            ping = GameMessage("ping", shown.channel_id, ping_id, view.ask.key)
            await call.service.jot(messages.note_more, view.game.id, ping)
