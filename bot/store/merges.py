"""Merges, and what each of them moved."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.records.games import State
from bot.store.engine.connection import Connection, as_json


class MergeRow(NamedTuple):
    id: int
    source: int
    target: int


class MovedSeat(NamedTuple):
    """In a game."""

    game_id: int
    position: int
    parts: list[str]
    """Which of the game's fields named the source."""
    cancelled_from: State | None
    acted_by: int | None


def add(db: Connection, guild_id: int, source: int, target: int) -> MergeRow:
    merge_id = db.value(
        "INSERT INTO merge SELECT NULL, ?, id, ?, name_key FROM player WHERE id = ? RETURNING id",
        *(guild_id, target, source),
    )
    return MergeRow(merge_id, source, target)


def of_guild(db: Connection, guild_id: int) -> list[MergeRow]:
    """Oldest first."""
    sql = "SELECT id, source_id, target_id FROM merge WHERE guild_id = ? ORDER BY id"
    return [MergeRow(*row) for row in db.all(sql, guild_id)]


def drop(db: Connection, merge_id: int) -> None:
    """Later merges passed its seats on only because of it, so they lose their claim to them."""
    for table, key in ("merged_match", "match_id"), ("merged_game", "game_id"):
        db.run(
            f"DELETE FROM {table} WHERE merge_id > ?1 AND ({key}, position) IN"
            f" (SELECT {key}, position FROM {table} WHERE merge_id = ?1)",
            merge_id,
        )
    db.run("DELETE FROM merge WHERE id = ?", merge_id)


def note_matches(db: Connection, merge_id: int, seats: Iterable[tuple[int, int]]) -> None:
    db.executemany(f"INSERT INTO merged_match VALUES (?, ?, {merge_id:d})", seats)


def match_seats(db: Connection, merge_id: int) -> list[tuple[int, int]]:
    """Each is a match's id, and a position among its players."""
    return db.all("SELECT match_id, position FROM merged_match WHERE merge_id = ?", merge_id)


def first_holders(db: Connection, match_id: int) -> dict[int, int]:
    """For each position in a match that merges have moved, whose it was before them all."""
    sql = (
        "SELECT position, source_id FROM merged_match JOIN merge ON id = merge_id"
        " WHERE match_id = ? ORDER BY merge_id DESC"
    )
    return dict(db.all(sql, match_id))


def move_seats(
    db: Connection, of: Literal["match", "game"], its_id: int, to: dict[int, int]
) -> None:
    """From each old position to its new one. Merges lose their claim to the other seats."""
    theirs = f"{of}_id = ?1"
    db.run(
        f"DELETE FROM merged_{of} WHERE {theirs}"
        " AND position NOT IN (SELECT value FROM json_each(?2))",
        *(its_id, as_json([*to])),
    )
    # By way of negative numbers, so that no two rows have the same key meanwhile.
    db.run(f"UPDATE merged_{of} SET position = -1 - position WHERE {theirs}", its_id)
    db.executemany(
        f"UPDATE merged_{of} SET position = ?3 WHERE {theirs} AND position = -1 - ?2",
        [(its_id, old, new) for old, new in to.items()],
    )


def note_game(db: Connection, merge_id: int, seat: MovedSeat) -> None:
    db.run(
        "INSERT INTO merged_game VALUES (?, ?, ?, ?, ?, ?)",
        *(seat.game_id, seat.position, merge_id, as_json(seat.parts)),
        *(seat.cancelled_from, seat.acted_by),
    )


def game_seats(db: Connection, merge_id: int) -> list[MovedSeat]:
    rows = db.all(
        "SELECT game_id, position, parts, cancelled_from, acted_by FROM merged_game"
        " WHERE merge_id = ?",
        merge_id,
    )
    return [
        MovedSeat(game_id, position, json.loads(parts), state and State(state), acted_by)
        for game_id, position, parts, state, acted_by in rows
    ]


def holder(db: Connection, seat: MovedSeat) -> int:
    """Whom the latest merge to move a seat gave it to."""
    player_id: int = db.value(
        "SELECT target_id FROM merged_game JOIN merge ON id = merge_id"
        " WHERE game_id = ? AND position = ? ORDER BY merge_id DESC",
        *(seat.game_id, seat.position),
    )
    return player_id


def note_self_match(db: Connection, match_id: int) -> None:
    db.run("INSERT OR IGNORE INTO self_match VALUES (?)", match_id)


def is_self_match(db: Connection, match_id: int) -> bool:
    return bool(db.value("SELECT 1 FROM self_match WHERE match_id = ?", match_id))


def drop_self_match(db: Connection, match_id: int) -> None:
    db.run("DELETE FROM self_match WHERE match_id = ?", match_id)


def note_repeats(db: Connection, originals: dict[int, int]) -> None:
    db.executemany("INSERT INTO merged_repeat VALUES (?, ?)", originals.items())


def repeats_among(db: Connection, match_ids: Iterable[int]) -> dict[int, int]:
    """Each repeat that merging voided, and its original, where either is one of these."""
    ids = "(SELECT value FROM json_each(?1))"
    sql = f"SELECT * FROM merged_repeat WHERE match_id IN {ids} OR original_id IN {ids}"
    return dict(db.all(sql, as_json(match_ids)))


def starting_ratings(db: Connection, player_id: int) -> list[float]:
    """Newest first."""
    return db.column(
        "SELECT rating FROM seed JOIN import ON id = import_id"
        " WHERE player_id = ? AND state = 'live' ORDER BY id DESC",
        player_id,
    )


def move_seeds(db: Connection, merge: MergeRow) -> None:
    db.run(
        "INSERT INTO merged_seed SELECT ?, import_id, rating,"
        " import_id NOT IN (SELECT import_id FROM seed WHERE player_id = ?)"
        " FROM seed WHERE player_id = ?",
        *(merge.id, merge.target, merge.source),
    )
    sql = "UPDATE OR IGNORE seed SET player_id = ? WHERE player_id = ?"
    db.run(sql, merge.target, merge.source)
    db.run("DELETE FROM seed WHERE player_id = ?", merge.source)


def return_seeds(db: Connection, merge: MergeRow) -> None:
    db.run(
        "DELETE FROM seed WHERE player_id = ? AND import_id IN"
        " (SELECT import_id FROM merged_seed WHERE merge_id = ? AND taken)",
        *(merge.target, merge.id),
    )
    db.run(
        "REPLACE INTO seed (import_id, player_id, rating)"
        " SELECT import_id, ?, rating FROM merged_seed WHERE merge_id = ?",
        *(merge.source, merge.id),
    )
    db.run("DELETE FROM merged_seed WHERE merge_id = ?", merge.id)


def seeded_ladders(db: Connection, merge_id: int) -> list[int]:
    sql = "SELECT ladder_id FROM merged_seed JOIN import ON id = import_id WHERE merge_id = ?"
    return db.column(sql, merge_id)
