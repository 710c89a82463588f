"""Being away, which holds a rank; and being benched for ignoring challenges, which loses it."""

from collections import defaultdict

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.rating.table import Exceptions
from bot.records.players import Player
from bot.store.availability import Absence


def set_until(ctx: Context, player: Player, until: int) -> None:
    """Only weeks that are yet to close are affected, so no board changes."""
    store.availability.end_absence(ctx.db, player.id, ctx.now)
    if until > ctx.now:
        store.availability.add_absence(ctx.db, ctx.guild_id, Absence(player.id, ctx.now, until))
    store.players.update(ctx.db, player.id, away_until=until)


def come_back(ctx: Context, player: Player) -> None:
    """Whoever looks for a game is here, and can be challenged like anyone else."""
    if player.away_until > ctx.now:
        set_until(ctx, player, 0)


def is_benched(ctx: Context, ladder: Ladder, player_id: int) -> bool:
    return player_id in _benched(ctx, ladder, ladder.period)


def _benched(ctx: Context, ladder: Ladder, period: int) -> list[int]:
    if not ladder.settings.ignore_limit:
        return []
    return store.availability.benched(ctx.db, ladder.id, ladder.calendar.end(period) - 1)


def exceptions(ctx: Context, ladder: Ladder, period: int) -> Exceptions:
    """For the table of a period."""
    settings, calendar = ladder.settings, ladder.calendar
    earliest = period - settings.inactive_weeks - settings.away_weeks - len(ladder.timeline.seasons)
    away = defaultdict[int, set[int]](set)
    for absence in store.availability.absences(ctx.db, ctx.guild_id, calendar.start(earliest - 1)):
        first, last = calendar.period(absence.since), calendar.period(absence.until - 1)
        away[absence.player].update(range(first, last + 1))
    return Exceptions(away, settings.away_weeks, _benched(ctx, ladder, period))
