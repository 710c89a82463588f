"""Games, and the messages that show them."""

import json
from collections.abc import Collection
from dataclasses import fields
from typing import Any

from bot.records.games import OPEN, Game, GameMessage, Milestones, Seat, Stance, State
from bot.records.matches import Outcome
from bot.records.players import Player
from bot.records.tournaments import Billing
from bot.store import players
from bot.store.engine.connection import Connection, as_json

_PLAIN = (
    "guild_id",
    "ladder_id",
    "origin",
    "state",
    "deadline",
    "best_of",
    "ballot",
    "proposer_id",
    "acted_by",
    "earlier_by",
    "corrections",
    "quarrelled",
    "unreached",
    "amended_by",
    "witness_id",
    "referee_id",
    "played_at",
    "counted_at",
    "number",
    "follows",
    "starts_at",
    "proposed_time",
    "time_proposer_id",
    "room_id",
    "room_parent_id",
    "room_shut_on",
    "tournament_id",
    "overdue",
)
_OUTCOMES = "outcome", "earlier", "fix"
_IN_JSON = *_OUTCOMES, "chances", "billing"
_COLUMNS = ", ".join(_PLAIN + _IN_JSON)
_MARKS = ", ".join("?" for column in _PLAIN + _IN_JSON)
_SEAT = tuple(field.name for field in fields(Seat) if field.name != "player")
_SEAT_COLUMNS = ", ".join(_SEAT)
_SEAT_MARKS = ", ".join("?" for column in _SEAT)
_AMONG = "IN (SELECT value FROM json_each(?))"


def _outcome(stored: str) -> Outcome:
    places, score = json.loads(stored)
    return Outcome(tuple(places), score)


def _seat(row: Any) -> Seat:
    own = dict(zip(_SEAT, row, strict=False))
    own["stance"] = own["stance"] and Stance(own["stance"])
    own["version"] = own["version"] and _outcome(own["version"])
    own["milestones"] = own["milestones"] and Milestones(*json.loads(own["milestones"]))
    return Seat(Player(*row[len(_SEAT) :]), **own)


def _column(record: Game | Seat, name: str) -> object:
    value = getattr(record, name)
    return as_json(value) if isinstance(value, tuple) else value


def get(db: Connection, guild_id: int, game_id: int) -> Game | None:
    sql = f"SELECT {_COLUMNS} FROM game WHERE id = ? AND guild_id = ?"
    if not (row := db.one(sql, game_id, guild_id)):
        return None
    own = dict(zip(_PLAIN + _IN_JSON, row, strict=True))
    own |= {name: _outcome(own[name]) for name in _OUTCOMES if own[name]}
    own["chances"] = own["chances"] and tuple(json.loads(own["chances"]))
    own["billing"] = own["billing"] and Billing(*json.loads(own["billing"]))
    own["state"] = State(own["state"])
    seats = db.all(
        f"SELECT {_SEAT_COLUMNS}, {players.COLUMNS} FROM seat JOIN player p ON p.id = player_id"
        " WHERE game_id = ? ORDER BY position",
        game_id,
    )
    return Game(**own, id=game_id, seats=[*map(_seat, seats)])


def save(db: Connection, game: Game) -> None:
    values = [_column(game, name) for name in _PLAIN + _IN_JSON]
    if game.id:
        db.run(f"UPDATE game SET ({_COLUMNS}) = ({_MARKS}) WHERE id = ?", *values, game.id)
        db.run("DELETE FROM seat WHERE game_id = ? AND position >= ?", game.id, len(game.seats))
    else:
        game.id = db.value(f"INSERT INTO game ({_COLUMNS}) VALUES ({_MARKS}) RETURNING id", *values)
    db.executemany(
        f"REPLACE INTO seat (game_id, position, open, player_id, {_SEAT_COLUMNS})"
        f" VALUES (?, ?, ?, ?, {_SEAT_MARKS})",
        [
            (
                game.id,
                position,
                game.state in OPEN,
                seat.player.id,
                *(_column(seat, name) for name in _SEAT),
            )
            for position, seat in enumerate(game.seats)
        ],
    )


def _all(db: Connection, guild_id: int, ids: list[int]) -> list[Game]:
    return [game for game_id in ids if (game := get(db, guild_id, game_id))]


def ids_for(db: Connection, player_id: int, states: Collection[State] = OPEN) -> list[int]:
    """Among a player's open games, oldest first."""
    return db.column(
        "SELECT id FROM seat CROSS JOIN game ON id = game_id"
        f" WHERE player_id = ? AND open = 1 AND state {_AMONG} ORDER BY game_id",
        *(player_id, as_json(states)),
    )


def open_for(
    db: Connection, guild_id: int, player_id: int, states: Collection[State] = OPEN
) -> list[Game]:
    return _all(db, guild_id, ids_for(db, player_id, states))


def all_for(db: Connection, guild_id: int, player_id: int) -> list[Game]:
    sql = "SELECT game_id FROM seat WHERE player_id = ? ORDER BY 1"
    return _all(db, guild_id, db.column(sql, player_id))


def counted_since(
    db: Connection, guild_id: int, ladder_id: int, one: int, other: int, since: int
) -> list[Game]:
    """Those with both of two players, newest first."""
    ids = db.column(
        "SELECT id FROM game WHERE ladder_id = ? AND counted_at >= ? AND 2 ="
        " (SELECT count(*) FROM seat WHERE game_id = id AND +player_id IN (?, ?))"
        " ORDER BY counted_at DESC, number DESC LIMIT 20",
        *(ladder_id, since, one, other),
    )
    return _all(db, guild_id, ids)


