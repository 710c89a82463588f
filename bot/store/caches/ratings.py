"""The cache of ratings: each player's history, and the boards."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rating.arrays import Ints
from bot.rating.history import ENTRY, Entries
from bot.rating.table import LOWEST_RANKED_KEY, Table
from bot.records.players import Player
from bot.records.standings import LIVE, Standing
from bot.store import players
from bot.store.engine.connection import Connection, as_json

BAND_BITS = 23  # As in the schema's triggers.
_AMONG = "player_id IN (SELECT value FROM json_each(?))"

BOARD_ROW = np.dtype(
    [
        ("player_id", np.int64),
        ("sort_key", np.int64),
        ("rating", np.float64),
        ("rd", np.float64),
        ("volatility", np.float64),
        ("wins", np.int64),
        ("losses", np.int64),
        ("draws", np.int64),
        ("experience", np.int64),
        ("to_meet", np.int64),
        ("score_limit", np.float64),
        ("active", np.int64),
    ]
)
"""Named after the columns of the `standing` table."""
BOARD_COLUMNS = ", ".join(BOARD_ROW.names or ())
_BOARD_VALUES = f"({', '.join('?' * len(BOARD_ROW.descr))})"

type BoardRows = NDArray[Any]


class Seed(NamedTuple):
    """An imported starting rating."""

    player: int
    rating: float
    imported_at: int


class Mark(NamedTuple):
    """The cache is wrong from a period on, for everyone or only for some players."""

    id: int
    period: int
    only: list[int] | None


def histories(db: Connection, ladder_id: int, ids: Iterable[int] | None = None) -> Entries:
    """Some players' entries, or everyone's, sorted by player."""
    among, values = ("", ()) if ids is None else (f"AND {_AMONG}", (as_json(ids),))
    sql = f"SELECT entries FROM history WHERE ladder_id = ? {among} ORDER BY player_id"
    packed = bytearray()
    for (entries,) in db.execute(sql, (ladder_id, *values)):
        packed += entries
    return np.frombuffer(packed, ENTRY)


def histories_in_parts(db: Connection, ladder_id: int) -> Iterator[Entries]:
    """Everyone's, some whole histories at a time."""
    sql = "SELECT entries FROM history WHERE ladder_id = ? ORDER BY player_id"
    for rows in batched(db.execute(sql, (ladder_id,)), 1000, strict=False):
        yield np.frombuffer(b"".join(entries for (entries,) in rows), ENTRY)


def save_histories(db: Connection, ladder_id: int, ids: Ints, entries: Entries) -> None:
    """Replace these players' histories with their part of `entries`."""
    owners = entries["player"]
    spans = zip(ids.tolist(), owners.searchsorted(ids), owners.searchsorted(ids + 1), strict=True)
    packed = {player: entries[low:high].tobytes() for player, low, high in spans}
    db.executemany(
        "INSERT INTO history (entries, player_id, ladder_id) SELECT ?, id, ?3 FROM player"
        " WHERE id = ?2 ON CONFLICT DO UPDATE SET entries = excluded.entries",
        [(history, player, ladder_id) for player, history in packed.items() if history],
    )
    gone = [player for player, history in packed.items() if not history]
    if gone:
        db.run(f"DELETE FROM history WHERE ladder_id = ? AND {_AMONG}", ladder_id, as_json(gone))


def count_players(db: Connection, ladder_id: int, most: int) -> int:
    sql = "SELECT count(*) FROM (SELECT 1 FROM history WHERE ladder_id = ? LIMIT ?)"
    count: int = db.value(sql, ladder_id, most)
    return count


def board_rows(table: Table) -> BoardRows:
    rows = np.empty(len(table.player), BOARD_ROW)
    rows["player_id"], rows["sort_key"] = table.player, table.sort_keys()
    rows["rating"], rows["rd"], rows["volatility"] = table.values
    rows["wins"], rows["losses"], rows["draws"] = table.wins, table.losses, table.draws
    rows["experience"], rows["to_meet"] = table.experience, table.to_meet
    rows["score_limit"], rows["active"] = table.score_limit, table.active
    return rows


