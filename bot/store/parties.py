"""Invitations to queue together."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.records.players import Player
from bot.store import players
from bot.store.engine.connection import Connection, as_json


class Invitation(NamedTuple):
    id: int
    ladder_id: int
    lapses_at: int


def add(db: Connection, ladder_id: int, ids: Iterable[int], lapses_at: int) -> Invitation:
    sql = "INSERT INTO party (ladder_id, lapses_at) VALUES (?, ?) RETURNING id"
    party_id = db.value(sql, ladder_id, lapses_at)
    for player_id in ids:
        db.run("INSERT INTO party_member VALUES (?, ?, 0)", party_id, player_id)
    return Invitation(party_id, ladder_id, lapses_at)


def get(db: Connection, guild_id: int, party_id: int, now: int) -> Invitation | None:
    row = db.one(
        "SELECT party.id, ladder_id, lapses_at FROM party JOIN ladder l ON l.id = ladder_id"
        " WHERE party.id = ? AND guild_id = ? AND lapses_at > ?",
        *(party_id, guild_id, now),
    )
    return Invitation(*row) if row else None


def members(db: Connection, party_id: int) -> dict[Player, bool]:
    """Whether each has agreed. Without any who have since left, or been banned or merged."""
    rows = db.all(
        f"SELECT {players.COLUMNS}, agreed FROM party_member m JOIN player p ON p.id = player_id"
        " WHERE party_id = ? AND p.listed AND p.user_id ORDER BY m.rowid",
        party_id,
    )
    return {Player(*row[:-1]): bool(row[-1]) for row in rows}


def agree(db: Connection, party_id: int, player_id: int) -> None:
    """To this invitation alone."""
    sql = "UPDATE party_member SET agreed = (party_id = ?) WHERE player_id = ?"
    db.run(sql, party_id, player_id)


def ask_again(db: Connection, ids: Iterable[int]) -> None:
    sql = "UPDATE party_member SET agreed = 0 WHERE player_id IN (SELECT value FROM json_each(?))"
    db.run(sql, as_json(ids))


def remove(db: Connection, party_id: int, player_id: int) -> None:
    db.run("DELETE FROM party_member WHERE party_id = ? AND player_id = ?", party_id, player_id)


def drop(db: Connection, party_id: int) -> None:
    db.run("DELETE FROM party WHERE id = ?", party_id)


def drop_lapsed(db: Connection, ladder_id: int, now: int) -> None:
    db.run("DELETE FROM party WHERE ladder_id = ? AND lapses_at <= ?", ladder_id, now)


def ladders_of(db: Connection, player_id: int) -> list[int]:
    """Where they have an invitation, or wait in a party."""
    return db.column(
        "SELECT ladder_id FROM party_member JOIN party ON id = party_id WHERE player_id = ?"
        " UNION SELECT ladder_id FROM queue_entry WHERE player_id = ? AND party",
        *(player_id, player_id),
    )
