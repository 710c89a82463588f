"""The record of matches: the truth from which every rating follows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from bot.records.matches import EVER, FOREVER, Match, Outcome, Sides
from bot.store.engine.connection import Connection, as_json

type View = Literal["counted_match", "visible_match", "match"]
"""Those that count; also the void; also those of unfinished and undone imports."""


_COLUMNS = "m.id, m.number, m.ladder_id, m.played_at, m.sides, m.places, m.score, m.void"


def _match(row: Any) -> Match:
    match_id, number, ladder_id, played_at, sides, places, score, void = row
    return Match(
        match_id,
        number,
        ladder_id,
        played_at,
        json.loads(sides),
        tuple(json.loads(places)),
        score,
        void,
    )


def add(
    db: Connection,
    guild_id: int,
    number: int,
    ladder_id: int,
    played_at: int,
    sides: Sides,
    outcome: Outcome,
) -> Match:
    match_id = db.value(
        "INSERT INTO match (guild_id, number, ladder_id, played_at, sides, places, score)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
        *(
            guild_id,
            number,
            ladder_id,
            played_at,
            as_json(sides),
            as_json(outcome.places),
            outcome.score,
        ),
    )
    match = Match(match_id, number, ladder_id, played_at, sides, *outcome, void=0)
    add_appearances(db, _appearances(match))
    return match


def replace(db: Connection, old: Match, new: Match) -> None:
    db.run(
        "UPDATE match SET original = coalesce(original, json_array(played_at, places)),"
        " played_at = ?, sides = ?, places = ?, score = ?, void = ? WHERE id = ?",
        *(new.played_at, as_json(new.sides), as_json(new.places), new.score, new.void, old.id),
    )
    was, now = _appearances(old), _appearances(new)
    db.executemany(
        "DELETE FROM appearance"
        " WHERE player_id = ? AND ladder_id = ? AND played_at = ? AND match_id = ?",
        was - now,
    )
    add_appearances(db, now - was)


def note_new_line_up(db: Connection, match_id: int, was: Sides) -> None:
    """Its odds were for other players, so the forecaster's next rebuild gives it new ones."""
    sql = (
        "UPDATE match SET original_sides = coalesce(original_sides, ?), chances = NULL WHERE id = ?"
    )
    db.run(sql, as_json(was), match_id)


def next_void(db: Connection, guild_id: int) -> int:
    last: int | None = db.value("SELECT max(void) FROM match WHERE guild_id = ? AND void", guild_id)
    return (last or 0) + 1


def voided(db: Connection, guild_id: int, batch: int | None = None) -> Iterator[Match]:
    """Those voided together, or all of them; the latest to be voided first."""
    sql = (
        f"SELECT {_COLUMNS} FROM visible_match m WHERE guild_id = ?"
        " AND void AND void BETWEEN ? AND ? ORDER BY void DESC"
    )
    return map(_match, db.execute(sql, (guild_id, batch or 1, batch or FOREVER)))


def set_void(db: Connection, ids: Iterable[int], void: int) -> None:
    sql = "UPDATE match SET void = ? WHERE id IN (SELECT value FROM json_each(?))"
    db.run(sql, void, as_json(ids))


def _appearances(match: Match) -> set[tuple[int, int, int, int]]:
    return {(player, match.ladder_id, match.played_at, match.id) for player in match.players}


def add_appearances(db: Connection, rows: Iterable[Sequence[int]]) -> None:
    db.executemany("INSERT INTO appearance VALUES (?, ?, ?, ?)", rows)


def by_numbers(db: Connection, guild_id: int, numbers: Iterable[int]) -> list[Match]:
    rows = db.all(
        f"SELECT {_COLUMNS} FROM visible_match m WHERE guild_id = ?"
        " AND number IN (SELECT value FROM json_each(?)) ORDER BY number DESC",
        *(guild_id, as_json(numbers)),
    )
    return [_match(row) for row in rows]


def latest(db: Connection, guild_id: int) -> list[Match]:
    """The newest that count. Only so many numbers are looked at, which bounds the cost."""
    rows = db.all(
        f"SELECT {_COLUMNS} FROM counted_match m WHERE guild_id = ?1"
        " AND number > (SELECT last_number FROM guild WHERE id = ?1) - 500"
        " ORDER BY number DESC LIMIT 25",
        guild_id,
    )
    return [_match(row) for row in rows]


def of_player(
    db: Connection,
    ladder_id: int,
    player_id: int,
    start: int = EVER,
    *,
    view: View = "counted_match",
) -> Iterator[Match]:
    """Newest first, read only as far as the caller goes."""
    sql = (
        f"SELECT {_COLUMNS} FROM appearance a CROSS JOIN {view} m ON m.id = a.match_id"
        " WHERE a.player_id = ? AND a.ladder_id = ? AND a.played_at >= ?"
        " ORDER BY a.played_at DESC, a.match_id DESC"
    )
    return map(_match, db.execute(sql, (player_id, ladder_id, start)))


