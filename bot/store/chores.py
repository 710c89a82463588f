"""Deadlines and background work, as rows."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.store.connection import Connection, as_json


class Kind(StrEnum):
    """In the order in which a server's due chores are done. Comments name the subject."""

    DEADLINE = auto()  # A fixture.
    CLOSE = auto()  # A ladder.
    REPAIR = auto()  # A ladder.
    QUEUE = auto()  # A ladder.
    CARD = auto()  # A fixture.
    NOTICE = auto()  # A notice.
    PANELS = auto()  # A ladder.
    DRAFT = auto()  # A draft.
    SWEEP = auto()  # A server, where an import may have been cut short.
    MEMBERS = auto()  # A server.
    ODDS = auto()  # A ladder.
    ROLES = auto()  # A ladder.
    PURGE = auto()  # A server.


class Chore(NamedTuple):
    kind: Kind
    subject: int
    guild_id: int
    ticket: int
    failures: int


def schedule(db: Connection, kind: Kind, subject: int, guild_id: int, due_at: int = 0) -> None:
    """Set when a chore is due; by default at the next tick, whatever the clock says."""
    db.run(
        "REPLACE INTO chore (kind, subject, guild_id, due_at) VALUES (?, ?, ?, ?)",
        *(kind, subject, guild_id, due_at),
    )


def get(db: Connection, kind: Kind, subject: int) -> Chore | None:
    sql = "SELECT guild_id, ticket, failures FROM chore WHERE kind = ? AND subject = ?"
    row = db.one(sql, kind, subject)
    return Chore(kind, subject, *row) if row else None


def cancel(db: Connection, kind: Kind, subject: int) -> None:
    db.run("DELETE FROM chore WHERE kind = ? AND subject = ?", kind, subject)


def recall_strays(db: Connection, horizon: int) -> None:
    """Regular chores that a fast clock has put far into the future become due."""
    strays = "due_at > ? AND kind IN (?, ?)"
    db.run(f"UPDATE chore SET due_at = 0 WHERE {strays}", horizon, Kind.CLOSE, Kind.MEMBERS)


def guilds_due(db: Connection, now: int, shard_count: int, shard_ids: list[int]) -> list[int]:
    return db.column(
        "SELECT DISTINCT guild_id FROM chore INDEXED BY chore_by_time"
        " WHERE due_at <= ? AND (guild_id >> 22) % ? IN (SELECT value FROM json_each(?))",
        *(now, shard_count, as_json(shard_ids)),
    )


def due(db: Connection, guild_id: int, now: int) -> list[Chore]:
    rows = db.all(
        "SELECT kind, subject, guild_id, ticket, failures FROM chore"
        " WHERE guild_id = ? AND due_at <= ? ORDER BY due_at, subject",
        *(guild_id, now),
    )
    chores = [Chore(Kind(kind), *rest) for kind, *rest in rows]
    return sorted(chores, key=lambda chore: list(Kind).index(chore.kind))


_UNCHANGED = "kind = ? AND subject = ? AND ticket = ?"


def finish(db: Connection, chore: Chore) -> None:
    """Drop a chore, unless it was asked for again in the meantime."""
    db.run(f"DELETE FROM chore WHERE {_UNCHANGED}", chore.kind, chore.subject, chore.ticket)


def postpone(db: Connection, chore: Chore, until: int) -> None:
    db.run(
        f"UPDATE chore SET due_at = ?, failures = failures + 1 WHERE {_UNCHANGED}",
        *(until, chore.kind, chore.subject, chore.ticket),
    )
