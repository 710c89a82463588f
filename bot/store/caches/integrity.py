"""Whether the file is sound, and whether its indexes of our own making agree with the record."""

import numpy as np

from bot.store import match_arrays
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
    """Both are read in their own order, since looking up each seat slows as the record grows."""
    try:
        ids, played = match_arrays.load(db, ladder_id, view="match")
    except ValueError:
        return False
    order = played.player.argsort(kind="stable")
    player, match = played.player[order], played.match_of_seat()[order]
    # After a merge, a void match may have one player twice.
    distinct = (np.diff(player, prepend=-1) != 0) | (np.diff(match, prepend=-1) != 0)
    seats = np.column_stack([player, played.played_at[match], ids[match]])[distinct]
    sql = f"SELECT player_id, played_at, match_id {_APPEARANCES} ORDER BY 1, 2, 3"
    return np.array_equal(seats, np.fromiter(db.execute(sql, (ladder_id,)), (np.int64, 3)))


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
