"""Giving a reminder that has come due, and a member's wish for none."""

from typing import NamedTuple

from bot import store
from bot.ladder.core import ladders, players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import reminders, showing
from bot.ladder.play.reminders import Reminder
from bot.ladder.play.showing import GameView
from bot.records.chores import ChoreKind
from bot.records.players import Player

RETRY_AFTER = 20


class Due(NamedTuple):
    view: GameView
    reminder: Reminder
    whom: list[Player]

    @property
    def ladder(self) -> Ladder:
        return self.view.ladder


def take(ctx: Context, game_id: int) -> Due | None:
    """It is noted as given before it is sent: better none than two."""
    if not (game := store.games.get(ctx.db, ctx.guild_id, game_id)):
        return None
    ladder, given = ladders.find(ctx, game.ladder_id), store.games.reminded(ctx.db, game_id)
    due = None
    for reminder in reminders.of_game(game, ladder):
        if reminder.due_at <= ctx.now < reminder.moot_at and reminder.key not in given:
            store.games.set_reminded(ctx.db, game_id, reminder.key, done=True)
            whom = [seat.player for seat in reminder.seats if _wants_one(ctx, seat.player)]
            if whom and (ladder.settings.reminders or game.tournament_id):
                due = Due(showing.brief(ctx, game, ladder), reminder, whom)
    reminders.schedule(ctx, game, ladder)
    return due


def _wants_one(ctx: Context, player: Player) -> bool:
    is_here = player.user_id and not player.absent and player.away_until <= ctx.now
    return bool(is_here) and not player.muted


def give_back(ctx: Context, game_id: int, reminder: Reminder, pause: int) -> None:
    """Discord didn't take it."""
    store.games.set_reminded(ctx.db, game_id, reminder.key, done=False)
    due_at = ctx.now + max(pause, RETRY_AFTER)
    store.chores.schedule(ctx.db, ChoreKind.REMINDER, game_id, ctx.guild_id, due_at)


def is_muted(ctx: Context) -> bool:
    return bool((player := players.me(ctx)) and player.muted)


def set_muted(ctx: Context, muted: bool) -> None:
    store.players.update(ctx.db, players.enrol(ctx, ctx.caller).id, muted=muted)
