"""What the bot posts unasked. Posted rows stay, so that nothing is said twice."""

from typing import Literal, NamedTuple

from bot.records.posts import Post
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


def post(db: Connection, notice_id: int) -> Post | None:
    sql = "SELECT channel_id, message_id, digest FROM notice WHERE id = ? AND message_id"
    row = db.one(sql, notice_id)
    return Post(*row) if row else None


def set_post(db: Connection, notice_id: int, post: Post | None) -> None:
    sql = "UPDATE notice SET (channel_id, message_id, digest) = (?, ?, ?) WHERE id = ?"
    db.run(sql, *(post or (None, None, None)), notice_id)


def news_after(db: Connection, ladder_id: int, time: int) -> list[int]:
    """Recaps and podiums, posted or on their way, of what ended after a time."""
    return db.column(
        "SELECT id FROM notice WHERE ladder_id = ? AND kind IN ('recap', 'podium')"
        " AND (message_id OR state != 'done') AND details ->> 'at' > ?",
        *(ladder_id, time),
    )


def podiums(db: Connection, guild_id: int) -> list[int]:
    """The posted notices that hand out medals: each season's, and each ladder's latest recap."""
    return db.column(
        "SELECT max(n.id) FROM ladder l CROSS JOIN notice n ON ladder_id = l.id"
        " WHERE guild_id = ? AND kind IN ('podium', 'recap') AND message_id"
        " GROUP BY l.id, iif(kind = 'podium', n.id, 0)",
        guild_id,
    )


def last_recap(db: Connection, ladder_id: int) -> int | None:
    """The end of the latest week that has one."""
    sql = "SELECT max(details ->> 'at') FROM notice WHERE ladder_id = ? AND kind = 'recap'"
    ended: int | None = db.value(sql, ladder_id)
    return ended


def recent_venues(db: Connection, ladder_id: int) -> list[tuple[int, bool]]:
    """The channel of each of the latest games to count, and whether staff recorded it."""
    return db.all(
        "SELECT channel_id, origin = 'moderator' FROM game CROSS JOIN seat ON game_id = id"
        " WHERE ladder_id = ? AND counted_at IS NOT NULL AND position = 0 AND channel_id"
        " ORDER BY counted_at DESC LIMIT 50",
        ladder_id,
    )
