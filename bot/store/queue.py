"""Who is waiting for a match. An entry stays through a ready check, and so keeps its place."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.records.players import Player
from bot.store import players
from bot.store.engine.connection import Connection, as_json


class Entry(NamedTuple):
    player: Player
    joined_at: int
    lapses_at: int
    channel_id: int
    ladder_id: int
    unreached: bool
    """A ready check's card has failed to reach them."""
    party: int | None


_AMONG = "IN (SELECT value FROM json_each(?))"
_PAIRING = (
    "SELECT game_id FROM seat JOIN game f ON f.id = game_id WHERE seat.player_id = {}"
    " AND open = 1 AND origin = 'queue' AND state IN ('offered', 'accepted') AND played_at IS NULL"
)


def pairing_of(db: Connection, player_id: int) -> int | None:
    """The game for which the queue has picked a player, until its result is reported."""
    game_id: int | None = db.value(_PAIRING.format("?"), player_id)
    return game_id


def _entries(db: Connection, where: str, *values: int | str) -> list[Entry]:
    """Longest first."""
    rows = db.all(
        f"SELECT {players.COLUMNS}, joined_at, lapses_at, channel_id, ladder_id, unreached, party"
        f" FROM queue_entry q JOIN player p ON p.id = player_id WHERE {where}"
        " ORDER BY joined_at, q.rowid",
        *values,
    )
    width = len(Player._fields)
    return [Entry(Player(*row[:width]), *row[width:]) for row in rows]


def waiting(db: Connection, ladder_id: int, now: int) -> list[Entry]:
    """Without those in a pairing."""
    free = f"p.listed AND NOT EXISTS ({_PAIRING.format('p.id')})"
    return _entries(db, f"ladder_id = ? AND lapses_at > ? AND {free}", ladder_id, now)


def lapsed(db: Connection, ladder_id: int, now: int) -> list[Entry]:
    return _entries(db, "ladder_id = ? AND lapses_at <= ? AND +held_by IS NULL", ladder_id, now)


def next_lapse(db: Connection, ladder_id: int) -> int | None:
    sql = "SELECT min(lapses_at) FROM queue_entry WHERE ladder_id = ? AND +held_by IS NULL"
    time: int | None = db.value(sql, ladder_id)
    return time


def of_players(db: Connection, ids: Iterable[int]) -> list[Entry]:
    return _entries(db, f"player_id {_AMONG}", as_json(ids))


def held_by(db: Connection, game_id: int) -> list[Entry]:
    return _entries(db, "held_by = ?", game_id)


def join(
    db: Connection, ladder_id: int, player_id: int, now: int, lapses_at: int, channel_id: int
) -> None:
    """Or renew a place, which stays where it is in the line."""
    db.run(
        "INSERT INTO queue_entry (ladder_id, player_id, joined_at, lapses_at, channel_id)"
        " VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET lapses_at = excluded.lapses_at, channel_id = excluded.channel_id, unreached = 0",
        *(ladder_id, player_id, now, lapses_at, channel_id),
    )


def set_party(db: Connection, ladder_id: int, ids: Iterable[int], party: int) -> None:
    sql = f"UPDATE queue_entry SET party = ? WHERE ladder_id = ? AND player_id {_AMONG}"
    db.run(sql, party, ladder_id, as_json(ids))


def busy_parties(db: Connection, ladder_id: int) -> list[int]:
    """Those with a member in a ready check, which may be another ladder's."""
    busy = f"EXISTS ({_PAIRING.format('q.player_id')})"
    sql = f"SELECT party FROM queue_entry q WHERE q.ladder_id = ? AND party AND {busy}"
    return db.column(sql, ladder_id)


def hold(db: Connection, ladder_id: int, ids: Iterable[int], game_id: int) -> None:
    sql = f"UPDATE queue_entry SET held_by = ? WHERE ladder_id = ? AND player_id {_AMONG}"
    db.run(sql, game_id, ladder_id, as_json(ids))


def release(db: Connection, entry: Entry) -> None:
    """Back into the line, with the entry's `lapses_at` and `unreached`."""
    db.run(
        "UPDATE queue_entry SET held_by = NULL, lapses_at = ?, unreached = ?"
        " WHERE ladder_id = ? AND player_id = ?",
        *(entry.lapses_at, entry.unreached, entry.ladder_id, entry.player.id),
    )


def leave(db: Connection, ladder_id: int, player_id: int) -> None:
    db.run("DELETE FROM queue_entry WHERE ladder_id = ? AND player_id = ?", ladder_id, player_id)


def lapse_for_player(db: Connection, player_id: int) -> None:
    """The places stay until the queue's chore tells their holder."""
    db.run("UPDATE queue_entry SET lapses_at = 0 WHERE player_id = ?", player_id)


def lapse_on_ladder(db: Connection, ladder_id: int) -> None:
    db.run("UPDATE queue_entry SET lapses_at = 0 WHERE ladder_id = ?", ladder_id)


def misses(db: Connection, player_id: int) -> list[int]:
    """When they declined or ignored a ready check, oldest first."""
    return db.column("SELECT at FROM queue_miss WHERE player_id = ? ORDER BY at", player_id)


def add_miss(db: Connection, player_id: int, now: int, forget_until: int) -> None:
    db.run("DELETE FROM queue_miss WHERE player_id = ? AND at <= ?", player_id, forget_until)
    db.run("INSERT INTO queue_miss VALUES (?, ?)", player_id, now)


def ladders_of(db: Connection, player_id: int) -> list[int]:
    return db.column("SELECT ladder_id FROM queue_entry WHERE player_id = ?", player_id)


def ladders_with_any(db: Connection, guild_id: int) -> list[int]:
    sql = "SELECT DISTINCT id FROM ladder JOIN queue_entry ON ladder_id = id WHERE guild_id = ?"
    return db.column(sql, guild_id)
