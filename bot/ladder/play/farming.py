"""Noticing a pair who play implausibly often and one-sidedly."""

from itertools import product
from typing import NamedTuple

from bot import store
from bot.ladder.core import notices, players
from bot.ladder.core.calendar import DAY, HOUR
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import Notice, OneSided
from bot.records.matches import Match
from bot.records.players import Player

TOO_MANY = {HOUR: 10, DAY: 20}
ONE_SIDED = 0.9


class Suspicion(NamedTuple):
    notice: Notice[OneSided]
    winner: Player
    loser: Player
    matches: list[Match]
    """Newest first."""


def watch(ctx: Context, ladder: Ladder, match: Match) -> None:
    pairs = [*product(*(match.sides[::-1] if match.result == 0 else match.sides))]
    for winner, loser in pairs:
        if run := _one_sided_run(ctx, ladder, match.played_at, winner, loser):
            told = notices.about(ctx, ladder.id, OneSided, ctx.now - DAY)
            if not any((notice.topic.winner, notice.topic.loser) in pairs for notice in told):
                notices.announce(
                    ctx, ladder.id, OneSided(winner=winner, loser=loser, since=run[-1].played_at)
                )
            return


def _one_sided_run(ctx: Context, ladder: Ladder, now: int, winner: int, loser: int) -> list[Match]:
    recent = store.matches.between(ctx.db, ladder.id, winner, loser, now - DAY)
    for window, count in TOO_MANY.items():
        run = [match for match in recent if match.played_at >= now - window]
        if len(run) >= count and sum(m.result_for(winner) for m in run) >= ONE_SIDED * len(run):
            return run
    return []


def suspicion(ctx: Context, notice_id: int) -> Suspicion | None:
    """None once the matches have been dealt with."""
    if not (notice := notices.get(ctx, notice_id, OneSided)):
        return None
    pair = notice.topic.winner, notice.topic.loser
    run = store.matches.between(
        ctx.db, notice.ladder_id, *pair, notice.topic.since, notice.at + DAY
    )
    if not run:
        return None
    winner, loser = (players.by_id(ctx, player) for player in pair)
    return Suspicion(notice, winner, loser, run)
