"""Who is in a tournament, and where they finished."""

from collections.abc import Mapping
from dataclasses import fields

from bot.records.players import Player
from bot.records.tournaments import Entry, Title
from bot.store import players
from bot.store.engine.connection import Connection

_FIELDS = [
    field.name for field in fields(Entry) if field.name not in ("players", "awaited", "is_merged")
]


def of_tournament(db: Connection, tournament_id: int) -> list[Entry]:
    """As they signed up."""
    own = ", ".join(f"e.{name}" for name in _FIELDS)
    rows = db.all(
        f"SELECT agreed, {own}, {players.COLUMNS} FROM entrant e"
        " JOIN entrant_player s ON entrant_id = e.id JOIN player p ON p.id = player_id"
        " WHERE tournament_id = ? ORDER BY s.rowid",
        tournament_id,
    )
    found: dict[int, Entry] = {}
    for agreed, *row in rows:
        entry = found.setdefault(row[0], Entry(*row[: len(_FIELDS)]))
        entry.players.append(player := Player(*row[len(_FIELDS) :]))
        if not agreed:
            entry.awaited.append(player)
    return [*found.values()]


def add(db: Connection, tournament_id: int, agreed: Mapping[int, bool], checked_in: bool) -> None:
    entrant: int = db.value(
        "INSERT INTO entrant (tournament_id, checked_in, after_merge)"
        " SELECT ?, ?, coalesce(max(id), 0) FROM merge RETURNING id",
        *(tournament_id, checked_in),
    )
    rows = [(entrant, *seat) for seat in agreed.items()]
    db.executemany("INSERT INTO entrant_player VALUES (?, ?, ?)", rows)


def agree(db: Connection, entrant: int, player_id: int) -> None:
    sql = "UPDATE entrant_player SET agreed = 1 WHERE entrant_id = ? AND player_id = ?"
    db.run(sql, entrant, player_id)


def update(db: Connection, entry: Entry, **columns: object) -> None:
    """Both the row and the entry."""
    if changes := {name: new for name, new in columns.items() if getattr(entry, name) != new}:
        assignments = ", ".join(f"{name} = ?" for name in changes)
        db.run(f"UPDATE entrant SET {assignments} WHERE id = ?", *changes.values(), entry.id)
    for name, new in changes.items():
        setattr(entry, name, new)


def drop(db: Connection, entrant: int) -> None:
    db.run("DELETE FROM entrant WHERE id = ?", entrant)


def of_player(db: Connection, player_id: int) -> list[str]:
    """The tournaments' names."""
    return db.column(
        "SELECT name FROM entrant_player CROSS JOIN entrant e ON e.id = entrant_id"
        " CROSS JOIN tournament t ON t.id = tournament_id WHERE player_id = ?",
        player_id,
    )


def titles(db: Connection, ladder_id: int, player_id: int) -> list[Title]:
    """Places on a podium, the best and newest first, with those of whoever was merged into them."""
    rows = db.all(
        "WITH RECURSIVE own (id, merge_id) AS (SELECT ?1, 9e18 UNION"
        " SELECT source_id, m.id FROM own JOIN merge m ON target_id = own.id AND m.id < merge_id)"
        " SELECT name, place FROM own CROSS JOIN entrant_player ON player_id = own.id"
        " CROSS JOIN entrant e ON e.id = entrant_id CROSS JOIN tournament t ON t.id = tournament_id"
        " WHERE ladder_id = ?2 AND place <= 3 AND ended_at AND NOT cancelled"
        " AND after_merge < merge_id AND NOT EXISTS (SELECT 1 FROM merge m WHERE source_id = own.id"
        " AND m.id > after_merge AND m.id < merge_id)"
        " ORDER BY place, ended_at DESC",
        *(player_id, ladder_id),
    )
    return [Title(*row) for row in rows]
