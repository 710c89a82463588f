"""Messages that keep themselves current. They are edited on the tick, which merges the changes."""

import hashlib
from functools import partial

import discord

from bot import store
from bot.app import LadderBot
from bot.errors import LadderError
from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.ladder.play import queue
from bot.ladder.service import Service
from bot.ladder.upkeep import announcements
from bot.ladder.views import boards
from bot.records.chores import ChoreKind
from bot.records.panels import Panel, PanelKind
from bot.records.standings import LIVE
from cogs.cards.board import board_card
from cogs.cards.queue import queue_card
from cogs.common.api import check_postable, passing
from cogs.common.call import Call
from cogs.common.card import Card
from cogs.common.commands import add_commands, slash
from cogs.common.options import LadderName


async def _card(service: Service, ladder_id: int, kind: PanelKind) -> tuple[Card, str]:
    if kind == "queue":
        card = queue_card(await service.read(queue.show, ladder_id))
    else:
        card = board_card(await service.read(boards.leaderboard, ladder_id, LIVE, 1))
    assert card.embed
    return card, hashlib.sha256(repr(card.embed.to_dict()).encode()).hexdigest()


def _install(ctx: Context, ladder_id: int, panel: Panel) -> None:
    store.panels.set_panel(ctx.db, ladder_id, panel)
    store.notices.forget(ctx.db, ladder_id, "warning", f"{panel.kind}:")
    store.notices.touch_panels(ctx.db, ctx.guild_id, ladder_id)


def _lost(ctx: Context, ladder_id: int, panel: Panel) -> None:
    store.panels.drop_panel(ctx.db, ladder_id, panel.message_id)
    announcements.warn(ctx, ladder_id, panel.kind, panel.channel_id)


async def _post(
    call: Call, kind: PanelKind, which: str | None, to: discord.TextChannel | None
) -> None:
    channel = to or call.interaction.channel
    if not isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.Thread):
        raise LadderError("Choose a text channel for it.")
    check_postable(channel, call.member)
    ladder = await call.write(ladders.playable, which)
    card, digest = await call.patiently(_card(call.service, ladder.id, kind))
    message = await call.patiently(channel.send(**card.to_send()))
    await call.write(_install, ladder.id, Panel(kind, channel.id, message.id, digest))
    await call.send(
        f"Posted: {message.jump_url}. I'll keep it current, in place of any earlier one."
    )


@slash("ladder board")
async def board(
    call: Call, channel: discord.TextChannel | None = None, ladder: LadderName | None = None
) -> None:
    """Post a leaderboard that keeps itself current.

    Args:
        channel: Where, if not here.
    """
    await _post(call, "board", ladder, channel)


@slash("ladder queue-panel")
async def queue_panel(
    call: Call, channel: discord.TextChannel | None = None, ladder: LadderName | None = None
) -> None:
    """Post a standing panel with Join and Leave buttons for the queue.

    Args:
        channel: Where, if not here.
    """
    await _post(call, "queue", ladder, channel)


async def refresh(bot: LadderBot, service: Service, ladder_id: int) -> None:
    for panel in await service.read(lambda ctx: store.panels.panels(ctx.db, ladder_id)):
        await _refresh(bot, service, ladder_id, panel)


async def _refresh(bot: LadderBot, service: Service, ladder_id: int, panel: Panel) -> None:
    card, digest = await _card(service, ladder_id, panel.kind)
    if digest == panel.digest or not bot.get_guild(service.guild_id):
        return
    message = bot.get_partial_messageable(panel.channel_id).get_partial_message(panel.message_id)
    try:
        await message.edit(**card.to_edit())
    except discord.HTTPException as error:
        if passing(error):
            raise
        await service.jot(_lost, ladder_id, panel)
    else:
        await service.jot(
            lambda ctx: store.panels.set_digest(ctx.db, ladder_id, message.id, digest)
        )


async def setup(bot: LadderBot) -> None:
    add_commands(bot, board, queue_panel)
    bot.ticker.handlers[ChoreKind.PANELS] = partial(refresh, bot)
