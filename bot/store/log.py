"""The log of who changed what, when and why."""

from typing import NamedTuple

from bot.store.engine.connection import Connection


class LogRow(NamedTuple):
    id: int
    at: int
    actor_id: int | None
    kind: str
    details: str
    reason: str | None


def add(
    db: Connection,
    guild_id: int,
    at: int,
    actor_id: int | None,
    kind: str,
    details: str,
    reason: str | None,
) -> None:
    sql = (
        "INSERT INTO log (guild_id, at, actor_id, kind, details, reason) VALUES (?, ?, ?, ?, ?, ?)"
    )
    db.run(sql, guild_id, at, actor_id, kind, details, reason)


def count(db: Connection, guild_id: int) -> int:
    entries: int = db.value("SELECT count(*) FROM log WHERE guild_id = ?", guild_id)
    return entries


def newest(db: Connection, guild_id: int, offset: int = 0, limit: int = -1) -> list[LogRow]:
    rows = db.all(
        "SELECT id, at, actor_id, kind, details, reason FROM log WHERE guild_id = ?"
        " ORDER BY id DESC LIMIT ? OFFSET ?",
        *(guild_id, limit, offset),
    )
    return [LogRow(*row) for row in rows]


def reword(db: Connection, entry_id: int, reason: str) -> None:
    db.run("UPDATE log SET reason = ? WHERE id = ?", reason, entry_id)
