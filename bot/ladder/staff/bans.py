"""Bans, which hold across all of a server's ladders."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, log, players
from bot.ladder.core.context import Context, Person
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.log import Change
from bot.ladder.core.players import Who
from bot.ladder.play import games
from bot.records.players import Player
from bot.words import _, joined


def set_banned(ctx: Context, who: Who, banned: bool, reason: str | None) -> Change:
    if isinstance(who, Person) and (former := players.placeholder(ctx, who)):
        reason = reason and log.without(reason, who.user_id, [who.name])
        change = set_banned(ctx, former.id, banned, reason)
        hint = _(
            "They have erased their data. To void their matches, pick {name} as guest",
            name=former.name,
        )
        return Change(joined(". ", change.what, hint), change.moves) if banned else change
    player = players.enrol(ctx, who)
    if player.banned and banned:
        raise LadderError(_("{name} is already banned.", name=player.name))
    if not (player.banned or banned):
        raise LadderError(_("{name} is not banned.", name=player.name))
    reached = store.players.set_banned(ctx.db, ctx.guild_id, player, banned)
    games.call_off_unplayed(ctx, player.id)
    for game_id in store.games.ids_for(ctx.db, player.id):  # Silence no longer wins them one.
        changed(ctx, Changed.GAME, game_id)
    withdraw(ctx, player)
    event = events.Banned if banned else events.Unbanned
    change = log.note(ctx, event(player=player.id), reason)
    if banned and player.erased and not reached:
        warning = _("This doesn't reach their account, which is no longer known, so it can play")
        return Change(joined(". ", change.what, warning), change.moves)
    return change


def withdraw(ctx: Context, player: Player) -> None:
    store.queue.lapse_for_player(ctx.db, player.id)
    changed(ctx, Changed.PLAYER_STATUS)
