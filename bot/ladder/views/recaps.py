"""The story of one week."""

from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot import store
from bot.charts.curve import Curve
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context, Move
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import ratings
from bot.ladder.views import boards
from bot.ladder.views.curves import curve
from bot.rating.glicko import provisional_rd
from bot.rating.history import games_in
from bot.records.matches import Chances
from bot.records.players import Player
from bot.records.standings import Standing

CHART_WEEKS = 13
UPSET_CHANCE = 0.45


class Upset(NamedTuple):
    winners: list[Player]
    losers: list[Player]
    side: int
    """The winners'."""
    chances: Chances


@dataclass(frozen=True, slots=True)
class Recap:
    ladder: Ladder
    ended: int
    new_season: int | None
    """One that began in that week, and so is all that this covers."""
    matches: int
    players: int
    top: list[Standing]
    climbers: list[Move]
    upset: Upset | None
    busiest: list[tuple[Player, int]]
    established: list[Player]
    curves: list[Curve]


def recap(ctx: Context, ladder: Ladder, ended: int) -> Recap | None:
    """None for a week without matches. A slow read."""
    period = _period_ending(ladder, ended)
    entries = store.ratings.histories(ctx.db, ladder.id)
    week = entries[(entries["period"] == period) & (games_in(entries) > 0)]
    if not len(week):
        return None
    rows = boards.in_order(ctx, ladder, ratings.table(ctx, ladder, entries, period, closed=True))
    ranked = {row.player.id: row.player for row in rows if row.rank}
    everyone = len(week)
    week = week[np.isin(week["player"], list(ranked))]
    who = [ranked[player] for player in week["player"].tolist()]
    before = ladder.timeline.at_start(entries, week["player"], period)
    gains, games = week["rating"] - before.rating, games_in(week)
    unsure = provisional_rd(ladder.settings.team_size)
    settled = (before.rd > unsure) & (week["rd"] <= unsure)
    top = [row for row in rows[:5] if row.rank]
    span = ladder.calendar.start(period), ladder.calendar.end(period)
    seasons = enumerate(ladder.calendar.season_starts, start=2)
    return Recap(
        ladder,
        span[1],
        next((season for season, start in seasons if start == span[0]), None),
        len(store.match_arrays.load(ctx.db, ladder.id, *span)[1]),
        everyone,
        top,
        [
            Move(who[i], before.rating[i], week["rating"][i])
            for i in (-gains).argsort()[:3]
            if gains[i] >= 1
        ],
        _upset(ctx, ladder, span, ranked.keys()),
        [(who[i], int(games[i])) for i in (-games).argsort(kind="stable")[:3]],
        [who[i] for i in settled.nonzero()[0]],
        [curve(ctx, ladder, row.player, period - CHART_WEEKS, period) for row in top],
    )


def _period_ending(ladder: Ladder, ended: int) -> int:
    """If the calendar has changed since, the one that most of that week now lies in."""
    period = ladder.calendar.period(ended - 1)
    is_exact = ladder.calendar.end(period) == ended
    return min(period if is_exact else ladder.calendar.period(ended - WEEK // 2), ladder.period)


def _upset(ctx: Context, ladder: Ladder, span: tuple[int, int], ranked: Set[int]) -> Upset | None:
    """The least likely win of anyone who is on the board."""
    found = store.chances.upsets(ctx.db, ladder.id, *span, below=UPSET_CHANCE)
    played = store.matches.by_ids(ctx.db, [match_id for match_id, chances in found])
    for match_id, chances in found:
        match = played[match_id]
        side = match.places.index(1)
        if ranked >= set(match.sides[side]):
            known = store.players.by_ids(ctx.db, ctx.guild_id, match.players)
            winners = [known[player] for player in match.sides[side]]
            losers = [known[player] for player in match.opponents_of(winners[0].id)]
            return Upset(winners, losers, side, chances)
    return None
