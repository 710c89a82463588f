"""What every format takes and gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, NamedTuple

type Entrant = int
"""Any positive id."""

BYE = 0
"""In place of an entrant: a slot that nobody will ever fill."""


class Format(StrEnum):
    KNOCKOUT = auto()
    DOUBLE_KNOCKOUT = auto()
    ROUND_ROBIN = auto()
    SWISS = auto()
    GAME_NIGHT = auto()

    @property
    def allows_draws(self) -> bool:
        return self not in (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT)


class Verdict(StrEnum):
    FIRST = auto()
    SECOND = auto()
    DRAW = auto()
    FIRST_UNPLAYED = auto()  # A walkover, or a bye.
    SECOND_UNPLAYED = auto()
    NEITHER = auto()  # Nobody goes on, and nobody scores.


class Fixture(NamedTuple):
    """Two entrants in one slot. A result holds only while the bracket puts those two there."""

    slot: str
    first: Entrant
    second: Entrant


type Round = Sequence[tuple[Entrant, Entrant]]


@dataclass(frozen=True, slots=True)
class Event:
    """Of any format but a game night."""

    format: Format
    seeds: Sequence[Entrant]
    """Best first."""
    results: Mapping[Fixture, Verdict] = field(default_factory=dict)
    """Any that fit no slot are ignored."""
    withdrawn: frozenset[Entrant] = frozenset()
    disqualified: frozenset[Entrant] = frozenset()
    """These are withdrawn too, and take no place."""
    third_place: bool = False
    swiss_rounds: int = 0
    dealt: Sequence[Round] = ()
    """The Swiss rounds paired so far. A bye's second entrant is BYE."""


type Part = Literal["main", "third", "losers", "final", "reset"]
"""The last three are a double knockout's, whose main part is its winners' bracket."""


class Source(NamedTuple):
    slot: str
    winner: bool


class Pairing(NamedTuple):
    slot: str
    part: Part
    round: int
    """From 1, within its part."""
    first: Entrant | None
    second: Entrant | None
    """None until known."""
    verdict: Verdict | None
    ready: bool
    """It has two entrants and no verdict, and should be played now."""
    sources: tuple[Source | None, Source | None] = (None, None)

    @property
    def fixture(self) -> Fixture | None:
        return Fixture(self.slot, self.first, self.second) if self.first and self.second else None

    @property
    def winner(self) -> Entrant | None:
        if self.verdict in (Verdict.FIRST, Verdict.FIRST_UNPLAYED):
            return self.first
        return self.second if self.verdict in (Verdict.SECOND, Verdict.SECOND_UNPLAYED) else None


class Placing(NamedTuple):
    entrant: Entrant
    place: int | None
    """Shared in a tie. None for the disqualified, and for those still in a knockout."""
    wins: int
    draws: int
    losses: int
    points: float
    alive: bool
    """They may still have a match to play."""


@dataclass(frozen=True, slots=True)
class Layout:
    pairings: Sequence[Pairing]
    """Each after those that feed it. A round robin's stop at the last round that has begun."""
    placings: Sequence[Placing]
    """Best first."""
    rounds: Mapping[Part, int]
    """How many each part will have."""
    forfeits: Mapping[Fixture, Verdict]
    """Walkovers that withdrawals have just caused. Kept as results, they outlast later ones."""
    needs_dealing: bool
    """A Swiss round is complete, and another is due."""
    over: bool


class Table(NamedTuple):
    """One game of a game night."""

    round: int
    sides: Sequence[Sequence[Entrant]]
    places: Sequence[int] | None
    """None unless it has counted."""
