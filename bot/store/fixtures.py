"""Fixtures: challenges, pairings and reports on their way to becoming matches."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal

from bot.store import players
from bot.store.connection import Connection, as_json
from bot.store.players import Player


class State(StrEnum):
    OFFERED = auto()
    ACCEPTED = auto()
    REPORTED = auto()
    DISPUTED = auto()
    COUNTED = auto()
    DECLINED = auto()
    CANCELLED = auto()
    EXPIRED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()
    DISMISSED = auto()


WAITING = frozenset({State.OFFERED, State.ACCEPTED, State.REPORTED})
"""The states that have a deadline."""


@dataclass(slots=True)
class Seat:
    player: Player
    side: int
    agreed: bool = False
    """To be rated for this match."""
    confirmed: bool = False
    """That the reported result is right."""
    rating_before: float | None = None
    rating: float | None = None
    rd: float | None = None
    rank: int | None = None


@dataclass(slots=True)
class Fixture:
    guild_id: int
    ladder_id: int
    origin: Literal["challenge", "report", "queue", "moderator"]
    state: State = State.OFFERED
    deadline: int = 0
    accepted: bool = False
    reports: int = 0
    """How many results have been reported, so that a button confirms only the one it showed."""
    revision: int = 0
    acted_by: int | None = None
    reporter_id: int | None = None
    result: float | None = None
    """The first side's score."""
    score: str | None = None
    played_at: int | None = None
    number: int | None = None
    late: bool = False
    """Whether it counted after its week had closed."""
    id: int = 0
    seats: list[Seat] = field(default_factory=list)

    def side(self, side: int) -> list[Player]:
        return [seat.player for seat in self.seats if seat.side == side]

    @property
    def sides(self) -> list[list[int]]:
        return [[player.id for player in self.side(side)] for side in (0, 1)]

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player.id == player_id), None)


_FIELDS = list(Fixture.__annotations__)[:-2]
_COLUMNS = ", ".join(_FIELDS)
_MARKS = ", ".join("?" * len(_FIELDS))


def get(db: Connection, guild_id: int, fixture_id: int) -> Fixture | None:
    sql = f"SELECT {_COLUMNS}, id FROM fixture WHERE id = ? AND guild_id = ?"
    if not (row := db.one(sql, fixture_id, guild_id)):
        return None
    fixture = Fixture(*row)
    fixture.state, fixture.accepted = State(fixture.state), bool(fixture.accepted)
    for row in db.all(
        "SELECT side, agreed, confirmed, rating_before, rating, rd, rank,"
        f" {players.COLUMNS} FROM seat JOIN player p ON p.id = player_id"
        " WHERE fixture_id = ? ORDER BY position",
        fixture_id,
    ):
        fixture.seats.append(Seat(Player(*row[7:]), *row[:7]))
    return fixture


def save(db: Connection, fixture: Fixture) -> None:
    fixture.revision += 1
    values = [getattr(fixture, name) for name in _FIELDS]
    if fixture.id:
        db.run(f"UPDATE fixture SET ({_COLUMNS}) = ({_MARKS}) WHERE id = ?", *values, fixture.id)
    else:
        sql = f"INSERT INTO fixture ({_COLUMNS}) VALUES ({_MARKS}) RETURNING id"
        fixture.id = db.value(sql, *values)
    is_open = fixture.state in WAITING or fixture.state is State.DISPUTED
    for position, seat in enumerate(fixture.seats):
        db.run(
            "REPLACE INTO seat VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(fixture.id, position, is_open, seat.player.id, seat.side),
            *(seat.agreed, seat.confirmed),
            *(seat.rating_before, seat.rating, seat.rd, seat.rank),
        )


def _all(db: Connection, guild_id: int, sql: str, *values: object) -> list[Fixture]:
    found = (get(db, guild_id, fixture_id) for fixture_id in db.column(sql, *values))
    return [fixture for fixture in found if fixture]


def open_for(db: Connection, guild_id: int, player_id: int) -> list[Fixture]:
    sql = "SELECT fixture_id FROM seat WHERE player_id = ? AND open = 1 ORDER BY 1"
    return _all(db, guild_id, sql, player_id)


def all_for(db: Connection, guild_id: int, player_id: int) -> list[Fixture]:
    return _all(
        db, guild_id, "SELECT fixture_id FROM seat WHERE player_id = ? ORDER BY 1", player_id
    )


def in_state(db: Connection, guild_id: int, ladder_id: int, state: State) -> list[Fixture]:
    sql = "SELECT id FROM fixture WHERE ladder_id = ? AND state = ? ORDER BY id"
    return _all(db, guild_id, sql, ladder_id, state)


def of_matches(db: Connection, guild_id: int, numbers: list[int]) -> list[Fixture]:
    sql = "SELECT id FROM fixture WHERE guild_id = ? AND number IN (SELECT value FROM json_each(?))"
    return _all(db, guild_id, sql, guild_id, as_json(numbers))


def note_card(db: Connection, fixture_id: int, revision: int, channel: int, message: int) -> None:
    db.run("REPLACE INTO card VALUES (?, ?, ?, ?)", fixture_id, message, channel, revision)


def drop_card(db: Connection, fixture_id: int, message_id: int) -> None:
    db.run("DELETE FROM card WHERE fixture_id = ? AND message_id = ?", fixture_id, message_id)


def outdated_cards(db: Connection, fixture_id: int) -> list[tuple[int, int]]:
    """(channel, message) for each card that shows an earlier revision."""
    return db.all(
        "SELECT channel_id, message_id FROM card c JOIN fixture f ON f.id = fixture_id"
        " WHERE fixture_id = ? AND c.revision < f.revision",
        fixture_id,
    )


def link(db: Connection, fixture: Fixture) -> str | None:
    """The address of its newest card."""
    sql = "SELECT channel_id, message_id FROM card WHERE fixture_id = ? ORDER BY message_id DESC"
    card = db.one(sql, fixture.id)
    return f"https://discord.com/channels/{fixture.guild_id}/{card[0]}/{card[1]}" if card else None
