"""Which week is owed a recap, and which recaps and podiums a replay calls into question."""

from bot import store
from bot.ladder.core import notices
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import WeekEnded
from bot.records.chores import ChoreKind


def announce_week(ctx: Context, ladder: Ladder, since: int) -> None:
    """Ask for a recap of the latest closed period with matches, if it has any since a time."""
    calendar = ladder.calendar
    this_week = calendar.turn(calendar.week(calendar.start(ladder.period)))
    last_played = store.matches.last_time(ctx.db, ladder.id, this_week)
    if last_played is None or last_played < since:
        return
    period, told = calendar.period(last_played), store.notices.last_recap(ctx.db, ladder.id)
    # After a change of calendar, the last recap may have told most of this week's story.
    if told is not None and told > min(last_played, calendar.start(period) + WEEK // 2):
        return
    store.notices.skip_unposted(ctx.db, ladder.id, WeekEnded.kind)
    notices.announce(ctx, ladder.id, WeekEnded(at=calendar.end(period)))


def follow_replay(ctx: Context, ladder: Ladder, since: int) -> None:
    """The record has changed from a period on. Last week may only now have its first match."""
    calendar = ladder.calendar
    for notice_id in store.notices.news_after(ctx.db, ladder.id, calendar.start(since)):
        store.chores.schedule(ctx.db, ChoreKind.NEWS, notice_id, ctx.guild_id)
    if ladder.row.state == "open":
        announce_week(ctx, ladder, calendar.turn(calendar.week(ctx.now) - 1))
