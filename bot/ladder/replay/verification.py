"""Holding a ladder's stored ratings against a fresh replay, and rebuilding them."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder, stored
from bot.ladder.replay import odds, ratings
from bot.rating.arrays import Floats
from bot.rating.history import DAWN
from bot.store.caches import layouts
from bot.store.caches.ratings import BoardRows
from bot.store.engine.connection import Connection


def faults(ctx: Context, ladder: Ladder) -> Iterator[str]:
    """A slow read. Ratings that the bot already knows to be out of date are no fault."""
    importing = store.imports.of_guild(ctx.db, ctx.guild_id, "staged")
    if not (importing or store.integrity.appearances_agree(ctx.db, ladder.id)):
        yield "the index of players' matches is wrong"
    if not store.integrity.bands_agree(ctx.db, ladder.id):
        yield "the counts behind its ranks are wrong"
    if ladder.row.stale:
        return
    try:
        fresh = ratings.replay(ctx, ladder, DAWN)
        cached = store.ratings.histories(ctx.db, ladder.id)
    except ValueError:
        yield "its stored history can't be read"
        return
    if not _same(*map(structured_to_unstructured, (cached, fresh.entries))):
        yield "its rating history differs from a fresh replay"
    for board, rows in ratings.boards(ctx, ladder, fresh).items():
        kept = store.integrity.stored_board(ctx.db, ctx.guild_id, ladder.id, board)
        if not _same(_comparable(kept), _comparable(rows)):
            yield "its leaderboard differs from a fresh replay"
            return


def _same(one: Floats, other: Floats) -> bool:
    return one.shape == other.shape and np.allclose(one, other, rtol=0, atol=1e-3)


def _comparable(rows: BoardRows) -> Floats:
    names = [name for name in rows.dtype.names or () if name != "sort_key"]
    key_in_points = rows["sort_key"] / 1e6
    return np.column_stack([key_in_points, *(rows[name] for name in names)])


def rebuild(ctx: Context, ladder_id: int) -> None:
    """A long job. Only the cache is touched, never the record."""
    with ctx.db.sole_long_job(ctx.guild_id), ctx.db.writing():
        if not store.integrity.appearances_agree(ctx.db, ladder_id):
            store.integrity.rebuild_appearances(ctx.db, ladder_id)
        store.integrity.drop_ratings(ctx.db, ladder_id)
        ratings.rerate(ctx, stored(ctx, ladder_id))
    ratings.repair(ctx, ladder_id)
    odds.rebuild(ctx, ladder_id)


def refill(db: Connection, now: int) -> None:
    """A long job, for just after opening: rebuild the caches that a change of layout emptied."""
    for cache, job in (layouts.HISTORIES, ratings.repair), (layouts.ODDS, odds.rebuild):
        for guild_id, ladder_id in layouts.emptied(db, cache):
            if store.ladders.get(db, guild_id, ladder_id):
                job(Context(db, now, guild_id), ladder_id)
            else:  # It has been deleted, and its rows wait to be swept.
                with db.writing():
                    store.chores.cancel(db, cache.rebuilt_by, ladder_id)
