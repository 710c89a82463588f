"""Who is away, who leaves challenges unanswered, and who is listed as inactive for it."""

from typing import NamedTuple

from bot.records.matches import FOREVER
from bot.store.engine.connection import Connection


class Absence(NamedTuple):
    player: int
    since: int
    until: int


class Refusals(NamedTuple):
    player: int
    ignored: int
    declined: int
    in_a_row: int


def end_absence(db: Connection, player_id: int, at: int) -> None:
    db.run("UPDATE absence SET until = ?1 WHERE player_id = ?2 AND until > ?1", at, player_id)
    db.run("DELETE FROM absence WHERE player_id = ? AND until <= since", player_id)


def add_absence(db: Connection, guild_id: int, absence: Absence) -> None:
    db.run(
        "INSERT INTO absence (guild_id, player_id, since, until) VALUES (?, ?, ?, ?)",
        guild_id,
        *absence,
    )


def absences(db: Connection, guild_id: int, ending_after: int) -> list[Absence]:
    sql = "SELECT player_id, since, until FROM absence WHERE guild_id = ? AND until > ?"
    return [Absence(*row) for row in db.all(sql, guild_id, ending_after)]


def absences_of(db: Connection, player_id: int) -> list[Absence]:
    sql = "SELECT player_id, since, until FROM absence WHERE player_id = ?"
    return [Absence(*row) for row in db.all(sql, player_id)]


def bench(db: Connection, ladder_id: int, player_id: int, at: int) -> None:
    db.run("INSERT INTO benching VALUES (?, ?, ?, ?)", player_id, ladder_id, at, FOREVER)


def unbench(db: Connection, ladder_id: int, player_id: int, at: int) -> None:
    sql = "UPDATE benching SET until = ? WHERE player_id = ? AND +ladder_id = ? AND until = ?"
    db.run(sql, at, player_id, ladder_id, FOREVER)


def benched(db: Connection, ladder_id: int, at: int) -> list[int]:
    sql = "SELECT player_id FROM benching WHERE ladder_id = ?1 AND until > ?2 AND since <= ?2"
    return db.column(sql, ladder_id, at)


def add_refusal(
    db: Connection, ladder_id: int, player_id: int, at: int, ignored_since: int | None
) -> int:
    """Returns how many they have now ignored in a row."""
    db.run(
        "INSERT INTO refusal SELECT ?1, ?2, ?3, ?4 NOT NULL, ?4 NOT NULL AND NOT EXISTS"
        " (SELECT 1 FROM refusal WHERE (player_id, ladder_id) = (?1, ?2) AND at > ?4 AND in_a_row)",
        *(player_id, ladder_id, at, ignored_since),
    )
    sql = "SELECT sum(in_a_row) FROM refusal WHERE player_id = ? AND +ladder_id = ?"
    count: int = db.value(sql, player_id, ladder_id)
    return count


def end_run(db: Connection, ladder_id: int, player_id: int) -> None:
    sql = "UPDATE refusal SET in_a_row = 0 WHERE player_id = ? AND +ladder_id = ? AND in_a_row"
    db.run(sql, player_id, ladder_id)


def drop_refusals(db: Connection, ladder_id: int, before: int) -> None:
    db.run("DELETE FROM refusal WHERE ladder_id = ? AND at < ? AND NOT in_a_row", ladder_id, before)


def refusals(db: Connection, ladder_id: int, since: int, most: int) -> list[Refusals]:
    """By player, the worst first."""
    rows = db.all(
        "SELECT player_id, sum(ignored), sum(NOT ignored), sum(in_a_row) FROM refusal"
        " WHERE ladder_id = ? AND (at >= ? OR in_a_row) GROUP BY 1 ORDER BY 4 DESC, 2 DESC, 3 DESC"
        " LIMIT ?",
        *(ladder_id, since, most),
    )
    return [Refusals(*row) for row in rows]


def refusals_of(db: Connection, player_id: int) -> list[tuple[int, bool]]:
    """When each was, and whether it was ignored."""
    return db.all("SELECT at, ignored FROM refusal WHERE player_id = ?", player_id)
