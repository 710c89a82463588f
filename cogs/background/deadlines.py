"""The chores that keep time: deadlines, weekly closes, replays, and the cards that show them."""

from functools import partial

import discord

from bot import store
from bot.app import LadderBot
from bot.ladder.core.context import Context
from bot.ladder.play import deadlines, games
from bot.ladder.play.games import GameView
from bot.ladder.replay import catching_up, odds, ratings
from bot.ladder.service import Service
from bot.ladder.transfer import importing
from bot.records.chores import ChoreKind
from cogs.cards.game import game_card
from cogs.common.api import passing


def _outdated(ctx: Context, game_id: int) -> list[tuple[GameView, int, int]]:
    cards = store.games.outdated_cards(ctx.db, game_id)
    return [(games.show(ctx, game_id), *card) for card in cards]


def _forget_card(ctx: Context, game_id: int, message_id: int) -> None:
    store.games.drop_card(ctx.db, game_id, message_id)


async def refresh_cards(bot: LadderBot, service: Service, game_id: int) -> None:
    for view, channel_id, message_id in await service.read(_outdated, game_id):
        message = bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(**game_card(view).to_edit())
        except discord.HTTPException as error:
            if passing(error):
                raise
            await service.jot(_forget_card, game_id, message_id)  # Gone, or out of our reach.
        else:
            await service.jot(games.note_card, view.game, channel_id, message_id)


async def setup(bot: LadderBot) -> None:
    bot.ticker.handlers |= {
        ChoreKind.DEADLINE: lambda service, subject: service.write(deadlines.settle_by_id, subject),
        ChoreKind.CLOSE: lambda service, subject: service.jot(catching_up.schedule_close, subject),
        ChoreKind.REPAIR: lambda service, subject: service.long_job(ratings.repair, subject),
        ChoreKind.ODDS: lambda service, subject: service.long_job(odds.rebuild, subject),
        ChoreKind.SWEEP: lambda service, _: service.long_job(importing.sweep),
        ChoreKind.CARD: partial(refresh_cards, bot),
    }
