"""A player's rating over time, for charts."""

from collections.abc import Sequence

import numpy as np

from bot import store
from bot.charts.curve import Close, Curve
from bot.ladder.core import ladders, players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.players import Who
from bot.rating.history import Entries, games_in
from bot.records.players import Player


def best_close(ladder: Ladder, entries: Entries) -> Close | None:
    closed = entries[entries["period"] < ladder.period]
    if not len(closed):
        return None
    best = closed[closed["rating"].argmax()]
    return Close(float(best["rating"]), ladder.calendar.end(int(best["period"])))


def played_weeks(ctx: Context, ladder: Ladder, player: Player) -> Entries:
    entries = store.ratings.histories(ctx.db, ladder.id, [player.id])
    return entries[(games_in(entries) > 0) & (entries["period"] <= ladder.period)]


def curves(
    ctx: Context, which: str | int | None, whose: Sequence[Who], weeks: int | None
) -> tuple[Ladder, list[Curve]]:
    """Over the latest weeks: all of them with None, and this season's with 0."""
    ladder = ladders.find(ctx, which)
    since = ladder.period - weeks if weeks else ladder.timeline.season_start(ladder.period)
    chosen = dict.fromkeys(players.look_up(ctx, who) for who in whose)
    return ladder, [curve(ctx, ladder, p, None if weeks is None else since) for p in chosen]


def curve(
    ctx: Context, ladder: Ladder, player: Player, since: int | None = None, until: int | None = None
) -> Curve:
    """A point at each close, and one for the live rating."""
    entries = played_weeks(ctx, ladder, player)
    if not len(entries):
        raise players.unrated(ctx, player.user_id, player.name)
    first = int(entries["period"][0])
    periods = np.arange(
        first if since is None else max(first, since),
        1 + (ladder.period if until is None else until),
    )
    latest = entries[entries["period"].searchsorted(periods, side="right") - 1]
    values = ladder.timeline.as_of(latest, periods, periods < ladder.period)
    times = np.minimum([*map(ladder.calendar.end, periods.tolist())], ladder.clock(ctx.now))
    rating, rd = values.rating.copy(), values.rd.copy()
    for season in ladder.timeline.seasons:  # No rating between a fresh start and the next match.
        if season.fresh:
            rating[(latest["period"] < season.period) & (season.period <= periods)] = np.nan
    if np.isnan(rating[-1]):  # The line ends where every other screen has them.
        live = players.live_standing(ctx, ladder, player)
        rating[-1], rd[-1] = live.rating, live.rd
    best = best_close(ladder, entries[entries["period"] <= periods[-1]])
    return Curve(player.name, times, rating, rd, latest["period"] == periods, best)
