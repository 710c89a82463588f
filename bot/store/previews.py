"""Changes that have been previewed, and wait for a yes."""

from typing import NamedTuple

from bot.store.engine.connection import Connection


class PreviewRow(NamedTuple):
    kind: str
    details: str


def add(
    db: Connection, guild_id: int, user_id: int, kind: str, details: str, file: bytes | None
) -> int:
    preview_id: int = db.value(
        "INSERT INTO preview (guild_id, user_id, kind, details, file) VALUES (?, ?, ?, ?, ?)"
        " RETURNING id",
        *(guild_id, user_id, kind, details, file),
    )
    return preview_id


def get(db: Connection, guild_id: int, user_id: int, preview_id: int) -> PreviewRow | None:
    sql = "SELECT kind, details FROM preview WHERE id = ? AND guild_id = ? AND user_id = ?"
    row = db.one(sql, preview_id, guild_id, user_id)
    return PreviewRow(*row) if row else None


def of_guild(db: Connection, guild_id: int) -> dict[int, PreviewRow]:
    rows = db.all("SELECT id, kind, details FROM preview WHERE guild_id = ?", guild_id)
    return {preview_id: PreviewRow(kind, details) for preview_id, kind, details in rows}


def file(db: Connection, preview_id: int) -> bytes:
    data: bytes = db.value("SELECT file FROM preview WHERE id = ?", preview_id)
    return data


def set_details(db: Connection, preview_id: int, details: str) -> None:
    db.run("UPDATE preview SET details = ? WHERE id = ?", details, preview_id)


def drop(db: Connection, preview_id: int) -> None:
    db.run("DELETE FROM preview WHERE id = ?", preview_id)


def drop_with_account(db: Connection, guild_id: int, user_id: int) -> None:
    """Its own, and any that holds its id."""
    db.run(
        "DELETE FROM preview WHERE guild_id = ?1"
        " AND (user_id = ?2 OR instr(details, ?3) OR instr(file, CAST(?3 AS BLOB)))",
        *(guild_id, user_id, str(user_id)),
    )
