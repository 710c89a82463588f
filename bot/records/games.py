"""Games: challenges, pairings and reports on their way to becoming matches."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from bot.records.matches import Chances, Outcome
from bot.records.players import Player
from bot.records.tournaments import Billing


class State(StrEnum):
    GATHERING = auto()  # A lobby, which people join and leave.
    OFFERED = auto()
    ACCEPTED = auto()
    REPORTED = auto()
    DISPUTED = auto()
    COUNTED = auto()  # And its players may still fix it.
    FIXING = auto()  # Counted, with a fix that waits for the other side.
    CONTESTED = auto()  # Counted, with a fix or an objection that waits for a moderator.
    FINAL = auto()
    DECLINED = auto()
    CANCELLED = auto()
    EXPIRED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()
    DISMISSED = auto()


UNPLAYED = frozenset({State.GATHERING, State.OFFERED, State.ACCEPTED})
UNCONFIRMED = frozenset({State.REPORTED, State.DISPUTED})
QUESTIONED = frozenset({State.FIXING, State.CONTESTED})
OPEN = UNPLAYED | UNCONFIRMED | QUESTIONED
TIMED = UNPLAYED | {State.REPORTED, State.COUNTED, State.FIXING}
"""The states that have a deadline."""


type Amender = Literal["players", "staff", "restoring", "replay"]
"""The last is a correction to another match, which may have changed this one's effect."""


class Stance(StrEnum):
    FOR = auto()
    AGAINST = auto()


class Milestones(NamedTuple):
    """What a result brought one of its players."""

    leaders: int
    """If it took them to first place, how many were then there. Otherwise 0."""
    role_ids: list[int]
    """Of the tiers that it took them to."""
    peak_passed: int | None
    """Their best weekly close, if it took them past that."""


@dataclass(slots=True)
class Seat:
    player: Player
    side: int
    channel_id: int | None = None
    """Where this player looks for the card."""
    agreed: bool = False
    """To play."""
    stance: Stance | None = None
    """On the game's ballot."""
    version: Outcome | None = None
    """Their own result, where it was too late to replace the one on the ballot."""
    leaving: bool = False
    present: bool = False
    """They have said that they are here for a tournament's match."""
    rating_before: float | None = None
    rating: float | None = None
    rd: float | None = None
    rank: int | None = None
    milestones: Milestones | None = None
    """These five are as the match counted, and are dropped if it is corrected."""
    debut: bool = False
    """It is a member's first match on the ladder."""


@dataclass(slots=True)
class Game:
    guild_id: int
    ladder_id: int
    origin: Literal["challenge", "rematch", "report", "queue", "moderator", "table", "tournament"]
    seats: list[Seat] = field(default_factory=list)
    state: State = State.OFFERED
    deadline: int = 0
    best_of: int = 1
    ballot: int = 0
    """Counts what its players have been asked: a result, a fix, or to cancel.

    Buttons carry it, so that none agrees to anything but what it showed.
    """
    proposer_id: int | None = None
    acted_by: int | None = None
    outcome: Outcome | None = None
    """As reported, and then as recorded."""
    earlier: Outcome | None = None
    earlier_by: int | None = None
    """Another player's report, which this one corrects."""
    corrections: int = 0
    quarrelled: bool = False
    """Its players have disagreed, so silence no longer decides it."""
    unreached: bool = False
    """Someone was away when its result was given, so their silence says nothing."""
    fix: Outcome | None = None
    amended_by: Amender | None = None
    witness_id: int | None = None
    referee_id: int | None = None
    """These two aren't in the game. It counted, or was last fixed, on the word of one of them."""
    played_at: int | None = None
    counted_at: int | None = None
    number: int | None = None
    chances: Chances | None = None
    """As its card last gave them before it was played."""
    follows: int | None = None
    """The game whose Again opened this table."""
    starts_at: int | None = None
    proposed_time: int | None = None
    time_proposer_id: int | None = None
    room_id: int | None = None
    """Its thread, or 0 if it can't have one."""
    room_parent_id: int | None = None
    room_shut_on: str | None = None
    """The digest of its card when its room was last archived."""
    tournament_id: int | None = None
    billing: Billing | None = None
    overdue: bool = False
    """A tournament's match whose time has run out once."""
    id: int = 0

    @property
    def teams(self) -> list[list[Player]]:
        sides = sorted({seat.side for seat in self.seats})
        return [[seat.player for seat in self.seats if seat.side == side] for side in sides]

    @property
    def team_names(self) -> list[str]:
        return [" & ".join(player.name for player in team) for team in self.teams]

    @property
    def sides(self) -> list[list[int]]:
        return [[player.id for player in team] for team in self.teams]

    @property
    def arranged(self) -> bool:
        """Whether all of its members agreed to play it beforehand."""
        return all(seat.agreed for seat in self.members)

    @property
    def members(self) -> list[Seat]:
        """Guests have no say in anything."""
        return [seat for seat in self.seats if not seat.player.is_guest]

    @property
    def is_open_challenge(self) -> bool:
        """Which nobody has taken."""
        return self.origin == "challenge" and len(self.seats) == 1

    @property
    def in_bracket(self) -> bool:
        return self.billing is not None and self.billing.in_bracket

    @property
    def has_guests(self) -> bool:
        return any(seat.player.is_guest for seat in self.seats)

    @property
    def with_staff(self) -> bool:
        if self.state is State.ACCEPTED:
            return bool(self.overdue)
        if self.state is State.REPORTED:
            return bool(self.seats_that_are(Stance.AGAINST))
        return self.state in (State.DISPUTED, State.CONTESTED)

    def seats_that_are(self, stance: Stance | None) -> list[Seat]:
        return [seat for seat in self.members if seat.stance is stance]

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player.id == player_id), None)


type Role = Literal["card", "ping", "reminder", "case", "line"]
"""A case is what the moderators see. A line stands in the channel while the card is in a room."""


class GameMessage(NamedTuple):
    role: Role
    channel_id: int
    message_id: int
    digest: str
    """Of what it shows. For a ping, what it asks."""
