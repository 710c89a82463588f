"""Ending a season, and taking that back."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, log
from bot.ladder.core.context import Context
from bot.ladder.core.log import Change, quoted
from bot.ladder.replay import ratings


def end_season(ctx: Context, ladder_id: int, season: int, fresh: bool) -> Change:
    ladder = ladders.unarchived(ladders.find(ctx, ladder_id))
    if ladder.season != season:
        raise LadderError(f"Season {season} has been ended already.")
    # Every match so far belongs to the old season, even one in this very second.
    last_match = store.matches.last_time(ctx.db, ladder.id, ladder.closes_at) or 0
    starts = [ctx.now, last_match + 1, *(start + 1 for start in ladder.calendar.season_starts)]
    store.ladders.add_season(ctx.db, ladder.id, max(starts), fresh)
    ratings.rerate(ctx, ladders.set_period(ctx, ladder.id), ladder.period)
    store.notices.add(ctx.db, ctx.guild_id, ladder.id, "podium", f"{season}:{max(starts)}", ctx.now)
    how = "from scratch" if fresh else "with ratings kept"
    return log.note(ctx, f"Ended season {season} of {quoted(ladder)}; the next starts {how}")


def resume_season(ctx: Context, ladder_id: int, season: int) -> Change:
    """Take back the end of a season, which makes it one with the season after."""
    ladder = ladders.unarchived(ladders.find(ctx, ladder_id))
    if season < 1 or ladder.season != season + 1:
        raise LadderError("Only the latest end of a season can be taken back.")
    store.ladders.remove_season(ctx.db, ladder.id, ladder.calendar.season_starts[-1])
    store.ratings.drop_board(ctx.db, ladder.id, season)
    store.notices.skip_unposted(ctx.db, ladder.id, "podium")
    ratings.rerate(ctx, ladders.set_period(ctx, ladder.id), ladder.timeline.seasons[-1].period - 1)
    return log.note(ctx, f"Took back the end of season {season} of {quoted(ladder)}")
