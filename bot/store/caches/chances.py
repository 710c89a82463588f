"""The one figure for each match's odds: its first side's, as given before it was played."""

from collections.abc import Iterable

from bot.store.engine.connection import Connection


def of_match(db: Connection, match_id: int) -> float | None:
    chance: float | None = db.value("SELECT chance FROM match WHERE id = ?", match_id)
    return chance


def lacking(db: Connection, ladder_id: int, start: int) -> list[int]:
    sql = "SELECT id FROM counted_match WHERE ladder_id = ? AND played_at >= ? AND chance IS NULL"
    return db.column(sql, ladder_id, start)


def give(db: Connection, chances: Iterable[tuple[int, float]]) -> None:
    """Each is a match's id and its odds. Odds once given never change."""
    db.executemany("UPDATE match SET chance = ?2 WHERE id = ?1 AND chance IS NULL", chances)


def quote(db: Connection, game_id: int, chance: float) -> None:
    db.run("UPDATE game SET chance = ? WHERE id = ?", chance, game_id)


def upsets(
    db: Connection, ladder_id: int, start: int, end: int, below: float
) -> list[tuple[int, float]]:
    """The ids and odds of matches whose winner was given less than this, least likely first."""
    return db.all(
        "SELECT id, chance FROM (SELECT id, chance,"
        "   CASE places WHEN '[1,2]' THEN chance WHEN '[2,1]' THEN 1 - chance END AS winners"
        "   FROM counted_match WHERE ladder_id = ? AND played_at >= ? AND played_at < ?)"
        " WHERE winners < ? ORDER BY winners, id LIMIT 100",
        *(ladder_id, start, end, below),
    )
