"""What the bot posts unasked. Posted rows stay, so that nothing is said twice."""

from typing import Literal, NamedTuple

from bot.store.engine.connection import Connection

type NoticeState = Literal["new", "tried", "done"]


class NoticeRow(NamedTuple):
    id: int
    ladder_id: int
    kind: str
    details: str
    at: int
    state: NoticeState


_SELECT = "SELECT n.id, ladder_id, kind, details, at, n.state FROM notice n"


def add(db: Connection, ladder_id: int, kind: str, details: str, now: int) -> int | None:
    """None if the same one was asked for before."""
    notice_id: int | None = db.value(
        "INSERT INTO notice (ladder_id, kind, details, at) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING RETURNING id",
        *(ladder_id, kind, details, now),
    )
    return notice_id


def get(db: Connection, guild_id: int, notice_id: int) -> NoticeRow | None:
    sql = f"{_SELECT} JOIN ladder l ON l.id = ladder_id WHERE n.id = ? AND guild_id = ?"
    row = db.one(sql, notice_id, guild_id)
    return NoticeRow(*row) if row else None


def since(db: Connection, ladder_id: int, kind: str, start: int) -> list[NoticeRow]:
    sql = f"{_SELECT} WHERE ladder_id = ? AND kind = ? AND at >= ? ORDER BY id DESC"
    return [NoticeRow(*row) for row in db.all(sql, ladder_id, kind, start)]


def set_state(db: Connection, notice_id: int, state: NoticeState) -> None:
    db.run("UPDATE notice SET state = ? WHERE id = ?", state, notice_id)


def skip_unposted(db: Connection, ladder_id: int, kind: str) -> None:
    sql = "UPDATE notice SET state = 'done' WHERE ladder_id = ? AND kind = ? AND state != 'done'"
    db.run(sql, ladder_id, kind)


def drop(db: Connection, notice_id: int) -> None:
    db.run("DELETE FROM notice WHERE id = ?", notice_id)
