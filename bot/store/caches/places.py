"""Where a score would stand on the live board."""

from bot.records.standings import LIVE
from bot.store.caches.ratings import _ahead
from bot.store.engine.connection import Connection


def count_better(db: Connection, ladder_id: int, sort_key: int) -> int:
    return _ahead(db, ladder_id, LIVE, sort_key)
