"""A match, as the record has it: any number of sides, each with its players and its place."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.scores import same_score, seen_from

EVER = -(2**40)
FOREVER = 2**40

WIN, DRAW, LOSS = 1.0, 0.5, 0.0

type Sides = Sequence[Sequence[int]]
type Places = tuple[int, ...]
"""One for each side, from 1. Sides that tied share one."""

DUEL_PLACES: dict[float, Places] = {WIN: (1, 2), DRAW: (1, 1), LOSS: (2, 1)}
_DUEL_RESULTS = {places: result for result, places in DUEL_PLACES.items()}


class Outcome(NamedTuple):
    places: Places
    score: str | None = None
    """The first side's. Only two sides can have one."""

    @classmethod
    def for_side(cls, side: int, result: float, score: str | None = None) -> Outcome:
        """From what one of two sides says of itself."""
        return cls(DUEL_PLACES[result if side == 0 else 1 - result], seen_from(side, score))

    @property
    def result(self) -> float:
        """The first side's, where there are two."""
        return _DUEL_RESULTS[self.places]

    def lost(self, side: int) -> bool:
        return self.places[side] > min(self.places)

    def won(self, side: int) -> bool:
        return self.places[side] == min(self.places) < max(self.places)

    def in_order(self, order: Sequence[int]) -> Outcome:
        """With the sides at these positions first, second and so on."""
        return Outcome(tuple(self.places[side] for side in order), seen_from(order[0], self.score))

    def could_be(self, other: Outcome) -> bool:
        """The same places, and no different score."""
        unscored = self.score is None or other.score is None
        return self.places == other.places and (
            unscored or same_score(self.score or "", other.score or "")
        )

    def covers(self, other: Outcome) -> bool:
        """Whether the other says nothing that this one doesn't."""
        return self.could_be(other) and (other.score is None or self.score is not None)


NOT_PLAYED = Outcome(())


class Match(NamedTuple):
    id: int
    number: int
    ladder_id: int
    played_at: int
    sides: Sides
    places: Places
    score: str | None
    void: int
    """0, or a number that the matches voided together share."""

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.places, self.score)

    @property
    def result(self) -> float:
        """The first side's, where there are two."""
        return _DUEL_RESULTS[self.places]

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side]

    def side_of(self, player_id: int) -> int:
        return next(index for index, side in enumerate(self.sides) if player_id in side)

    def mates_of(self, player_id: int) -> list[int]:
        return [mate for mate in self.sides[self.side_of(player_id)] if mate != player_id]

    def opponents_of(self, player_id: int) -> list[int]:
        return [player for side in self.sides if player_id not in side for player in side]

    def result_for(self, player_id: int) -> float:
        """Nobody ahead and somebody behind is a win; everyone level is a draw."""
        side = self.side_of(player_id)
        if self.places[side] > min(self.places):
            return LOSS
        return WIN if self.places[side] < max(self.places) else DRAW

    def opposes(self, one: int, other: int) -> bool:
        return one in self.players and other in self.opponents_of(one)
