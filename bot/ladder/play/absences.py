"""/away: a member stepping back from every ladder of a server for a while."""

from contextlib import suppress
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot import store
from bot.errors import LadderError
from bot.ladder.core import away, ladders, players
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import NoLadder
from bot.ladder.core.settings import LadderSettings
from bot.ladder.play import games
from bot.ladder.play.moves import Move
from bot.records.games import State
from bot.typed_times import moment
from bot.words import _

LONGEST = 366 * DAY


class Absent(NamedTuple):
    until: int | None
    weeks_excused: int
    still_open: int


def _settings(ctx: Context) -> LadderSettings:
    with suppress(NoLadder):
        return ladders.find(ctx, None).settings
    return LadderSettings()


def read_date(ctx: Context, typed: str) -> int:
    until = moment(typed, ZoneInfo(_settings(ctx).time_zone), ctx.now, needs_hour=False)
    if until > ctx.now + LONGEST:
        raise LadderError(_("That is over a year away. Give an earlier date."))
    return until


def status(ctx: Context) -> Absent:
    player = players.me(ctx)
    until = player.away_until if player and player.away_until > ctx.now else None
    still_open = store.games.ids_for(ctx.db, player.id) if player else []
    return Absent(until, _settings(ctx).away_weeks, len(still_open))


def go(ctx: Context, until: int) -> Absent:
    """What they have agreed to play stays, or going away would be a way out of a loss."""
    player = players.enrol(ctx, ctx.caller)
    away.set_until(ctx, player, until)
    for game in store.games.open_for(ctx.db, ctx.guild_id, player.id):
        if game.state is State.OFFERED:
            game.acted_by = player.id
            games.save(ctx, game, Move.CALL_OFF)
        elif game.state is State.GATHERING:
            games.give_up_seat(ctx, game, player.id)
        else:
            changed(ctx, Changed.GAME, game.id)
    for ladder_id in store.queue.ladders_of(ctx.db, player.id):
        store.queue.leave(ctx.db, ladder_id, player.id)
        changed(ctx, Changed.WAITING, ladder_id)
    return status(ctx)


def come_back(ctx: Context) -> Absent:
    if player := players.me(ctx):
        away.come_back(ctx, player)
        for game_id in store.games.ids_for(ctx.db, player.id):
            changed(ctx, Changed.GAME, game_id)
    return status(ctx)
