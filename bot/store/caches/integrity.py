"""Whether the file is sound, and whether its indexes of our own making agree with the record."""

import numpy as np

from bot.store.caches.ratings import BAND_BITS, BOARD_COLUMNS, BOARD_ROW, BoardRows
from bot.store.engine.connection import Connection

_SEATS = (
    "SELECT DISTINCT seat.atom, ladder_id, played_at, m.id FROM match m, json_tree(m.sides) seat"
    " WHERE ladder_id = ?1 AND seat.type = 'integer'"
)
_APPEARANCES = (
    "FROM appearance WHERE ladder_id = ?1 AND player_id IN"
    " (SELECT id FROM player WHERE guild_id = (SELECT guild_id FROM ladder WHERE id = ?1))"
)


def damage(db: Connection) -> list[str]:
    found = [line for line in db.column("PRAGMA integrity_check(5)") if line != "ok"]
    orphans = {table for table, *_ in db.execute("PRAGMA foreign_key_check")} if not found else ()
    return found + [f"Rows of {table} refer to something that is missing." for table in orphans]


def appearances_agree(db: Connection, ladder_id: int) -> bool:
    sql = f"SELECT count(*), count(a.match_id) FROM ({_SEATS}) s LEFT JOIN appearance a ON"
    seats, indexed = db.one(
        f"{sql} (a.player_id, a.ladder_id, a.played_at, a.match_id)"
        " = (s.atom, s.ladder_id, s.played_at, s.id)",
        ladder_id,
    )
    return bool(seats == indexed == db.value(f"SELECT count(*) {_APPEARANCES}", ladder_id))


def rebuild_appearances(db: Connection, ladder_id: int) -> None:
    db.run(f"DELETE {_APPEARANCES}", ladder_id)
    db.run(f"INSERT INTO appearance {_SEATS}", ladder_id)


_STANDINGS = (
    "FROM player p CROSS JOIN standing ON player_id = p.id WHERE guild_id = ? AND ladder_id = ?"
)


def stored_board(db: Connection, guild_id: int, ladder_id: int, board: int) -> BoardRows:
    sql = f"SELECT {BOARD_COLUMNS} {_STANDINGS} AND board = ? ORDER BY player_id"
    return np.array(db.all(sql, guild_id, ladder_id, board), BOARD_ROW)


def bands_agree(db: Connection, ladder_id: int) -> bool:
    counted = "SELECT board, sort_key >> ?, count(*) FROM standing WHERE ladder_id = ? AND listed"
    kept = "SELECT board, band, players FROM band WHERE ladder_id = ? AND players != 0"
    return set(db.all(f"{counted} GROUP BY 1, 2", BAND_BITS, ladder_id)) == set(
        db.all(kept, ladder_id)
    )


def drop_ratings(db: Connection, ladder_id: int) -> None:
    for table in "history", "standing", "band":
        db.run(f"DELETE FROM {table} WHERE ladder_id = ?", ladder_id)
