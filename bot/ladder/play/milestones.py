"""Whether a result took a player to first place, to a tier or past their peak."""

from collections.abc import Sequence

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.views.curves import best_close
from bot.ladder.views.history import Weeks
from bot.rating.history import Entries
from bot.records.games import Milestones
from bot.records.standings import LIVE, Standing
from bot.records.tiers import Tier

MATCHES_BEFORE_A_PEAK = 10
"""Until then, nearly every win is one."""


def reached(
    ctx: Context,
    ladder: Ladder,
    tiers: Sequence[Tier],
    was: Standing,
    now: Standing,
    weeks: Entries,
) -> Milestones | None:
    """For the latest match of a player, who has played in these weeks."""
    placement = ladder.settings.placement_matches
    if ladder.row.stale or not now.is_placed(placement):
        return None
    took_the_lead = now.rank == 1 and was.rank != 1
    had = was.tiers_reached(tiers, placement)
    found = Milestones(
        len(store.ratings.top(ctx.db, ladder.id, LIVE, 1)) if took_the_lead else 0,
        [tier.role_id for tier in now.tiers_held(tiers, placement) if tier not in had],
        _peak_passed(ctx, ladder, was, now, weeks),
    )
    return found if any(found) else None


def _peak_passed(
    ctx: Context, ladder: Ladder, was: Standing, now: Standing, weeks: Entries
) -> int | None:
    """Only the week's first match to pass it, or someone hovering there would do so all evening."""
    best = best_close(ladder, weeks)
    if not best or was.experience < MATCHES_BEFORE_A_PEAK:
        return None
    peak = round(best.rating)
    if not round(was.rating) <= peak < round(now.rating):
        return None
    week = Weeks(ctx, ladder, now.player.id, ladder.period, ladder.period)
    earlier = week.steps(0, len(week.ids) - 1)
    return None if any(round(step.after) > peak for step in earlier) else peak
