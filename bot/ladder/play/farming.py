"""Noticing a pair who play implausibly often and one-sidedly."""

from itertools import product
from typing import NamedTuple

from bot import store
from bot.ladder.core import players
from bot.ladder.core.calendar import DAY, HOUR
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.records.matches import Match
from bot.records.players import Player
from bot.store.notices import Notice

TOO_MANY = {HOUR: 10, DAY: 20}
ONE_SIDED = 0.9


class Suspicion(NamedTuple):
    notice: Notice
    winner: Player
    loser: Player
    matches: list[Match]
    """Newest first."""


def watch(ctx: Context, ladder: Ladder, match: Match) -> None:
    pairs = [*product(*(match.sides[::-1] if match.result == 0 else match.sides))]
    for winner, loser in pairs:
        if run := _one_sided_run(ctx, ladder, match.played_at, winner, loser):
            told = store.notices.since(ctx.db, ladder.id, "farming", ctx.now - DAY)
            theirs = tuple(f"{one}:{other}:" for one, other in pairs)
            if not any(notice.subject.startswith(theirs) for notice in told):
                subject = f"{winner}:{loser}:{run[-1].played_at}"
                store.notices.add(ctx.db, ctx.guild_id, ladder.id, "farming", subject, ctx.now)
            return


def _one_sided_run(ctx: Context, ladder: Ladder, now: int, winner: int, loser: int) -> list[Match]:
    recent = store.matches.between(ctx.db, ladder.id, winner, loser, now - DAY)
    for window, count in TOO_MANY.items():
        run = [match for match in recent if match.played_at >= now - window]
        if len(run) >= count and sum(m.result_for(winner) for m in run) >= ONE_SIDED * len(run):
            return run
    return []


def suspicion(ctx: Context, notice: Notice) -> Suspicion | None:
    """None once the matches have been dealt with."""
    winner, loser, start = map(int, notice.subject.split(":"))
    run = store.matches.between(ctx.db, notice.ladder_id, winner, loser, start, notice.at + DAY)
    if not run:
        return None
    return Suspicion(notice, players.by_id(ctx, winner), players.by_id(ctx, loser), run)
