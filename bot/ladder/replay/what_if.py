"""The live board as it would be if one player won some duels now, and nobody else played."""

from collections.abc import Sequence
from functools import cache, partial
from math import inf

import numpy as np

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import live
from bot.rating.arrays import Matches
from bot.rating.glicko import Ratings
from bot.rating.history import last_played
from bot.rating.table import Table
from bot.records.standings import Standing
from bot.store.caches.ratings import count_better

type Wins = tuple[int, ...]
"""The ids of those beaten, one for each win."""


class WhatIf:
    """Rates every plan in one call of the kernel. Everyone concerned must have a rank."""

    def __init__(
        self,
        ctx: Context,
        ladder: Ladder,
        winner: Standing,
        rivals: Sequence[Standing],
        plans: Sequence[Wins],
    ) -> None:
        self._winner = me = winner.player.id
        self._count_better = cache(partial(count_better, ctx.db, ladder.id))
        now = {row.player.id: row for row in (winner, *rivals)}
        met = _opponents_met(ctx, ladder, [player for player in now if now[player].to_meet])
        # A row depends only on whom its own player plays, so plans share the losers' rows.
        cases = [(me, plan) for plan in plans]
        cases += {(loser, (me,) * plan.count(loser)) for plan in plans for loser in plan}
        values = _rate(ctx, ladder, me, [row.player.id for row in rivals], cases)
        self._rows: dict[tuple[int, Wins], Standing] = {(p, ()): row for p, row in now.items()}
        for (player, faced), *figures in zip(cases, *(v.tolist() for v in values), strict=True):
            row, (rating, rd, volatility) = now[player], figures
            to_meet = max(0, row.to_meet - len({*faced} - met.get(player, set())))
            self._rows[player, faced] = row._replace(
                rating=rating,
                rd=rd,
                volatility=volatility,
                experience=row.experience + len(faced),
                to_meet=to_meet,
                score_limit=row.score_limit if to_meet else inf,
            )
        self._keys = dict(zip(self._rows, _sort_keys([*self._rows.values()]), strict=True))

    def _case(self, player: int, plan: Wins) -> tuple[int, Wins]:
        return player, plan if player == self._winner else (self._winner,) * plan.count(player)

    def rank(self, player: int, plan: Wins) -> int:
        key = self._keys[self._case(player, plan)]
        movers = {self._winner, *plan}
        were_ahead = sum(self._keys[mover, ()] > key for mover in movers)
        are_ahead = sum(self._keys[self._case(mover, plan)] > key for mover in movers)
        return 1 + self._count_better(key) - were_ahead + are_ahead

    def winner(self, plan: Wins) -> Standing:
        """With their new rating, rank and placement. The record is left as it is."""
        return self._rows[self._winner, plan]._replace(rank=self.rank(self._winner, plan))


def _opponents_met(ctx: Context, ladder: Ladder, players: Sequence[int]) -> dict[int, set[int]]:
    if not players:
        return {}
    entries = store.ratings.histories(ctx.db, ladder.id, players)
    entries = entries[entries["period"] <= ladder.period]
    latest = entries[last_played(entries)]
    return {int(entry["player"]): set(entry["opponents"].tolist()) for entry in latest}


def _rate(
    ctx: Context, ladder: Ladder, me: int, rivals: list[int], cases: Sequence[tuple[int, Wins]]
) -> Ratings:
    """Each case is a player, and whom they face on top of their week so far."""
    imagined = Matches.of([(ctx.now, [[me], [rival]], [1, 2]) for rival in rivals])
    played = Matches.chained([imagined, live.this_week(ctx, ladder, [me, *rivals])])
    seats = live.Seats(ctx, ladder, played, ladder.period)
    so_far = {me: seats.of(me)[len(rivals) :]} | {rival: seats.of(rival)[1:] for rival in rivals}
    seat = {(me, rival): 2 * nth for nth, rival in enumerate(rivals)}
    seat |= {(rival, me): 2 * nth + 1 for nth, rival in enumerate(rivals)}
    return seats.close(
        [
            np.concatenate([so_far[player], [seat[player, other] for other in faced]])
            for player, faced in cases
        ]
    )


def _sort_keys(rows: Sequence[Standing]) -> list[int]:
    figures = [(row.rating, row.rd, row.volatility, row.score_limit) for row in rows]
    rating, rd, volatility, limit = np.array(figures).T
    unused = np.zeros(len(rows), np.int64)
    table = Table(
        player=unused,
        values=Ratings(rating, rd, volatility),
        wins=unused,
        losses=unused,
        draws=unused,
        experience=unused,
        to_meet=unused,
        score_limit=limit,
        active=np.full(len(rows), True),
    )
    keys: list[int] = table.sort_keys().tolist()
    return keys
