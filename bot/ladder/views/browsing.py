"""The board for someone who is browsing: searched, sorted, and at the end of any week."""

from operator import attrgetter
from typing import NamedTuple

import numpy as np

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import ratings
from bot.ladder.views import boards
from bot.names import name_key
from bot.rating.arrays import Ints, runs
from bot.rating.history import ENTRY, Entries, Timeline, games_in, merged
from bot.rating.table import Table
from bot.records.standings import LIVE, Order, Standing
from bot.store import browsing
from bot.store.caches import orders

PAGE_SIZE = 25


class Wanted(NamedTuple):
    order: Order
    page: int
    search: str


class Listing(NamedTuple):
    rows: list[Standing]
    total: int
    """On the whole board."""


def players_called(ctx: Context, ladder: Ladder, board: int | None, typed: str) -> list[int]:
    if not (key := name_key(typed)):
        return []
    return browsing.players_called(ctx.db, ctx.guild_id, ladder.id, board, key, PAGE_SIZE)


def kept_board(ctx: Context, ladder: Ladder, board: int, wanted: Wanted) -> Listing:
    """The live board, the last close, or the end of a season."""
    if wanted.search:
        found = players_called(ctx, ladder, board, wanted.search)
        rows = store.ratings.standings(ctx.db, ladder.id, board, found)
        rows.sort(key=lambda row: (not row.rank, -row.score, row.player.id))
        if wanted.order is not Order.SCORE:
            rows.sort(key=attrgetter(wanted.order), reverse=True)
    else:
        offset = (wanted.page - 1) * PAGE_SIZE
        rows = orders.page(ctx.db, ladder.id, board, wanted.order, offset, PAGE_SIZE)
    if board == LIVE:
        rows = boards.with_last_ranks(ctx, ladder, rows)
    return Listing(rows, store.ratings.size(ctx.db, ladder.id, board))


def board_at_close(ctx: Context, ladder: Ladder, period: int, wanted: Wanted) -> Listing:
    """Slow on a large ladder, since it reads everyone's history."""
    parts = store.ratings.histories_in_parts(ctx.db, ladder.id)
    needed = [_condensed(ladder.timeline, part, period) for part in parts]
    entries = np.concatenate([np.empty(0, ENTRY), *needed])
    table = ratings.table(ctx, ladder, entries, period, closed=True)
    listed = ratings.listed(ctx, table)
    in_order = _sorted(table, wanted.order)
    in_order = in_order[listed[in_order]]
    if wanted.search:
        found = players_called(ctx, ladder, None, wanted.search)
        shown = in_order[np.isin(table.player[in_order], found)]
    else:
        shown = in_order[(wanted.page - 1) * PAGE_SIZE :][:PAGE_SIZE]
    return Listing(boards.rows_of(ctx, ladder, table, listed, shown), len(in_order))


def _sorted(table: Table, order: Order) -> Ints:
    """As `orders.page` has a kept board, down to the ties."""
    by_score = table.sort_keys()
    keys = {
        Order.SCORE: (-table.player, by_score),
        Order.RATING: (table.player, table.values.rating, table.active),
        Order.WINS: (table.player, by_score, table.wins),
        Order.GAMES: (table.player, by_score, table.wins + table.losses + table.draws),
    }
    return np.lexsort(keys[order])[::-1]


def _condensed(timeline: Timeline, entries: Entries, period: int) -> Entries:
    """Each player's seed and latest entry, which is given their record for the whole season."""
    periods = entries["period"]
    (current,) = ((periods >= timeline.era_start(period)) & (periods <= period)).nonzero()
    bounds = np.array(runs(entries["player"][current]))
    first, last = entries[current[bounds[:-1]]], entries[current[bounds[1:] - 1]]
    this_season = periods[current] >= timeline.season_start(period)
    has_played = last["period"] >= timeline.season_start(period)
    for outcome in "wins", "losses", "draws":
        totals = np.add.reduceat(entries[outcome][current] * this_season, bounds[:-1])
        last[outcome][has_played] = totals[has_played]
    seeds = first[(games_in(first) == 0) & (np.diff(bounds) > 1)]
    return merged(seeds, last)
