"""The story of one week."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot import store
from bot.charts.curve import Curve
from bot.ladder.core.context import Context, Move
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import ratings
from bot.ladder.views import boards, profiles
from bot.rating.glicko import games_of, logistic, provisional_rd
from bot.rating.history import Entries, games_in
from bot.records.players import Player
from bot.records.standings import Standing

CHART_WEEKS = 13


class Upset(NamedTuple):
    winners: list[Player]
    losers: list[Player]
    chance: float


@dataclass(frozen=True, slots=True)
class Recap:
    ladder: Ladder
    ended: int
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
    period = ladder.calendar.period(ended - 1)
    entries = store.ratings.histories(ctx.db, ladder.id)
    week = entries[(entries["period"] == period) & (games_in(entries) > 0)]
    if not len(week):
        return None
    rows = boards.in_order(ctx, ladder, ratings.table(ladder, entries, period, closed=True))
    ranked = {row.player.id: row.player for row in rows if row.rank}
    week = week[np.isin(week["player"], list(ranked))]
    who = [ranked[player] for player in week["player"].tolist()]
    before = ladder.timeline.at_start(entries, week["player"], period)
    gains, games = week["rating"] - before.rating, games_in(week)
    unsure = provisional_rd(ladder.settings.team_size)
    settled = (before.rd > unsure) & (week["rd"] <= unsure)
    top = [row for row in rows[:5] if row.rank]
    count, upset = _upset(ctx, ladder, entries, period)
    return Recap(
        ladder,
        ended,
        count,
        len(week),
        top,
        [
            Move(who[i], before.rating[i], week["rating"][i])
            for i in (-gains).argsort()[:3]
            if gains[i] >= 1
        ],
        upset,
        [(who[i], int(games[i])) for i in (-games).argsort(kind="stable")[:3]],
        [who[i] for i in settled.nonzero()[0]],
        [profiles.curve(ctx, ladder, row.player, period - CHART_WEEKS, period) for row in top],
    )


def _upset(ctx: Context, ladder: Ladder, entries: Entries, period: int) -> tuple[int, Upset | None]:
    """How many matches there were, and the least likely win."""
    _, played = store.matches.load(
        ctx.db, ladder.id, ladder.calendar.start(period), ladder.calendar.end(period)
    )
    values = ladder.timeline.at_start(entries, played.player, period)
    games = games_of(values.rating, values.rd, played.side, played.scores())
    chances = np.where(games.score == 1, logistic(games.logit), 1)
    if chances.min(initial=1) >= 0.45:
        return len(played), None
    side = played.side[chances.argmin()]
    winners, losers = (
        list(
            store.players.by_ids(
                ctx.db, ctx.guild_id, played.player[played.side == s].tolist()
            ).values()
        )
        for s in (side, side ^ 1)
    )
    return len(played), Upset(winners, losers, float(chances.min()))
