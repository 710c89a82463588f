"""Who is waiting for a match."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store import players
from bot.store.connection import Connection, as_json
from bot.store.players import Player


class Entry(NamedTuple):
    player: Player
    joined_at: int
    channel_id: int


def waiting(db: Connection, ladder_id: int) -> list[Entry]:
    """Longest first."""
    rows = db.all(
        f"SELECT joined_at, channel_id, {players.COLUMNS} FROM queue_entry q"
        " JOIN player p ON p.id = player_id WHERE ladder_id = ? ORDER BY joined_at, q.rowid",
        ladder_id,
    )
    return [Entry(Player(*player), joined_at, channel) for joined_at, channel, *player in rows]


def join(db: Connection, ladder_id: int, player_id: int, joined_at: int, channel_id: int) -> bool:
    sql = "INSERT OR IGNORE INTO queue_entry VALUES (?, ?, ?, ?)"
    return bool(db.run(sql, ladder_id, player_id, joined_at, channel_id))


def leave(db: Connection, ladder_id: int, player_id: int) -> bool:
    sql = "DELETE FROM queue_entry WHERE ladder_id = ? AND player_id = ?"
    return bool(db.run(sql, ladder_id, player_id))


def leave_all(db: Connection, ids: Iterable[int]) -> None:
    db.run(
        "DELETE FROM queue_entry WHERE player_id IN (SELECT value FROM json_each(?))", as_json(ids)
    )


def drop_older(db: Connection, ladder_id: int, than: int) -> None:
    db.run("DELETE FROM queue_entry WHERE ladder_id = ? AND joined_at <= ?", ladder_id, than)
