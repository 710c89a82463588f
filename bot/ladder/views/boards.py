"""Leaderboards: a page from the cache, or a whole table at any moment."""

from dataclasses import dataclass
from math import ceil

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import ratings
from bot.ladder.views.newcomers import reader_is_new
from bot.rating.arrays import Bools, Ints
from bot.rating.table import Table
from bot.records.standings import LAST_CLOSE, LIVE, Order, Standing
from bot.store.caches import orders
from bot.words import _

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class BoardPage:
    ladder: Ladder
    board: int
    page: int
    pages: int
    players: int
    rows: list[Standing]
    """Each has its rank by score, whatever the order."""
    order: Order = Order.SCORE
    for_newcomer: bool = False


def leaderboard(
    ctx: Context, which: str | int | None, board: int, page: int | None, order: str = "score"
) -> BoardPage:
    """A page counted from 1, or with None the one that the caller is on."""
    if order not in Order:
        raise LadderError(_("A board can be sorted by score, rating, wins or games."))
    ladder, order = ladders.find(ctx, which), Order(order)
    if board >= ladder.season:
        raise LadderError(
            _(
                "Season {asked} hasn't ended. {ladder} is in season {season}.",
                asked=board,
                ladder=ladder.name,
                season=ladder.season,
            )
        )
    if page is None:
        caller = players.me(ctx)
        position = orders.position(ctx.db, ladder.id, board, order, caller.id) if caller else None
        if position is None:
            raise LadderError(_("You're not on this board. One confirmed match puts you on it."))
        page = position // PAGE_SIZE + 1
    size = store.ratings.size(ctx.db, ladder.id, board)
    pages = max(1, ceil(size / PAGE_SIZE))
    page = min(max(page, 1), pages)
    rows = orders.page(ctx.db, ladder.id, board, order, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    if board == LIVE:
        rows = with_last_ranks(ctx, ladder, rows)
    return BoardPage(ladder, board, page, pages, size, rows, order, reader_is_new(ctx, ladder))


def with_last_ranks(ctx: Context, ladder: Ladder, live: list[Standing]) -> list[Standing]:
    """Both ranks are among those listed now, so nobody climbs because someone else has gone."""
    if ladder.timeline.era_start(ladder.period) == ladder.period:
        return live
    last = store.ratings.ranks(ctx.db, ladder.id, LAST_CLOSE, (row.player.id for row in live))
    return [row._replace(last_rank=last.get(row.player.id, 0)) for row in live]


def standings(ctx: Context, ladder: Ladder, at: int) -> list[Standing]:
    """Every player as they stood at a moment, best first. Those off the board come last."""
    period = ladder.calendar.period(at)
    entries = ratings.replay(ctx, ladder, period, until=at + 1).entries
    return in_order(ctx, ladder, ratings.table(ctx, ladder, entries, period, closed=False))


def in_order(ctx: Context, ladder: Ladder, table: Table) -> list[Standing]:
    listed = ratings.listed(ctx, table)
    rows = rows_of(ctx, ladder, table, listed, slice(None))
    is_listed, keys = listed.tolist(), table.sort_keys().tolist()
    order = sorted(
        range(len(rows)), key=lambda i: (not is_listed[i], -keys[i], rows[i].player.name)
    )
    return [rows[i] for i in order]


def rows_of(
    ctx: Context, ladder: Ladder, table: Table, listed: Bools, which: Ints | slice
) -> list[Standing]:
    """Some of a table's rows, ranked among those who are listed."""
    known = store.players.by_ids(ctx.db, ctx.guild_id, table.player[which].tolist())
    columns = (
        *(table.player, table.ranks(listed), *table.values, table.wins, table.losses),
        *(table.draws, table.experience, table.to_meet, table.score_limit),
    )
    return [
        Standing(known[player], rank or None, *rest)._replace(team_size=ladder.settings.team_size)
        for player, rank, *rest in zip(*(column[which].tolist() for column in columns), strict=True)
    ]