def ids_on(db: Connection, ladder_id: int, states: Collection[State]) -> list[int]:
    sql = f"SELECT id FROM game WHERE ladder_id = ? AND state {_AMONG} ORDER BY id"
    return db.column(sql, ladder_id, as_json(states))


def in_states(
    db: Connection, guild_id: int, ladder_id: int, states: Collection[State]
) -> list[Game]:
    return _all(db, guild_id, ids_on(db, ladder_id, states))


def ids_with_staff(db: Connection, guild_id: int, *, unposted: bool = False) -> list[int]:
    """As `Game.with_staff` says. `unposted` leaves out those that a moderators' channel has."""
    return db.column(
        "SELECT g.id FROM ladder l CROSS JOIN game g ON ladder_id = l.id WHERE l.guild_id = ?"
        " AND g.state IN ('accepted', 'reported', 'disputed', 'contested')"
        " AND (g.state != 'accepted' OR overdue) AND (g.state != 'reported'"
        " OR EXISTS (SELECT 1 FROM seat WHERE game_id = g.id AND stance = 'against'))"
        " AND NOT (? AND EXISTS"
        " (SELECT 1 FROM game_message WHERE game_id = g.id AND role = 'case'))"
        " ORDER BY g.id",
        *(guild_id, unposted),
    )


def of_matches(db: Connection, guild_id: int, numbers: list[int]) -> list[Game]:
    sql = f"SELECT id FROM game WHERE guild_id = ? AND number {_AMONG}"
    return _all(db, guild_id, db.column(sql, guild_id, as_json(numbers)))


def messages(db: Connection, game_id: int) -> list[GameMessage]:
    """Oldest first."""
    sql = "SELECT role, channel_id, message_id, digest FROM game_message WHERE game_id = ?"
    return [GameMessage(*row) for row in db.all(f"{sql} ORDER BY message_id", game_id)]


def put_message(db: Connection, game_id: int, message: GameMessage) -> None:
    sql = "REPLACE INTO game_message (game_id, role, channel_id, message_id, digest)"
    db.run(f"{sql} VALUES (?, ?, ?, ?, ?)", game_id, *message)


def note_edit(db: Connection, game_id: int, was: GameMessage, digest: str) -> None:
    """Unless someone's tap has redrawn it meanwhile, which may have been the later edit."""
    db.run(
        "UPDATE game_message SET digest = iif(digest = ?, ?, '')"
        " WHERE game_id = ? AND message_id = ?",
        *(was.digest, digest, game_id, was.message_id),
    )


def drop_message(db: Connection, game_id: int, message_id: int) -> None:
    db.run("DELETE FROM game_message WHERE game_id = ? AND message_id = ?", game_id, message_id)


def announced(db: Connection, game_id: int) -> str | None:
    """What its players were last called to answer."""
    ask: str | None = db.value("SELECT announced FROM game WHERE id = ?", game_id)
    return ask


def set_announced(db: Connection, game_id: int, ask: str | None) -> None:
    db.run("UPDATE game SET announced = ? WHERE id = ?", ask, game_id)


def set_channel(db: Connection, game_id: int, old: int, new: int | None) -> None:
    db.run("UPDATE seat SET channel_id = ? WHERE game_id = ? AND channel_id = ?", new, game_id, old)


def in_room(db: Connection, room_id: int, states: Collection[State] = State) -> list[int]:
    sql = f"SELECT id FROM game WHERE room_id = ? AND +state {_AMONG}"
    return db.column(sql, room_id, as_json([*states]))


def reminded(db: Connection, game_id: int) -> list[str]:
    return db.column("SELECT about FROM reminder WHERE game_id = ?", game_id)


def set_reminded(db: Connection, game_id: int, about: str, *, done: bool) -> None:
    sql = "DELETE FROM reminder WHERE game_id = ? AND about = ?"
    db.run("REPLACE INTO reminder VALUES (?, ?)" if done else sql, game_id, about)


def mark_replayed(db: Connection, ladder_id: int, most: int) -> list[int]:
    """The latest to have counted, which are returned."""
    return db.column(
        "UPDATE game SET amended_by = coalesce(amended_by, 'replay') WHERE id IN (SELECT id"
        " FROM game WHERE ladder_id = ? AND counted_at IS NOT NULL ORDER BY counted_at DESC"
        " LIMIT ?) RETURNING id",
        *(ladder_id, most),
    )


def latest_guests(db: Connection, guild_id: int, ladder_id: int) -> list[Player]:
    """Those in the ladder's last hundred games that counted, latest first."""
    rows = db.all(
        f"SELECT {players.COLUMNS} FROM (SELECT id, counted_at FROM game WHERE ladder_id = ?"
        " AND counted_at IS NOT NULL ORDER BY counted_at DESC LIMIT 100) g"
        " CROSS JOIN seat ON game_id = g.id CROSS JOIN player p ON p.id = player_id"
        " WHERE p.guild_id = ? GROUP BY p.id ORDER BY max(counted_at) DESC",
        *(ladder_id, guild_id),
    )
    return [player for row in rows if (player := Player(*row)).is_guest]
