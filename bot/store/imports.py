"""Imports. Their rows go in a few at a time, unseen until the import's own row turns live."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from bot.records.matches import DUEL_PLACES, Sides
from bot.store.engine.connection import Connection, as_json
from bot.store.matches import last_id

_PLACES = {result: as_json(places) for result, places in DUEL_PLACES.items()}

type State = Literal["staged", "live", "undone"]


class Import(NamedTuple):
    id: int
    guild_id: int
    ladder_id: int
    state: State
    at: int
    size: int
    earliest: int
    first_number: int


def begin(db: Connection, new: Import) -> Import:
    sql = "INSERT INTO import VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id"
    return new._replace(id=db.value(sql, *new[1:]))


def of_guild(db: Connection, guild_id: int, *states: State) -> list[Import]:
    """Newest first."""
    rows = db.all("SELECT * FROM import WHERE guild_id = ? ORDER BY id DESC", guild_id)
    return [found for found in map(Import._make, rows) if found.state in states]


def set_state(db: Connection, import_id: int, state: State) -> None:
    db.run("UPDATE import SET state = ? WHERE id = ?", state, import_id)


def add_matches(
    db: Connection, to: Import, offset: int, rows: Iterable[tuple[int, Sides, float, str | None]]
) -> int:
    """Returns the first one's id; the others follow it."""
    first_id = last_id(db) + 1
    db.executemany(
        "INSERT INTO match (id, number, played_at, sides, places, score, guild_id, ladder_id,"
        f" import_id) VALUES (?, ?, ?, ?, ?, ?, {to.guild_id:d}, {to.ladder_id:d}, {to.id:d})",
        (
            (first_id + i, to.first_number + offset + i, at, as_json(sides), _PLACES[result], score)
            for i, (at, sides, result, score) in enumerate(rows)
        ),
    )
    return first_id


def add_seeds(db: Connection, import_id: int, seeds: Sequence[tuple[int, float]]) -> None:
    db.executemany(f"REPLACE INTO seed VALUES ({import_id:d}, ?, ?)", seeds)


def sweep_some(db: Connection, unfinished: Import) -> bool:
    """Delete a part of an unfinished import, and say whether more remains."""
    guild_id, first = unfinished.guild_id, unfinished.first_number
    part = "FROM match WHERE guild_id = ? AND number >= ? AND number < ? ORDER BY number LIMIT 500"
    numbers = guild_id, first, first + unfinished.size
    db.run(
        "DELETE FROM appearance WHERE (player_id, ladder_id, played_at, match_id) IN"
        f" (SELECT seat.atom, ladder_id, played_at, m.id FROM (SELECT * {part}) m,"
        " json_tree(m.sides) seat WHERE seat.type = 'integer')",
        *numbers,
    )
    if db.run(f"DELETE FROM match WHERE id IN (SELECT id {part})", *numbers):
        return True
    db.run("DELETE FROM import WHERE id = ?", unfinished.id)
    db.run("DELETE FROM player WHERE guild_id = ? AND staged", guild_id)
    db.run("DELETE FROM ladder WHERE guild_id = ? AND state = 'staged'", guild_id)
    db.run(
        "UPDATE guild SET last_number = ? WHERE id = ? AND last_number = ?",
        *(first - 1, guild_id, first + unfinished.size - 1),
    )
    return False


def keep_players(db: Connection, guild_id: int) -> None:
    db.run("UPDATE player SET staged = 0 WHERE guild_id = ? AND staged", guild_id)
