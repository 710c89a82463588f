"""Games: challenges, pairings and reports on their way to becoming matches."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal

from bot.records.players import Player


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

    def as_first_sides(self, own_result: float) -> float:
        return own_result if self.side == 0 else 1 - own_result


@dataclass(slots=True)
class Game:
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

    def lost(self, seat: Seat) -> bool:
        return self.result == seat.as_first_sides(0)

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player.id == player_id), None)
