"""What the bot posts unasked, and the messages that it keeps current."""

from typing import Literal, NamedTuple

from bot.store import chores
from bot.store.connection import Connection

type NoticeKind = Literal["dispute", "farming", "recap", "podium", "warning", "pairing"]
type PanelKind = Literal["board", "queue"]


class Notice(NamedTuple):
    id: int
    ladder_id: int
    kind: NoticeKind
    subject: str
    at: int
    state: Literal["new", "tried", "done"]


class Panel(NamedTuple):
    kind: PanelKind
    channel_id: int
    message_id: int
    digest: str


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
        chores.schedule(db, chores.Kind.NOTICE, notice_id, guild_id)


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


def touch_panels(db: Connection, guild_id: int, ladder_id: int | None = None) -> None:
    """Have the next tick look at the panels of one ladder, or of all."""
    for subject in db.column(
        "SELECT DISTINCT id FROM ladder JOIN panel ON ladder_id = id"
        " WHERE guild_id = ? AND id = coalesce(?, id)",
        *(guild_id, ladder_id),
    ):
        chores.schedule(db, chores.Kind.PANELS, subject, guild_id)
