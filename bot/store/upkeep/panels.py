"""Where the panels are, and what each last showed."""

from bot.records.panels import Panel
from bot.store.engine.connection import Connection


def panels(db: Connection, ladder_id: int) -> list[Panel]:
    sql = "SELECT kind, channel_id, message_id, digest FROM panel WHERE ladder_id = ?"
    return [Panel(*row) for row in db.all(sql, ladder_id)]


def set_panel(db: Connection, ladder_id: int, panel: Panel) -> None:
    db.run("REPLACE INTO panel VALUES (?, ?, ?, ?, ?)", ladder_id, *panel)


def set_digest(db: Connection, ladder_id: int, message_id: int, digest: str) -> None:
    sql = "UPDATE panel SET digest = ? WHERE ladder_id = ? AND message_id = ?"
    db.run(sql, digest, ladder_id, message_id)


def drop_panel(db: Connection, ladder_id: int, message_id: int) -> None:
    db.run("DELETE FROM panel WHERE ladder_id = ? AND message_id = ?", ladder_id, message_id)


def ladders_with_any(db: Connection, guild_id: int) -> list[int]:
    sql = "SELECT DISTINCT id FROM ladder JOIN panel ON ladder_id = id WHERE guild_id = ?"
    return db.column(sql, guild_id)
