"""The packed caches carry a fingerprint of their layout, and are emptied when that changes."""

from hashlib import sha256
from typing import NamedTuple

from bot.rating import filters, forecast, history
from bot.records.chores import ChoreKind
from bot.store import guilds
from bot.store.caches import ratings
from bot.store.engine.connection import Connection
from bot.store.upkeep import chores


class Cache(NamedTuple):
    key: str
    """Of its fingerprint in the `meta` table."""
    tables: tuple[str, ...]
    rebuilt_by: ChoreKind
    in_format_1: str
    """The fingerprint of a database that has none."""


HISTORIES = Cache("history-layout", ("history",), ChoreKind.REPAIR, "c022bd991d158db5")
ODDS = Cache("odds-layout", ("skill", "forecaster"), ChoreKind.ODDS, "a6db5627f691229d")


def fingerprints() -> dict[Cache, str]:
    odds = filters.SKILL.descr, filters.GRID, forecast.LESSONS.descr
    layouts = {HISTORIES: history.ENTRY.descr, ODDS: odds}
    return {
        cache: sha256(repr(layout).encode()).hexdigest()[:16] for cache, layout in layouts.items()
    }


def discard_outdated(db: Connection) -> None:
    """Old bytes go in the transaction that stores the new fingerprint and asks for a rebuild."""
    for cache, fingerprint in fingerprints().items():
        if guilds.recall(db, cache.key) == fingerprint:
            continue
        with db.writing():
            # Read again, since another process may have been quicker.
            if (guilds.recall(db, cache.key) or cache.in_format_1) != fingerprint:
                _discard(db, cache)
            guilds.remember(db, cache.key, fingerprint)


def _discard(db: Connection, cache: Cache) -> None:
    for table in cache.tables:
        filled = f"SELECT id, guild_id FROM ladder WHERE id IN (SELECT ladder_id FROM {table})"
        for ladder_id, guild_id in db.all(filled):
            chores.schedule(db, cache.rebuilt_by, ladder_id, guild_id)
            if cache is HISTORIES:
                ratings.mark_stale(db, ladder_id, history.DAWN)
        db.run(f"DELETE FROM {table}")


def emptied(db: Connection, cache: Cache) -> list[tuple[int, int]]:
    """(server, ladder) for each that has nothing in a cache, and waits for its rebuild."""
    return db.all(
        "SELECT guild_id, subject FROM chore WHERE kind = ? AND subject IN (SELECT id FROM ladder)"
        f" AND NOT EXISTS (SELECT 1 FROM {cache.tables[0]} WHERE ladder_id = subject)",
        cache.rebuilt_by,
    )
