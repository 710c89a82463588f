"""Imports. Their rows go in a few at a time, unseen until the import's own row turns live."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from filelock import Timeout

from bot.rating.arrays import Ints
from bot.records.games import OPEN
from bot.records.matches import EVER, Places, Sides
from bot.store.engine.connection import Connection, as_json
from bot.store.engine.locks import lock_file
from bot.store.matches import last_id

_places = lru_cache(64)(as_json)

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
    time_zone: str | None
    """In which times that named no zone were read. Empty if there were none; None if not known."""
    swept: bool = False
    file_name: str = ""
    """Empty if not known."""

    @property
    def numbers(self) -> range:
        """Of the matches that it added."""
        count = 0 if self.earliest == EVER else self.size
        return range(self.first_number, self.first_number + count)


def begin(db: Connection, new: Import) -> Import:
    sql = "INSERT INTO import VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id"
    return new._replace(id=db.value(sql, *new[1:]))


def of_guild(db: Connection, guild_id: int, *states: State) -> list[Import]:
    """Newest first."""
    rows = db.all("SELECT * FROM import WHERE guild_id = ? ORDER BY id DESC", guild_id)
    return [found for found in map(Import._make, rows) if found.state in states]


def under_way(db: Connection, guild_id: int) -> bool:
    """An import that was killed has left its rows, but not its lock."""
    if not of_guild(db, guild_id, "staged"):
        return False
    try:
        with lock_file(db.path, f"import-{guild_id}").acquire(blocking=False):
            return False
    except Timeout:
        return True


def set_state(db: Connection, import_id: int, state: State) -> None:
    db.run("UPDATE import SET state = ? WHERE id = ?", state, import_id)


def add_matches(
    db: Connection, to: Import, offset: int, rows: Iterable[tuple[int, Sides, Places, str | None]]
) -> int:
    """Returns the first one's id; the others follow it."""
    first_id = last_id(db) + 1
    db.executemany(
        "INSERT INTO match (id, number, played_at, sides, places, score, guild_id, ladder_id,"
        f" import_id) VALUES (?, ?, ?, ?, ?, ?, {to.guild_id:d}, {to.ladder_id:d}, {to.id:d})",
        (
            (first_id + i, to.first_number + offset + i, at, as_json(sides), _places(places), score)
            for i, (at, sides, places, score) in enumerate(rows)
        ),
    )
    return first_id


def add_seeds(db: Connection, import_id: int, seeds: Sequence[tuple[int, float]]) -> None:
    db.executemany(f"REPLACE INTO seed VALUES ({import_id:d}, ?, ?)", seeds)


def add_repeats(db: Connection, import_id: int, match_ids: Iterable[int]) -> None:
    db.run(
        "INSERT OR IGNORE INTO import_repeat SELECT id, ? FROM match"
        " WHERE id IN (SELECT value FROM json_each(?)) AND import_id IS NOT NULL",
        *(import_id, as_json(match_ids)),
    )


def add_link(db: Connection, import_id: int, player_id: int, key: str) -> None:
    db.run("INSERT OR IGNORE INTO import_link VALUES (?, ?, ?)", player_id, key, import_id)


def links(db: Connection, guild_id: int) -> dict[str, int]:
    """The aliases that imports have made."""
    sql = "SELECT key, player_id FROM import JOIN import_link ON import_id = id WHERE guild_id = ?"
    return dict(db.all(sql, guild_id))


def keep_players(db: Connection, guild_id: int) -> None:
    db.run("UPDATE player SET staged = 0, imported = 1 WHERE guild_id = ? AND staged", guild_id)


_ADDED = "FROM match WHERE guild_id = ?1 AND number >= ?2 AND number < ?3 AND import_id = ?4"


def _added_by(record: Import) -> tuple[int, int, int, int]:
    return record.guild_id, record.numbers.start, record.numbers.stop, record.id


def match_ids(db: Connection, record: Import) -> Ints:
    """Those that it added."""
    ids = db.value(f"SELECT group_concat(id) {_ADDED}", *_added_by(record))
    return np.fromstring(ids or "", np.int64, sep=",")


def imported_among(db: Connection, match_ids: Iterable[int]) -> set[int]:
    sql = "SELECT id FROM match WHERE id IN (SELECT value FROM json_each(?)) AND import_id"
    return set(db.column(sql, as_json(match_ids)))


def repeated_ids(db: Connection, import_id: int) -> list[int]:
    return db.column("SELECT match_id FROM import_repeat WHERE import_id = ?", import_id)


def any_overlap(db: Connection, guild_id: int, ladder_id: int) -> bool:
    sql = "SELECT 1 FROM import CROSS JOIN import_repeat ON import_id = id"
    return bool(
        db.value(f"{sql} WHERE guild_id = ? AND ladder_id = ? LIMIT 1", guild_id, ladder_id)
    )


def held_alone(db: Connection, record: Import) -> int:
    """How many matches no other live import holds."""
    count: int = db.value(
        f"SELECT count(*) FROM (SELECT id {_ADDED}"
        " UNION ALL SELECT m.id FROM import_repeat r JOIN match m ON m.id = match_id"
        " JOIN import i ON i.id = m.import_id WHERE r.import_id = ?4 AND state != 'live') ours"
        " WHERE NOT EXISTS (SELECT 1 FROM import_repeat CROSS JOIN import i ON i.id = import_id"
        " WHERE match_id = ours.id AND import_id != ?4 AND state = 'live')",
        *_added_by(record),
    )
    return count


def is_all_of_its_ladder(db: Connection, record: Import) -> bool:
    """Whether an import made the ladder, and it has neither another import nor any play."""
    return bool(
        db.value(
            "SELECT imported AND NOT EXISTS (SELECT 1 FROM import WHERE guild_id = l.guild_id"
            " AND ladder_id = ?1 AND id != ?2 AND state = 'live')"
            " AND NOT EXISTS (SELECT 1 FROM game WHERE ladder_id = ?1"
            " AND (number IS NOT NULL OR state IN (SELECT value FROM json_each(?3))))"
            " FROM ladder l WHERE id = ?1",
            *(record.ladder_id, record.id, as_json(OPEN)),
        )
    )
