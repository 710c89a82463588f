"""Bans and merges, which hold across all of a server's ladders."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import log, players
from bot.ladder.core.context import Context
from bot.ladder.core.log import Change
from bot.ladder.core.players import Who
from bot.ladder.play import games
from bot.records.players import Player


def set_banned(ctx: Context, who: Who, banned: bool, reason: str | None) -> Change:
    player = players.enrol(ctx, who)
    if player.banned == banned:
        raise LadderError(f"{player.name} is {'already' if banned else 'not'} banned.")
    store.players.set_banned(ctx.db, ctx.guild_id, player, banned)
    games.call_off_unplayed(ctx, player.id)
    withdraw(ctx, player)
    return log.note(ctx, f"{'Banned' if banned else 'Unbanned'} {log.mention(player.id)}", reason)


def withdraw(ctx: Context, player: Player) -> None:
    """Take a player out of the queues, and have the panels and roles follow their new status."""
    store.queue.leave_all(ctx.db, [player.id])
    store.notices.touch_panels(ctx.db, ctx.guild_id)
    store.tiers.review(ctx.db, ctx.guild_id)
