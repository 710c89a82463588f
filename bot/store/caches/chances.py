"""Each match's one set of odds: its sides' chances of winning, as given before it was played."""

import json
from collections.abc import Iterable

from bot.records.matches import Chances
from bot.store.engine.connection import Connection, as_json


def of_match(db: Connection, match_id: int) -> Chances | None:
    stored = db.value("SELECT chances FROM match WHERE id = ?", match_id)
    return tuple(json.loads(stored)) if stored else None


def lacking(db: Connection, ladder_id: int, start: int) -> list[int]:
    sql = "SELECT id FROM counted_match WHERE ladder_id = ? AND played_at >= ? AND chances IS NULL"
    return db.column(sql, ladder_id, start)


def give(db: Connection, odds: Iterable[tuple[int, Chances]]) -> None:
    """Each is a match's id and its odds. Odds once given never change."""
    db.executemany(
        "UPDATE match SET chances = ? WHERE id = ? AND chances IS NULL",
        ((as_json(chances), match_id) for match_id, chances in odds),
    )


def quote(db: Connection, game_id: int, chances: Chances) -> None:
    db.run("UPDATE game SET chances = ? WHERE id = ?", as_json(chances), game_id)


def upsets(
    db: Connection, ladder_id: int, start: int, end: int, below: float
) -> list[tuple[int, Chances]]:
    """The ids and odds of matches whose one winner was given less than this, least likely first.

    A chance is scaled to what it would be between two sides, so an even share is always a half.
    """
    rows = db.all(
        "SELECT id, chances FROM (SELECT id, chances, json_array_length(places) / 2.0 *"
        "   (SELECT chances ->> key FROM json_each(places) WHERE value = 1"
        "       GROUP BY value HAVING count(*) = 1) AS winners"
        "   FROM counted_match WHERE ladder_id = ? AND played_at >= ? AND played_at < ?)"
        " WHERE winners < ? ORDER BY winners, id LIMIT 100",
        *(ladder_id, start, end, below),
    )
    return [(match_id, tuple(json.loads(chances))) for match_id, chances in rows]
