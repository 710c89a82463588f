"""What it would take a member to reach the next rank or tier, if nobody else played."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from math import prod
from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core import players, restrictions
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import odds
from bot.ladder.replay.what_if import WhatIf, Wins
from bot.records.players import Player
from bot.records.standings import LIVE, Standing
from bot.records.tiers import Tier

MOST_WINS = 3
RIVALS_ABOVE, RIVALS_BELOW = 4, 2
ROWS_EACH_WAY = 10


class Prize(NamedTuple):
    """Each is None unless it is better than what they have."""

    rank: int | None
    tier: Tier | None


class Climb(NamedTuple):
    wins: list[Player]
    """Whom to beat, in any order: one person every time, or each of several once."""
    instead: Player | None
    """Where one win is enough, someone else who would do as well."""
    prize: Prize


class Gap(NamedTuple):
    points: int
    rank: int


class AnyMatch:
    """Whatever its result, it gives them a rank."""


type NextStep = Climb | Gap | AnyMatch


def next_step(ctx: Context, ladder: Ladder, own: Standing) -> NextStep | None:
    if ladder.row.state == "archived" or ladder.row.stale or not _may_play(ctx, ladder, own.player):
        return None
    if not own.rank:
        return AnyMatch()
    tiers, placement = store.tiers.of_ladder(ctx.db, ladder.id), ladder.settings.placement_matches
    if own.rank == 1 and len(own.tiers_reached(tiers, placement)) == len(tiers):
        return None
    first = max(0, own.rank - 1 - ROWS_EACH_WAY)
    near = store.ratings.page(ctx.db, ladder.id, LIVE, first, own.rank - first + ROWS_EACH_WAY)
    above = [row for row in reversed(near) if row.rank and row.rank < own.rank]
    below = [row for row in near if row.rank and row.rank >= own.rank]
    if ladder.settings.team_size == 1 and ladder.settings.smallest_table == 2:
        rivals = _rivals(ctx, ladder, own.player, above, below)
        if rivals and (climb := _shortest_climb(ctx, ladder, own, rivals, tiers)):
            return climb
    if above and (rank := above[0].rank):
        return Gap(round(above[0].score) - round(own.score), rank)
    return None


def _may_play(ctx: Context, ladder: Ladder, player: Player) -> bool:
    """Discord tells us only the caller's roles."""
    try:
        players.check_may_play(ctx, player)
        if player.user_id == ctx.caller.user_id:
            restrictions.check_role(ladder, ctx.caller)
    except LadderError:
        return False
    return not player.absent


def _rivals(
    ctx: Context, ladder: Ladder, me: Player, above: list[Standing], below: list[Standing]
) -> list[Standing]:
    """The nearest whom they may challenge now."""
    if ladder.settings.challenge_reach:  # It is slow to look up, so once does for everyone.
        above = restrictions.within_reach(ctx, ladder, me.id)[::-1][:ROWS_EACH_WAY]
        ladder = replace(ladder, settings=ladder.settings.model_copy(update={"challenge_reach": 0}))
    return [
        *islice(_challengeable(ctx, ladder, me, above), RIVALS_ABOVE),
        *islice(_challengeable(ctx, ladder, me, below), RIVALS_BELOW),
    ]


def _challengeable(
    ctx: Context, ladder: Ladder, me: Player, rows: Iterable[Standing]
) -> Iterator[Standing]:
    return (
        row
        for row in rows
        if row.player.id != me.id
        and restrictions.is_available(ctx, row.player)
        and _may_play(ctx, ladder, row.player)
        and restrictions.may_challenge(ctx, ladder, me, row.player)
    )


def _shortest_climb(
    ctx: Context, ladder: Ladder, own: Standing, rivals: Sequence[Standing], tiers: Sequence[Tier]
) -> Climb | None:
    """The fewest wins, and then the likeliest."""
    me, known = own.player.id, {row.player.id: row.player for row in rivals}
    by_length = [_plans(ladder, [*known], wins) for wins in range(1, MOST_WINS + 1)]
    board = WhatIf(ctx, ladder, own, rivals, [plan for plans in by_length for plan in plans])
    for plans in by_length:
        prizes = {plan: _prize(ladder, tiers, own, board.winner(plan)) for plan in plans}
        enough = [p for p in plans if any(prizes[p]) and _stays_in_reach(ladder, board, me, p)]
        if not enough:
            continue
        chances = odds.chances(ctx, ladder, [[[me], [rival]] for rival in known]).tolist()
        chance = dict(zip(known, chances, strict=True))
        best, *others = sorted(enough, key=lambda plan: -prod(chance[rival] for rival in plan))
        as_good = (known[p[0]] for p in others if len(p) == 1 and prizes[p] == prizes[best])
        return Climb([known[rival] for rival in best], next(as_good, None), prizes[best])
    return None


def _plans(ladder: Ladder, rivals: Sequence[int], wins: int) -> list[Wins]:
    plans = [*combinations(rivals, wins)]
    if wins > 1 and not ladder.settings.rematch_hours:
        plans += [(rival,) * wins for rival in rivals]
    return plans


def _stays_in_reach(ladder: Ladder, board: WhatIf, me: int, plan: Wins) -> bool:
    """Part-way through, in any order. Guests count as places here, which errs on the safe side."""
    reach = ladder.settings.challenge_reach
    return not reach or all(
        board.rank(me, done) - board.rank(rival, done) <= reach
        for wins in range(1, len(plan))
        for done in combinations(plan, wins)
        for rival in plan
        if done.count(rival) < plan.count(rival)
    )


def _prize(ladder: Ladder, tiers: Sequence[Tier], before: Standing, after: Standing) -> Prize:
    placement = ladder.settings.placement_matches
    had = before.tiers_reached(tiers, placement)
    gained = (tier for tier in after.tiers_reached(tiers, placement) if tier not in had)
    climbed = after.rank and before.rank and after.rank < before.rank
    return Prize(after.rank if climbed else None, next(gained, None))
