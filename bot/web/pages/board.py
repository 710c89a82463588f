"""The board: live, at the end of a season or of any week, and bare for embedding."""

from datetime import date, datetime, time
from math import ceil
from typing import Literal

from pydantic import BaseModel, Field

from bot import store
from bot.errors import LadderError
from bot.ladder.views import boards, browsing
from bot.records.standings import LAST_CLOSE, LIVE, Order
from bot.web.pages.rendering import Page, PageNumber, Search
from bot.web.visit import BadRequest, Body, Visit
from bot.words import _


class BoardQuery(BaseModel):
    q: Search = ""
    page: PageNumber = 1
    season: PageNumber | None = None
    week: date | None = None
    sort: Order = Order.SCORE


class EmbedQuery(BaseModel):
    rows: int = Field(10, ge=1, le=50)
    theme: Literal["light", "dark"] | None = None
    transparent: bool = False
    refresh: int = Field(60, ge=10, le=86_400)


class Weeks:
    """Those that have a board, by their numbers in the ladder's calendar."""

    def __init__(self, visit: Visit, page: Page) -> None:
        ladder, db = visit.ladder, visit.ctx.db
        self._page, self._calendar = page, ladder.calendar
        self.current = ladder.calendar.week(ladder.calendar.start(ladder.period))
        times = store.matches.first_time(db, ladder.id), store.matches.last_time(db, ladder.id)
        self.first, self.last_played = (
            self.current if at is None else min(ladder.calendar.week(at), self.current)
            for at in times
        )

    def begins(self, week: int) -> date:
        return self._page.date(self._calendar.turn(week))

    def holding(self, day: date) -> int:
        """A day on which weeks turn belongs to the new one."""
        if not self.begins(self.first) <= day < self.begins(self.current + 1):
            raise LadderError(_("This ladder has no board for that week."))
        return self._calendar.week(
            int(datetime.combine(day, time.max, self._calendar.zone).timestamp())
        )


def board(visit: Visit) -> Body:
    asked, ctx, ladder, page = visit.asked(BoardQuery), visit.ctx, visit.ladder, Page(visit)
    if asked.season and asked.week:
        raise BadRequest(_("Ask for a season or a week, not both."))
    if (asked.season or 0) > ladder.season:
        raise LadderError(_("That season hasn't begun."))
    season = None if asked.season == ladder.season else asked.season
    weeks = Weeks(visit, page)
    week = weeks.holding(asked.week) if asked.week else weeks.current
    is_past = week < weeks.current
    wanted = browsing.Wanted(asked.sort, asked.page, asked.q)
    period = ladder.calendar.period(ladder.calendar.turn(week + 1) - 1)
    if is_past and period < ladder.period - 1:
        listing = browsing.board_at_close(ctx, ladder, period, wanted)
    else:
        which = LAST_CLOSE if is_past else season or LIVE
        listing = browsing.kept_board(ctx, ladder, which, wanted)
    pages = 1 if asked.q else max(1, ceil(listing.total / browsing.PAGE_SIZE))
    if asked.page > pages:
        raise LadderError(_("The board doesn't have that many pages."))
    return page.filled(
        "board",
        asked=asked,
        listing=listing,
        pages=pages,
        season=season,
        weeks=weeks,
        week=week,
        is_past=is_past,
        is_full=len(listing.rows) == browsing.PAGE_SIZE,
        kept={
            "season": season,
            "week": weeks.begins(week) if is_past else None,
            "q": asked.q,
            "sort": None if asked.sort is Order.SCORE else asked.sort,
        },
    )


def embed(visit: Visit) -> Body:
    asked, ctx, ladder = visit.asked(EmbedQuery), visit.ctx, visit.ladder
    rows = store.ratings.page(ctx.db, ladder.id, LIVE, 0, asked.rows)
    return Page(visit).filled("embed", asked=asked, rows=boards.with_last_ranks(ctx, ladder, rows))
