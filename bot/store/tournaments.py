"""Tournaments, their messages, their games, and the verdicts that their brackets stand on."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Literal, NamedTuple

from bot.brackets.model import Fixture, Format, Verdict
from bot.records.games import State
from bot.records.matches import Chances, Outcome, Sides
from bot.records.posts import Post
from bot.records.tournaments import Billing, Role, Tournament
from bot.store.engine.connection import Connection

_FIELDS = [field.name for field in fields(Tournament) if field.name != "id"]
_COLUMNS, _MARKS = ", ".join(_FIELDS), ", ".join("?" * len(_FIELDS))
_IN_JSON = "rounds", "dealt"
_FIXTURE = "(tournament_id, slot, first, second) = (?, ?, ?, ?)"


class Played(NamedTuple):
    """One of a tournament's games."""

    id: int
    billing: Billing
    state: State
    deadline: int
    outcome: Outcome | None
    """None unless it counts."""
    sides: Sides
    """Of players: as on record, or else as seated."""
    chances: Chances | None


class Walkover(NamedTuple):
    fixture: Fixture
    verdict: Verdict
    at: int


class Standing(NamedTuple):
    verdict: Verdict
    despite: str | None


def get(db: Connection, guild_id: int, tournament_id: int) -> Tournament | None:
    sql = (
        f"SELECT {_COLUMNS} FROM tournament t WHERE id = ? AND guild_id = ?"
        " AND (SELECT state FROM ladder WHERE id = t.ladder_id) != 'staged'"
    )
    if not (row := db.one(sql, tournament_id, guild_id)):
        return None
    own = dict(zip(_FIELDS, row, strict=True))
    own["format"], own["rounds"] = Format(own["format"]), json.loads(own["rounds"])
    own["dealt"] = [[*map(tuple, pairs)] for pairs in json.loads(own["dealt"])]
    return Tournament(**own, id=tournament_id)


def save(db: Connection, tournament: Tournament) -> None:
    own = {name: getattr(tournament, name) for name in _FIELDS}
    values = (own | {name: json.dumps(own[name]) for name in _IN_JSON}).values()
    if tournament.id:
        sql = f"UPDATE tournament SET ({_COLUMNS}) = ({_MARKS}) WHERE id = ?"
        db.run(sql, *values, tournament.id)
    else:
        sql = f"INSERT INTO tournament ({_COLUMNS}) VALUES ({_MARKS}) RETURNING id"
        tournament.id = db.value(sql, *values)


def under_way(db: Connection, guild_id: int) -> list[int]:
    sql = "SELECT id FROM tournament WHERE guild_id = ? AND ended_at IS NULL AND NOT cancelled"
    return db.column(sql, guild_id)


def latest(db: Connection, guild_id: int, most: int) -> list[Tournament]:
    """Those under way first."""
    sql = "SELECT id FROM tournament WHERE guild_id = ?"
    sql += " ORDER BY ended_at NOT NULL OR cancelled, id DESC"
    found = (get(db, guild_id, one) for one in db.column(f"{sql} LIMIT ?", guild_id, most))
    return [*filter(None, found)]


def post(db: Connection, tournament_id: int, role: Role) -> Post | None:
    sql = "SELECT channel_id, message_id, digest FROM tournament_message"
    row = db.one(f"{sql} WHERE tournament_id = ? AND role = ?", tournament_id, role)
    return Post(*row) if row else None


def set_post(db: Connection, tournament_id: int, role: Role, shown: Post) -> None:
    db.run("REPLACE INTO tournament_message VALUES (?, ?, ?, ?, ?)", tournament_id, role, *shown)


def games(db: Connection, tournament_id: int) -> list[Played]:
    """Oldest first."""
    rows = db.all(
        "SELECT g.id, billing, state, deadline, places, coalesce(sides, (SELECT json_group_array("
        "json(team)) FROM (SELECT json_group_array(player_id) AS team FROM seat"
        " WHERE game_id = g.id GROUP BY side ORDER BY side))), m.chances FROM game g"
        " LEFT JOIN match m ON (m.guild_id, m.number) = (g.guild_id, g.number) AND NOT void"
        " WHERE tournament_id = ? ORDER BY g.id",
        tournament_id,
    )
    return [
        Played(
            game_id,
            Billing(*json.loads(billing)),
            State(state),
            deadline,
            places and Outcome(tuple(json.loads(places))),
            json.loads(sides),
            chances and tuple(json.loads(chances)),
        )
        for game_id, billing, state, deadline, places, sides, chances in rows
    ]


def walkovers(db: Connection, tournament_id: int) -> list[Walkover]:
    """Oldest first."""
    sql = (
        "SELECT slot, first, second, verdict, at FROM walkover WHERE tournament_id = ? ORDER BY at"
    )
    rows = db.all(sql, tournament_id)
    return [Walkover(Fixture(*fixture), Verdict(verdict), at) for *fixture, verdict, at in rows]


def add_walkovers(
    db: Connection, tournament_id: int, verdicts: Mapping[Fixture, Verdict], at: int
) -> None:
    rows = [(tournament_id, *fixture, verdict, at) for fixture, verdict in verdicts.items()]
    db.executemany("REPLACE INTO walkover VALUES (?, ?, ?, ?, ?, ?)", rows)


def drop(
    db: Connection,
    table: Literal["walkover", "fixture"],
    tournament_id: int,
    which: Iterable[Fixture],
) -> None:
    rows = [(tournament_id, *fixture) for fixture in which]
    db.executemany(f"DELETE FROM {table} WHERE {_FIXTURE}", rows)


def standing(db: Connection, tournament_id: int) -> dict[Fixture, Standing]:
    sql = "SELECT slot, first, second, verdict, despite FROM fixture WHERE tournament_id = ?"
    rows = db.all(sql, tournament_id)
    return {Fixture(*key): Standing(Verdict(verdict), despite) for *key, verdict, despite in rows}


def stand_on(db: Connection, tournament_id: int, rows: Mapping[Fixture, Standing]) -> None:
    values = [(tournament_id, *fixture, *row) for fixture, row in rows.items()]
    db.executemany("REPLACE INTO fixture VALUES (?, ?, ?, ?, ?, ?)", values)
