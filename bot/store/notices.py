"""What the bot posts unasked, and the messages that it keeps current."""

from typing import Literal, NamedTuple

from bot.records.chores import ChoreKind
from bot.store import chores
from bot.store.engine.connection import Connection

type NoticeKind = Literal["dispute", "farming", "recap", "podium", "warning", "pairing"]


class Notice(NamedTuple):
    id: int
    ladder_id: int
    kind: NoticeKind
    subject: str
    at: int
    state: Literal["new", "tried", "done"]


def add(
    db: Connection, guild_id: int, ladder_id: int, kind: NoticeKind, subject: object, now: int
) -> None:
    """Ask for a post, unless the same one was asked for before."""
    notice_id = db.value(
        "INSERT INTO notice (ladder_id, kind, subject, at) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING RETURNING id",
        *(ladder_id, kind, str(subject), now),
    )
    if notice_id:
        chores.schedule(db, ChoreKind.NOTICE, notice_id, guild_id)


def get(db: Connection, notice_id: int) -> Notice | None:
    row = db.one("SELECT * FROM notice WHERE id = ?", notice_id)
    return Notice(*row) if row else None


def since(db: Connection, ladder_id: int, kind: NoticeKind, start: int) -> list[Notice]:
    sql = "SELECT * FROM notice WHERE ladder_id = ? AND kind = ? AND at >= ? ORDER BY id DESC"
    return [Notice(*row) for row in db.all(sql, ladder_id, kind, start)]


def set_state(db: Connection, notice_id: int, state: str) -> None:
    db.run("UPDATE notice SET state = ? WHERE id = ?", state, notice_id)


def skip_unposted(db: Connection, ladder_id: int, kind: NoticeKind) -> None:
    sql = "UPDATE notice SET state = 'done' WHERE ladder_id = ? AND kind = ? AND state != 'done'"
    db.run(sql, ladder_id, kind)


def forget(db: Connection, ladder_id: int, kind: NoticeKind, containing: str = "") -> None:
    """Let these be said again."""
    sql = "DELETE FROM notice WHERE ladder_id = ? AND kind = ? AND instr(subject, ?)"
    db.run(sql, ladder_id, kind, containing)


def forget_early_recaps(db: Connection, ladder_id: int, now: int) -> None:
    """Those of weeks that have yet to end, and were closed by a fast clock."""
    sql = "DELETE FROM notice WHERE ladder_id = ? AND kind = 'recap' AND CAST(subject AS INT) > ?"
    db.run(sql, ladder_id, now)


def touch_panels(db: Connection, guild_id: int, ladder_id: int | None = None) -> None:
    """Have the next tick look at the panels of one ladder, or of all."""
    for subject in db.column(
        "SELECT DISTINCT id FROM ladder JOIN panel ON ladder_id = id"
        " WHERE guild_id = ? AND id = coalesce(?, id)",
        *(guild_id, ladder_id),
    ):
        chores.schedule(db, ChoreKind.PANELS, subject, guild_id)
