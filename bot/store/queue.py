"""Who is waiting for a match. An entry stays through a ready check, and so keeps its place."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.records.players import Player
from bot.store import players
from bot.store.engine.connection import Connection, as_json


class Entry(NamedTuple):
    player: Player
    joined_at: int
    channel_id: int


_PAIRING = (
    "SELECT game_id FROM seat JOIN game f ON f.id = game_id WHERE seat.player_id = {}"
    " AND open = 1 AND origin = 'queue' AND state IN ('offered', 'accepted') AND played_at IS NULL"
)


def pairing_of(db: Connection, player_id: int) -> int | None:
    """The game for which the queue has picked a player, until its result is reported."""
    game_id: int | None = db.value(_PAIRING.format("?"), player_id)
    return game_id


def waiting(db: Connection, ladder_id: int, joined_after: int) -> list[Entry]:
    """Longest first, without those in a pairing."""
    rows = db.all(
        f"SELECT joined_at, channel_id, {players.COLUMNS} FROM queue_entry q"
        " JOIN player p ON p.id = player_id WHERE ladder_id = ? AND joined_at > ? AND p.listed"
        f" AND NOT EXISTS ({_PAIRING.format('p.id')}) ORDER BY joined_at, q.rowid",
        *(ladder_id, joined_after),
    )
    return [Entry(Player(*player), joined_at, channel) for joined_at, channel, *player in rows]


def join(db: Connection, ladder_id: int, player_id: int, joined_at: int, channel_id: int) -> None:
    sql = "INSERT OR IGNORE INTO queue_entry VALUES (?, ?, ?, ?)"
    db.run(sql, ladder_id, player_id, joined_at, channel_id)


def leave(db: Connection, ladder_id: int, player_id: int) -> bool:
    sql = "DELETE FROM queue_entry WHERE ladder_id = ? AND player_id = ?"
    return bool(db.run(sql, ladder_id, player_id))


def leave_all(db: Connection, ids: Iterable[int]) -> None:
    sql = "DELETE FROM queue_entry WHERE player_id IN (SELECT value FROM json_each(?))"
    db.run(sql, as_json(ids))


def drop_older(db: Connection, ladder_id: int, than: int) -> None:
    db.run("DELETE FROM queue_entry WHERE ladder_id = ? AND joined_at <= ?", ladder_id, than)


def ladders_of(db: Connection, player_id: int) -> list[int]:
    return db.column("SELECT ladder_id FROM queue_entry WHERE player_id = ?", player_id)


def ladders_with_any(db: Connection, guild_id: int) -> list[int]:
    sql = "SELECT DISTINCT id FROM ladder JOIN queue_entry ON ladder_id = id WHERE guild_id = ?"
    return db.column(sql, guild_id)
