"""Tournaments, their entrants, and where a game stands in one."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.brackets.model import Fixture, Format, Part, Round
from bot.records.players import Player

MOST_ENTRANTS = 256

type Role = Literal["card", "podium"]
"""Of a tournament's message."""


@dataclass(slots=True)
class Tournament:
    guild_id: int
    ladder_id: int
    name: str
    format: Format
    channel_id: int
    match_minutes: int
    active_at: int
    """When someone last signed up, or a game night's round was last dealt."""
    starts_at: int | None = None
    most: int = MOST_ENTRANTS
    check_in_minutes: int = 0
    third_place: bool = False
    rounds_wanted: int = 0
    best_of: int = 1
    started_at: int | None = None
    ended_at: int | None = None
    cancelled: bool = False
    called_for: int | None = None
    """The start for which its entrants have been called to check in."""
    next_round_at: int | None = None
    rounds: dict[Part, int] = field(default_factory=dict)
    """How many each part has. For a game night, how many have been dealt."""
    dealt: list[Round] = field(default_factory=list)
    id: int = 0

    @property
    def is_night(self) -> bool:
        return self.format is Format.GAME_NIGHT

    @property
    def check_in_at(self) -> int | None:
        if not (self.starts_at and self.check_in_minutes):
            return None
        return self.starts_at - 60 * self.check_in_minutes

    def is_checking_in(self, now: int) -> bool:
        return not self.started_at and self.check_in_at is not None and self.check_in_at <= now


type Out = Literal["withdrawn", "disqualified", "merged"]
"""The last is for as long as a merge makes them the same person as another entrant."""


@dataclass(slots=True)
class Entry:
    """A player, or a team."""

    id: int
    after_merge: int
    seed: int | None
    checked_in: bool
    out: Out | None
    out_at: int | None
    sat_out: int
    place: int | None
    chance: float | None
    """Of winning the event, as last worked out."""
    players: list[Player] = field(default_factory=list)
    awaited: list[Player] = field(default_factory=list)
    """Team-mates who have yet to agree."""

    is_merged: bool = False

    @property
    def is_placed(self) -> bool:
        return self.out in (None, "withdrawn")

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)


class Billing(NamedTuple):
    slot: str
    part: Part
    round: int
    sides: list[list[int]]
    """Of entrants."""
    minutes: int
    in_bracket: bool
    """Otherwise it is a game night's, which its players may simply cancel."""

    @property
    def notice(self) -> int:
        """Seconds of warning before its time runs out: a quarter of it, or a day."""
        return 60 * min(self.minutes // 4, 24 * 60)

    @property
    def fixture(self) -> Fixture:
        return Fixture(self.slot, self.sides[0][0], self.sides[1][0])


class Title(NamedTuple):
    tournament: str
    place: int
