"""Deadlines and background work, as rows."""

from collections.abc import Collection

from bot.records.chores import Chore, ChoreKind
from bot.records.matches import FOREVER
from bot.store.engine.connection import Connection, as_json


def schedule(db: Connection, kind: ChoreKind, subject: int, guild_id: int, due_at: int = 0) -> None:
    """Set when a chore is due; by default at the next tick, whatever the clock says."""
    db.run(
        "REPLACE INTO chore (kind, subject, guild_id, due_at) VALUES (?, ?, ?, ?)",
        *(kind, subject, guild_id, due_at),
    )


def get(db: Connection, kind: ChoreKind, subject: int, due_by: int = FOREVER) -> Chore | None:
    row = db.one(
        "SELECT guild_id, ticket, failures FROM chore"
        " WHERE kind = ? AND subject = ? AND due_at <= ?",
        *(kind, subject, due_by),
    )
    return Chore(kind, subject, *row) if row else None


def cancel(db: Connection, kind: ChoreKind, subject: int) -> None:
    db.run("DELETE FROM chore WHERE kind = ? AND subject = ?", kind, subject)


def recall_strays(db: Connection, horizon: int) -> None:
    """Regular chores that a fast clock has put far into the future become due."""
    strays = "due_at > ? AND kind IN (?, ?)"
    db.run(
        f"UPDATE chore SET due_at = 0 WHERE {strays}", horizon, ChoreKind.CLOSE, ChoreKind.MEMBERS
    )


def guilds_due(db: Connection, now: int, shard_count: int, shard_ids: list[int]) -> list[int]:
    return db.column(
        "SELECT DISTINCT guild_id FROM chore INDEXED BY chore_by_time"
        " WHERE due_at <= ? AND (guild_id >> 22) % ? IN (SELECT value FROM json_each(?))",
        *(now, shard_count, as_json(shard_ids)),
    )


def due(db: Connection, guild_id: int, now: int, kinds: Collection[ChoreKind]) -> list[Chore]:
    rows = db.all(
        "SELECT kind, subject, guild_id, ticket, failures FROM chore INDEXED BY chore_by_guild"
        " WHERE guild_id = ? AND due_at <= ? AND kind IN (SELECT value FROM json_each(?))"
        " ORDER BY due_at, subject",
        *(guild_id, now, as_json(kinds)),
    )
    return [Chore(ChoreKind(kind), *rest) for kind, *rest in rows]


_UNCHANGED = "kind = ? AND subject = ? AND ticket = ?"


def finish(db: Connection, chore: Chore) -> None:
    """Drop a chore, unless it was asked for again in the meantime."""
    db.run(f"DELETE FROM chore WHERE {_UNCHANGED}", chore.kind, chore.subject, chore.ticket)


def postpone(db: Connection, chore: Chore, until: int) -> None:
    db.run(
        f"UPDATE chore SET due_at = ?, failures = failures + 1 WHERE {_UNCHANGED}",
        *(until, chore.kind, chore.subject, chore.ticket),
    )
