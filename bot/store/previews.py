"""Changes that have been previewed, and wait for a yes."""

from bot.store.engine.connection import Connection


def add(db: Connection, guild_id: int, user_id: int, plan: str, file: bytes | None) -> int:
    sql = "INSERT INTO draft VALUES (NULL, ?, ?, ?, ?) RETURNING id"
    draft_id: int = db.value(sql, guild_id, user_id, plan, file)
    return draft_id


def plan(db: Connection, guild_id: int, user_id: int, draft_id: int) -> str | None:
    sql = "SELECT plan FROM draft WHERE id = ? AND guild_id = ? AND user_id = ?"
    found: str | None = db.value(sql, draft_id, guild_id, user_id)
    return found


def file(db: Connection, draft_id: int) -> bytes:
    data: bytes = db.value("SELECT file FROM draft WHERE id = ?", draft_id)
    return data


def set_plan(db: Connection, draft_id: int, plan: str) -> None:
    db.run("UPDATE draft SET plan = ? WHERE id = ?", plan, draft_id)


def drop(db: Connection, draft_id: int) -> None:
    db.run("DELETE FROM draft WHERE id = ?", draft_id)


def drop_all(db: Connection, guild_id: int) -> None:
    db.run("DELETE FROM draft WHERE guild_id = ?", guild_id)
