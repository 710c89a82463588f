"""A match, as the record has it."""

from collections.abc import Sequence
from typing import NamedTuple

EVER = -(2**40)
FOREVER = 2**40

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


type Sides = Sequence[Sequence[int]]


class Match(NamedTuple):
    id: int
    number: int
    ladder_id: int
    played_at: int
    sides: Sides
    result: float
    """The first side's score: 1, 0.5 or 0."""
    score: str | None
    void: int
    """0, or a number that the matches voided together share."""

    @property
    def players(self) -> list[int]:
        return [*self.sides[0], *self.sides[1]]

    def side_of(self, player_id: int) -> int:
        return 1 if player_id in self.sides[1] else 0

    def mates_of(self, player_id: int) -> list[int]:
        return [mate for mate in self.sides[self.side_of(player_id)] if mate != player_id]

    def opponents_of(self, player_id: int) -> Sequence[int]:
        return self.sides[1 - self.side_of(player_id)]

    def result_for(self, player_id: int) -> float:
        return 1 - self.result if player_id in self.sides[1] else self.result

    def opposes(self, one: int, other: int) -> bool:
        return {one, other} <= set(self.players) and self.side_of(one) != self.side_of(other)
