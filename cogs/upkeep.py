"""The chores that keep time: deadlines, weekly closes, replays, and the cards that show them."""

from functools import partial

import discord

from bot.app import LadderBot
from bot.ladder import deadlines, fixtures, forecasts, importing, ladders, rerating
from bot.ladder.act import Act
from bot.ladder.fixtures import FixtureView
from bot.ladder.service import Service
from bot.store import fixtures as fixture_rows
from bot.store.chores import Kind
from cogs.cards.fixture import fixture_card
from cogs.common.api import passing


def _outdated(act: Act, fixture_id: int) -> list[tuple[FixtureView, int, int]]:
    cards = fixture_rows.outdated_cards(act.db, fixture_id)
    return [(fixtures.show(act, fixture_id), *card) for card in cards]


def _forget_card(act: Act, fixture_id: int, message_id: int) -> None:
    fixture_rows.drop_card(act.db, fixture_id, message_id)


async def refresh_cards(bot: LadderBot, service: Service, fixture_id: int) -> None:
    for view, channel_id, message_id in await service.read(_outdated, fixture_id):
        message = bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(**fixture_card(view).to_edit())
        except discord.HTTPException as error:
            if passing(error):
                raise
            await service.jot(_forget_card, fixture_id, message_id)  # Gone, or out of our reach.
        else:
            await service.jot(fixtures.note_card, view.fixture, channel_id, message_id)


async def setup(bot: LadderBot) -> None:
    bot.ticker.handlers |= {
        Kind.DEADLINE: lambda service, subject: service.write(deadlines.settle_by_id, subject),
        Kind.CLOSE: lambda service, subject: service.jot(ladders.close_due, subject),
        Kind.REPAIR: lambda service, subject: service.long_job(rerating.repair, subject),
        Kind.ODDS: lambda service, subject: service.long_job(forecasts.rebuild, subject),
        Kind.SWEEP: lambda service, _: service.long_job(importing.sweep),
        Kind.CARD: partial(refresh_cards, bot),
    }