def between(
    db: Connection, ladder_id: int, one: int, other: int, start: int = EVER, end: int = FOREVER
) -> list[Match]:
    """The matches in which two players were opponents, newest first."""
    rows = db.all(
        f"SELECT {_COLUMNS} FROM appearance a CROSS JOIN appearance b"
        " USING (ladder_id, played_at, match_id) CROSS JOIN counted_match m ON m.id = a.match_id"
        " WHERE a.player_id = ? AND b.player_id = ? AND a.ladder_id = ?"
        " AND a.played_at >= ? AND a.played_at < ? ORDER BY a.played_at DESC, a.match_id DESC",
        *(one, other, ladder_id, start, end),
    )
    return [match for match in map(_match, rows) if match.opposes(one, other)]


SPAN = "ladder_id = ?1 AND played_at >= ?2 AND played_at < ?3"
_IN_SPAN = f"FROM counted_match m WHERE {SPAN}"


def of_ladder(db: Connection, ladder_id: int) -> Iterator[Match]:
    sql = f"SELECT {_COLUMNS} {_IN_SPAN} ORDER BY played_at, id"
    return map(_match, db.execute(sql, (ladder_id, EVER, FOREVER)))


def before(
    db: Connection, ladder_id: int, player_id: int | None, last: Match | None, most: int
) -> list[Match]:
    """Newest first: a ladder's or a player's, from just before `last`."""
    source, time, key = "counted_match m WHERE m.ladder_id = ?1", "m.played_at", "m.id"
    if player_id:
        time, key = "a.played_at", "a.match_id"
        source = (
            "appearance a CROSS JOIN counted_match m ON m.id = a.match_id"
            f" WHERE a.player_id = {player_id:d} AND a.ladder_id = ?1"
        )
    rows = db.all(
        f"SELECT {_COLUMNS} FROM {source} AND ({time}, {key}) < (?2, ?3)"
        f" ORDER BY {time} DESC, {key} DESC LIMIT ?4",
        *(ladder_id, last.played_at if last else FOREVER, last.id if last else 0, most),
    )
    return [*map(_match, rows)]


def has_scores(db: Connection, ladder_id: int, start: int) -> bool:
    sql = f"SELECT 1 {_IN_SPAN} AND score IS NOT NULL LIMIT 1"
    return bool(db.value(sql, ladder_id, start, FOREVER))


def outcomes(db: Connection, ladder_id: int, start: int) -> Iterator[Outcome]:
    """In the order of `load`."""
    places_in = lru_cache(100)(lambda stored: tuple(json.loads(stored)))
    sql = f"SELECT places, score {_IN_SPAN} ORDER BY played_at, id"
    for places, score in db.execute(sql, (ladder_id, start, FOREVER)):
        yield Outcome(places_in(places), score)


def last_id(db: Connection) -> int:
    last: int = db.value("SELECT coalesce(max(id), 0) FROM match")
    return last


def after(db: Connection, ladder_id: int, match_id: int) -> list[Match]:
    """Those recorded since, in that order."""
    sql = f"SELECT {_COLUMNS} FROM counted_match m WHERE id > ? AND +ladder_id = ? ORDER BY id"
    return [*map(_match, db.all(sql, match_id, ladder_id))]


class Shape(NamedTuple):
    largest_side: int
    free_for_alls: bool
    """Whether any match has over two sides, or points for each."""
    scores: bool


def shape(db: Connection, ladder_id: int) -> Shape:
    largest, free_for_alls, scores = db.one(
        "SELECT max((SELECT max(json_array_length(value)) FROM json_each(sides))),"
        f" max(json_array_length(places) > 2 OR instr(score, '|')), count(score) {_IN_SPAN}",
        *(ladder_id, EVER, FOREVER),
    )
    return Shape(largest or 1, bool(free_for_alls), bool(scores))


def first_time(db: Connection, ladder_id: int, start: int = EVER) -> int | None:
    sql = f"SELECT played_at {_IN_SPAN} ORDER BY played_at LIMIT 1"
    when: int | None = db.value(sql, ladder_id, start, FOREVER)
    return when


def last_time(db: Connection, ladder_id: int, end: int = FOREVER, *, skip: int = 0) -> int | None:
    sql = f"SELECT played_at {_IN_SPAN} ORDER BY played_at DESC LIMIT 1 OFFSET ?4"
    when: int | None = db.value(sql, ladder_id, EVER, end, skip)
    return when


def time_ahead(db: Connection, ladder_id: int, start: int, count: int) -> int | None:
    """A time before which there are at most so many matches since `start`, seen or unseen."""
    sql = f"SELECT played_at FROM match WHERE {SPAN} ORDER BY played_at LIMIT 1 OFFSET ?4"
    when: int | None = db.value(sql, ladder_id, start, FOREVER, count)
    return when


def count_since(db: Connection, ladder_id: int, start: int, most: int) -> int:
    sql = f"SELECT count(*) FROM (SELECT 1 {_IN_SPAN} LIMIT ?4)"
    count: int = db.value(sql, ladder_id, start, FOREVER, most)
    return count


def pairs_since(db: Connection, ladder_id: int, start: int) -> int:
    sides = f"SELECT json_array_length(places) AS n {_IN_SPAN}"
    pairs: int | None = db.value(
        f"SELECT sum(n * (n - 1) / 2) FROM ({sides})", ladder_id, start, FOREVER
    )
    return pairs or 0


def by_ids(db: Connection, ids: Iterable[int]) -> dict[int, Match]:
    sql = f"SELECT {_COLUMNS} FROM match m WHERE id IN (SELECT value FROM json_each(?))"
    return {match.id: match for match in map(_match, db.all(sql, as_json(ids)))}
