"""Who has played whom, read without decoding each match."""

import json
from typing import NamedTuple

from bot.records.matches import Sides
from bot.store.engine.connection import Connection


class Alike(NamedTuple):
    """Matches with the same sides and places."""

    sides: Sides
    places: list[int]
    times: list[int]


def shared(db: Connection, ladder_id: int, one: int, other: int) -> list[Alike]:
    """All that two players were both in, as opponents or as partners."""
    rows = db.all(
        "SELECT m.sides, m.places, json_group_array(m.played_at) FROM appearance a"
        " CROSS JOIN appearance b USING (ladder_id, played_at, match_id)"
        " CROSS JOIN counted_match m ON m.id = a.match_id"
        " WHERE a.player_id = ? AND b.player_id = ? AND a.ladder_id = ? GROUP BY 1, 2",
        *(one, other, ladder_id),
    )
    return [Alike(*map(json.loads, row)) for row in rows]


def latest(db: Connection, ladder_id: int, player_id: int, most: int) -> list[tuple[int, Sides]]:
    """The time and sides of each of a player's latest matches, in no order."""
    found: list[tuple[int, Sides]] = json.loads(
        db.value(
            "SELECT json_group_array(json_array(played_at, json(sides))) FROM ("
            " SELECT m.played_at, m.sides FROM appearance a"
            " CROSS JOIN counted_match m ON m.id = a.match_id"
            " WHERE a.player_id = ? AND a.ladder_id = ?"
            " ORDER BY a.played_at DESC, a.match_id DESC LIMIT ?)",
            *(player_id, ladder_id, most),
        )
    )
    return found
