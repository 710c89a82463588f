"""Holding a ladder's stored ratings against a fresh replay, and rebuilding them."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from bot.ladder import forecasts, rerating
from bot.ladder.act import Act
from bot.ladder.model import Ladder, stored
from bot.rating.arrays import Floats
from bot.rating.history import DAWN
from bot.store import imports, integrity


def faults(act: Act, ladder: Ladder) -> Iterator[str]:
    """A slow read. Ratings that the bot already knows to be out of date are no fault."""
    importing = imports.of_guild(act.db, act.guild_id, "staged")
    if not (importing or integrity.appearances_agree(act.db, ladder.id)):
        yield "the index of players' matches is wrong"
    if not integrity.bands_agree(act.db, ladder.id):
        yield "the counts behind its ranks are wrong"
    if ladder.row.stale:
        return
    try:
        fresh = rerating.replay(act, ladder, DAWN)
    except ValueError:
        yield "its stored history can't be read"
        return
    if not _same(*map(structured_to_unstructured, (fresh.cached, fresh.entries))):
        yield "its rating history differs from a fresh replay"
    for board, columns in rerating.boards(act, ladder, fresh).items():
        kept = np.array(integrity.stored_board(act.db, act.guild_id, ladder.id, board), float)
        units = [1, 1e6, *[1] * 7]  # A sort key counts millionths of a point.
        if not _same(kept.reshape(-1, 9) / units, np.column_stack(columns[:9]) / units):
            yield "its leaderboard differs from a fresh replay"
            return


def _same(one: Floats, other: Floats) -> bool:
    return one.shape == other.shape and np.allclose(one, other, rtol=0, atol=1e-3)


def rebuild(act: Act, ladder_id: int) -> None:
    """A long job. Only the cache is touched, never the record."""
    with act.db.sole_long_job(act.guild_id), act.db.writing():
        if not integrity.appearances_agree(act.db, ladder_id):
            integrity.rebuild_appearances(act.db, ladder_id)
        integrity.drop_ratings(act.db, ladder_id)
        rerating.rerate(act, stored(act, ladder_id))
    rerating.repair(act, ladder_id)
    forecasts.rebuild(act, ladder_id)
