"""The log of who changed what, when and why."""

from typing import NamedTuple

from bot.store.engine.connection import Connection


class Entry(NamedTuple):
    id: int
    at: int
    actor_id: int | None
    what: str
    """Players appear as {12}, so that renaming and erasing need not rewrite it."""
    reason: str | None


def add(
    db: Connection, guild_id: int, at: int, actor_id: int | None, what: str, reason: str | None
) -> None:
    db.run("INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?)", guild_id, at, actor_id, what, reason)


def count(db: Connection, guild_id: int) -> int:
    entries: int = db.value("SELECT count(*) FROM log WHERE guild_id = ?", guild_id)
    return entries


def newest(db: Connection, guild_id: int, offset: int = 0, limit: int = -1) -> list[Entry]:
    sql = "SELECT id, at, actor_id, what, reason FROM log WHERE guild_id = ? ORDER BY id DESC"
    return [Entry(*row) for row in db.all(f"{sql} LIMIT ? OFFSET ?", guild_id, limit, offset)]


def reword(db: Connection, entry_id: int, reason: str) -> None:
    db.run("UPDATE log SET reason = ? WHERE id = ?", reason, entry_id)


def reassign(db: Connection, guild_id: int, source: int, target: int) -> None:
    db.run(
        "UPDATE log SET what = replace(what, '{' || ?2 || '}', '{' || ?3 || '}'),"
        " actor_id = iif(actor_id = ?2, ?3, actor_id) WHERE guild_id = ?1",
        *(guild_id, source, target),
    )
