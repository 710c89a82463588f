"""Bans, which hold across all of a server's ladders."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, log, players
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.log import Change
from bot.ladder.core.players import Who
from bot.ladder.play import games
from bot.records.players import Player
from bot.words import _


def set_banned(ctx: Context, who: Who, banned: bool, reason: str | None) -> Change:
    player = players.enrol(ctx, who)
    if player.banned and banned:
        raise LadderError(_("{name} is already banned.", name=player.name))
    if not (player.banned or banned):
        raise LadderError(_("{name} is not banned.", name=player.name))
    store.players.set_banned(ctx.db, ctx.guild_id, player, banned)
    games.call_off_unplayed(ctx, player.id)
    for game_id in store.games.ids_for(ctx.db, player.id):  # Silence no longer wins them one.
        changed(ctx, Changed.GAME, game_id)
    withdraw(ctx, player)
    event = events.Banned if banned else events.Unbanned
    return log.note(ctx, event(player=player.id), reason)


def withdraw(ctx: Context, player: Player) -> None:
    store.queue.leave_all(ctx.db, [player.id])
    changed(ctx, Changed.PLAYER_STATUS)
