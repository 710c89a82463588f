"""Bringing a server up to the present. It comes before any rule, so that no read has to write."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from bot import store
from bot.ladder.core import ladders, notices, players
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import WeekEnded
from bot.ladder.replay import news, ratings
from bot.records.chores import ChoreKind


def is_behind(ctx: Context, seen: Collection[Person]) -> bool:
    return bool(_overdue(ctx)) or any(players.is_outdated(ctx, person) for person in seen)


@contextmanager
def writing(ctx: Context, seen: Collection[Person] = (), *, durable: bool = True) -> Iterator[None]:
    """A transaction in which every week that has ended is closed, and these names are current."""
    with ctx.db.writing(durable=durable):
        for ladder in _overdue(ctx):
            _turn_weeks(ctx, ladder)
        for person in seen:
            players.refresh(ctx, person)
        yield


def _overdue(ctx: Context) -> list[Ladder]:
    return [ladder for ladder in ladders.every(ctx) if ladder.period_at(ctx.now) != ladder.period]


def _turn_weeks(ctx: Context, ladder: Ladder) -> None:
    """Close however many weeks have ended, or reopen them if the clock has been put back."""
    was = ladder.period
    ladder = ladders.set_period(ctx, ladder.id)
    week_began = ladder.calendar.start(ladder.period)
    ratings.rerate(ctx, ladder, min(was, ladder.period), closing=True)
    if ladder.period < was:
        for recap in notices.about(ctx, ladder.id, WeekEnded):
            if recap.topic.at > week_began + 1:  # A fast clock closed that week early.
                store.notices.drop(ctx.db, recap.id)
    news.announce_week(ctx, ladder, ladder.calendar.start(was))


def schedule_close(ctx: Context, ladder_id: int) -> None:
    """Catching up is what closes a week, so the chore only has to come again at the next."""
    if (ladder := ladders.find(ctx, ladder_id)).row.state == "open":
        store.chores.schedule(ctx.db, ChoreKind.CLOSE, ladder.id, ctx.guild_id, ladder.closes_at)
