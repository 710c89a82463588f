"""A board in another order than by score."""

from bot.records.standings import Order, Standing
from bot.store.caches import ratings
from bot.store.engine.connection import Connection

_KEYS = {
    Order.RATING: ("active", "rating", "player_id"),
    Order.WINS: ("wins", "sort_key", "player_id"),
    Order.GAMES: ("wins + losses + draws", "sort_key", "player_id"),
}
"""Each has an index, and the highest come first."""

_BOARD = "FROM standing WHERE ladder_id = ?1 AND board = ?2 AND listed"


def page(
    db: Connection, ladder_id: int, board: int, order: Order, offset: int, limit: int
) -> list[Standing]:
    if order is Order.SCORE:
        return ratings.page(db, ladder_id, board, offset, limit)
    keys = ", ".join(f"{key} DESC" for key in _KEYS[order])
    sql = f"SELECT player_id {_BOARD} ORDER BY {keys} LIMIT ?3 OFFSET ?4"
    return ratings.standings(db, ladder_id, board, db.column(sql, ladder_id, board, limit, offset))


def position(
    db: Connection, ladder_id: int, board: int, order: Order, player_id: int
) -> int | None:
    """How many rows come before this player's."""
    if order is Order.SCORE:
        return ratings.position(db, ladder_id, board, player_id)
    keys = ", ".join(_KEYS[order])
    own = db.one(f"SELECT {keys} {_BOARD} AND player_id = ?3", ladder_id, board, player_id)
    if not own:
        return None
    # SQLite won't seek by a row of values that begins with a sum.
    sql = f"SELECT count(*) {_BOARD} AND {_KEYS[order][0]} >= ?3 AND ({keys}) > (?3, ?4, ?5)"
    ahead: int = db.value(sql, ladder_id, board, *own)
    return ahead