def save_board(db: Connection, ladder_id: int, board: int, ids: Ints, rows: BoardRows) -> None:
    """Replace these players' rows on a board. A season's final board lists all but the banned."""
    sql = f"DELETE FROM standing WHERE ladder_id = ? AND board = ? AND {_AMONG}"
    db.run(sql, ladder_id, board, as_json(ids.tolist()))
    # SQLite journals each statement's pages, so a statement for each row takes twice as long.
    for some in batched(rows[np.isin(rows["player_id"], ids)].tolist(), 50, strict=False):
        db.run(
            f"WITH new ({BOARD_COLUMNS}) AS (VALUES {', '.join([_BOARD_VALUES] * len(some))})"
            f" INSERT INTO standing ({BOARD_COLUMNS}, ladder_id, board, listed)"
            " SELECT new.*, ?, ?, iif(? > 0, NOT banned, listed)"
            " FROM new CROSS JOIN player ON id = player_id",
            *(*chain.from_iterable(some), ladder_id, board, board),
        )


def drop_board(db: Connection, ladder_id: int, board: int) -> None:
    db.run(
        "DELETE FROM standing WHERE ladder_id = ?1 AND board = ?2 AND player_id IN"
        " (SELECT id FROM player WHERE guild_id = (SELECT guild_id FROM ladder WHERE id = ?1))",
        *(ladder_id, board),
    )


def bystanders(db: Connection, ladder_id: int, ids: Iterable[int], most: int) -> dict[int, bool]:
    """Some of the live board's other players, the active first, and whether each is active."""
    sql = (
        "SELECT player_id, active FROM standing INDEXED BY standing_by_activity"
        f" WHERE ladder_id = ? AND board = {LIVE} AND NOT {_AMONG} ORDER BY active DESC LIMIT ?"
    )
    return dict(db.all(sql, ladder_id, as_json(ids), most))


_SELECT = (
    "SELECT s.sort_key, s.active AND s.listed, s.rating, s.rd, s.volatility, s.wins, s.losses,"
    " s.draws, s.experience, s.to_meet, s.score_limit,"
    " (SELECT settings ->> 'team_size' FROM ladder WHERE id = ?1),"
    f" {players.COLUMNS} FROM standing s JOIN player p ON p.id = s.player_id WHERE s.ladder_id = ?1"
)


class _Row(NamedTuple):
    sort_key: int
    has_rank: bool
    unranked: Standing

    def ranked(self, rank: int) -> Standing:
        return self.unranked._replace(rank=rank) if self.has_rank else self.unranked


def _rows(db: Connection, ladder_id: int, condition: str, *values: object) -> list[_Row]:
    return [*map(_row, db.all(f"{_SELECT} AND {condition}", ladder_id, *values))]


def _row(columns: Sequence[Any]) -> _Row:
    key, has_rank, *rest = columns
    figures, who = rest[: -len(Player._fields)], rest[-len(Player._fields) :]
    return _Row(key, has_rank, Standing(Player(*who), None, *figures))


def _count_ahead(key: str, player_id: str) -> str:
    """SQL for how many rows have a better key, or the same key and a lower player id."""
    band = f"({key} >> {BAND_BITS})"
    return (
        "(SELECT coalesce(sum(players), 0) FROM band"
        f" WHERE ladder_id = ?1 AND board = ?2 AND band > {band})"
        " + (SELECT count(*) FROM standing WHERE ladder_id = ?1 AND board = ?2 AND listed"
        f" AND sort_key >= {key} AND sort_key < ({band} + 1) << {BAND_BITS}"
        f" AND (sort_key > {key} OR player_id < {player_id}))"
    )


def _ahead(db: Connection, ladder_id: int, board: int, key: int, player_id: int = 0) -> int:
    count: int = db.value(f"SELECT {_count_ahead('?3', '?4')}", ladder_id, board, key, player_id)
    return count


def ranks(db: Connection, ladder_id: int, board: int, ids: Iterable[int]) -> dict[int, int]:
    """Of those who have one."""
    sql = (
        f"SELECT s.player_id, 1 + {_count_ahead('s.sort_key', '0')}"
        " FROM json_each(?3) CROSS JOIN standing s ON s.player_id = value"
        " WHERE s.ladder_id = ?1 AND s.board = ?2 AND s.active AND s.listed"
    )
    return dict(db.all(sql, ladder_id, board, as_json(ids)))


def live_ratings(db: Connection, ladder_id: int, ids: Iterable[int]) -> dict[int, float]:
    sql = f"SELECT player_id, rating FROM standing WHERE {_AMONG} AND ladder_id = ? AND board = ?"
    return dict(db.all(sql, as_json(ids), ladder_id, LIVE))


def standing(db: Connection, ladder_id: int, board: int, player_id: int) -> Standing | None:
    for row in _rows(db, ladder_id, "s.board = ? AND s.player_id = ?", board, player_id):
        return row.ranked(1 + _ahead(db, ladder_id, board, row.sort_key))
    return None


