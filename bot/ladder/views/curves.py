"""A player's rating over time, for charts."""

import numpy as np

from bot import store
from bot.charts.curve import Close, Curve, Played
from bot.ladder.core import players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.views.history import Weeks
from bot.rating.arrays import Floats, Ints
from bot.rating.glicko import provisional_rd
from bot.rating.history import Entries, games_in
from bot.records.players import Player

SHORT_WEEKS, SHORT_MATCHES = 7, 200
"""The most of each for a curve to have its matches."""


def best_close(ladder: Ladder, entries: Entries) -> Close | None:
    closed = entries[entries["period"] < ladder.period]
    if not len(closed):
        return None
    best = closed[closed["rating"].argmax()]
    return Close(float(best["rating"]), ladder.calendar.end(int(best["period"])))


def played_weeks(ctx: Context, ladder: Ladder, player: Player) -> Entries:
    entries = store.ratings.histories(ctx.db, ladder.id, [player.id])
    return entries[(games_in(entries) > 0) & (entries["period"] <= ladder.period)]


def first_week(ladder: Ladder, weeks: int | None) -> int | None:
    """Of the latest weeks: all of them with None, and this season's with 0."""
    if weeks is None:
        return None
    return ladder.period - weeks if weeks else ladder.timeline.season_start(ladder.period)


def close_times(ctx: Context, ladder: Ladder, periods: Ints) -> Ints:
    """An open week has got as far as now."""
    return np.minimum([*map(ladder.calendar.end, periods.tolist())], ladder.clock(ctx.now))


def resets_among(ladder: Ladder, periods: Ints) -> list[int]:
    """The places of those that are the first after a fresh start."""
    fresh = [season.period for season in ladder.timeline.seasons if season.fresh]
    return sorted({int(periods.searchsorted(p)) for p in fresh if periods[0] < p <= periods[-1]})


def at_closes(ladder: Ladder, entries: Entries, periods: Ints) -> tuple[Floats, Floats]:
    """One player's rating and RD. The rating is NaN from a fresh start to their next match."""
    latest = entries[entries["period"].searchsorted(periods, side="right") - 1]
    values = ladder.timeline.as_of(latest, periods, periods < ladder.period)
    rating = values.rating.copy()
    for season in ladder.timeline.seasons:
        if season.fresh:
            rating[(latest["period"] < season.period) & (season.period <= periods)] = np.nan
    return rating, values.rd.copy()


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
    rating, rd = at_closes(ladder, entries, periods)
    if np.isnan(rating[-1]):  # The line ends where every other screen has them.
        live = players.live_standing(ctx, ladder, player)
        rating[-1], rd[-1] = live.rating, live.rd
    best = best_close(ladder, entries[entries["period"] <= periods[-1]])
    shown = entries[np.isin(entries["period"], periods)]
    short = len(periods) <= SHORT_WEEKS and games_in(shown).sum() <= SHORT_MATCHES
    return Curve(
        player.name,
        close_times(ctx, ladder, periods),
        rating,
        rd,
        best,
        provisional_rd=provisional_rd(ladder.settings.team_size),
        resets=resets_among(ladder, periods),
        matches=_matches(ctx, ladder, player, int(periods[0]), int(periods[-1])) if short else None,
        began=ladder.calendar.start(int(periods[0])),
        live=bool(periods[-1] == ladder.period),
    )


def _matches(ctx: Context, ladder: Ladder, player: Player, first: int, last: int) -> list[Played]:
    """The very steps of the player's history."""
    return [
        Played(
            ladder.calendar.period(step.match.played_at) - first,
            step.before,
            step.after,
            step.rd,
            step.match.result_for(player.id),
            at_table=len(step.match.sides) > 2,
        )
        for step in Weeks(ctx, ladder, player.id, first, last).steps(0, SHORT_MATCHES)
    ]
