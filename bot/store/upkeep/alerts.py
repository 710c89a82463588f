"""The farming alerts that a moderator has found to be honest play."""

from bot.records.matches import EVER
from bot.store.engine.connection import Connection


def cleared(db: Connection, ladder_id: int, since: int = EVER) -> set[int]:
    sql = "SELECT id FROM notice WHERE ladder_id = ? AND cleared_at >= ?"
    return set(db.column(sql, ladder_id, since))


def clear(db: Connection, notice_id: int, now: int) -> None:
    db.run("UPDATE notice SET cleared_at = ? WHERE id = ?", now, notice_id)


def reopen(db: Connection, notice_id: int) -> bool:
    sql = "UPDATE notice SET cleared_at = NULL WHERE id = ? AND cleared_at IS NOT NULL"
    return bool(db.run(sql, notice_id))