def standings(db: Connection, ladder_id: int, board: int, ids: Sequence[int]) -> list[Standing]:
    """In the order given."""
    rank = ranks(db, ladder_id, board, ids)
    rows = _rows(db, ladder_id, f"s.board = ? AND s.{_AMONG}", board, as_json(ids))
    found = {row.unranked.player.id: row.unranked for row in rows}
    return [found[player]._replace(rank=rank.get(player)) for player in ids]


def position(db: Connection, ladder_id: int, board: int, player_id: int) -> int | None:
    """How many rows come before this player's."""
    key = db.value(
        "SELECT sort_key FROM standing"
        " WHERE ladder_id = ? AND board = ? AND player_id = ? AND listed",
        *(ladder_id, board, player_id),
    )
    return None if key is None else _ahead(db, ladder_id, board, key, player_id)


def size(db: Connection, ladder_id: int, board: int) -> int:
    return _ahead(db, ladder_id, board, 0)


def count_better(db: Connection, ladder_id: int, sort_key: int) -> int:
    return _ahead(db, ladder_id, LIVE, sort_key)


def count_ranked(db: Connection, ladder_id: int, board: int) -> int:
    return _ahead(db, ladder_id, board, LOWEST_RANKED_KEY)


def top(db: Connection, ladder_id: int, board: int, rank: int) -> list[Standing]:
    """Everyone with this rank or a better one, however many tie."""
    last_key = db.value(
        "SELECT sort_key FROM standing WHERE ladder_id = ? AND board = ? AND listed"
        " ORDER BY sort_key DESC LIMIT 1 OFFSET ?",
        *(ladder_id, board, rank - 1),
    )
    count = _ahead(db, ladder_id, board, max(last_key or 0, LOWEST_RANKED_KEY) - 1)
    return page(db, ladder_id, board, 0, count)


def page(db: Connection, ladder_id: int, board: int, offset: int, limit: int) -> list[Standing]:
    """Rows in order, from an offset. A negative limit means all of them."""
    bands = "SELECT band, players FROM band WHERE ladder_id = ? AND board = ? ORDER BY band DESC"
    within, ceiling = offset, 0
    for band, count in db.execute(bands, (ladder_id, board)):
        if within < count:
            ceiling = (band + 1) << BAND_BITS
            break
        within -= count
    rows = _rows(
        db,
        ladder_id,
        "s.board = ? AND s.listed AND s.sort_key < ?"
        " ORDER BY s.sort_key DESC, s.player_id LIMIT ? OFFSET ?",
        *(board, ceiling, limit, within),
    )
    if not rows:
        return []
    # Ties share a rank, and the first row's may have begun on an earlier page.
    top = rows[0].sort_key
    shared = {top: 1 + _ahead(db, ladder_id, board, top)}
    places = enumerate(rows, start=offset + 1)
    return [row.ranked(shared.setdefault(row.sort_key, place)) for place, row in places]


def members_near(db: Connection, ladder_id: int, rating: float, each_way: int) -> list[Standing]:
    """The active members rated just above, and just below. They come without ranks."""
    members = f"s.board = {LIVE} AND s.active = 1 AND s.listed AND p.user_id"
    return [
        row.unranked
        for side in ("s.rating >= ? ORDER BY s.rating", "s.rating < ? ORDER BY s.rating DESC")
        for row in _rows(db, ladder_id, f"{members} AND {side} LIMIT ?", rating, each_way)
    ]


def mark_stale(db: Connection, ladder_id: int, period: int, only: list[int] | None = None) -> None:
    sql = "INSERT INTO stale (ladder_id, period, players) VALUES (?, ?, ?)"
    db.run(sql, ladder_id, period, only and as_json(only))


def stale_marks(db: Connection, ladder_id: int) -> list[Mark]:
    rows = db.all(
        "SELECT id, period, players FROM stale WHERE ladder_id = ? ORDER BY id", ladder_id
    )
    return [Mark(mark, period, only and json.loads(only)) for mark, period, only in rows]


def clear_stale(db: Connection, ladder_id: int, up_to: Mark) -> None:
    db.run("DELETE FROM stale WHERE ladder_id = ? AND id <= ?", ladder_id, up_to.id)


def seeds(db: Connection, ladder_id: int) -> list[Seed]:
    """Oldest first."""
    rows = db.all(
        "SELECT player_id, rating, at FROM import JOIN seed ON import_id = id"
        " WHERE guild_id = (SELECT guild_id FROM ladder WHERE id = ?1)"
        " AND ladder_id = ?1 AND state = 'live' ORDER BY id",
        ladder_id,
    )
    return [Seed(*row) for row in rows]
