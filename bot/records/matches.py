"""A match, as the record has it: any number of sides, each with its players and its place."""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from bot.scores import same_score, seen_from

EVER = -(2**40)
FOREVER = 2**40

WIN, DRAW, LOSS = 1.0, 0.5, 0.0

type Sides = Sequence[Sequence[int]]
type Places = tuple[int, ...]
"""One for each side, from 1. Sides that tied share one."""

type Chances = tuple[float, ...]
"""Each side's chance of winning. They add up to one, so a shared win counts in part."""

type Points = tuple[float | None, ...]
"""One for each side; None for one that didn't finish."""

MOST_AT_A_TABLE = 24
MOST_IN_A_MATCH = 64
"""Players: in a match played in Discord, and in an imported one."""

DUEL_PLACES: dict[float, Places] = {WIN: (1, 2), DRAW: (1, 1), LOSS: (2, 1)}
_DUEL_RESULTS = {places: result for result, places in DUEL_PLACES.items()}
_BETWEEN_POINTS = "|"


def places_by(order: Sequence[float | None]) -> Places:
    """The lowest comes first, equals share a place, and all with None share the last."""
    keys = [inf if key is None else key for key in order]
    ranked = sorted(keys)
    return tuple(1 + bisect_left(ranked, key) for key in keys)


def _written(points: Points) -> str:
    return _BETWEEN_POINTS.join("" if own is None else f"{own:.12g}" for own in points)


class Outcome(NamedTuple):
    places: Places
    score: str | None = None
    """Either the first of two sides' score, as in `3–1`, or every side's points, as in `8|12|5`."""

    @classmethod
    def by_points(cls, points: Points, *, low_wins: bool = False) -> Outcome:
        order = [own if own is None or low_wins else -own for own in points]
        return cls(places_by(order), _written(points))

    @classmethod
    def for_side(cls, side: int, result: float, score: str | None = None) -> Outcome:
        """From what one of two sides says of itself."""
        return cls(DUEL_PLACES[result if side == 0 else 1 - result], seen_from(side, score))

    @property
    def result(self) -> float:
        """The first side's, where there are two."""
        return _DUEL_RESULTS[self.places]

    @property
    def points(self) -> Points | None:
        if not self.score or _BETWEEN_POINTS not in self.score:
            return None
        return tuple(float(own) if own else None for own in self.score.split(_BETWEEN_POINTS))

    @property
    def has_only_a_winner(self) -> bool:
        """Everyone else shares last place."""
        return self.places.count(2) == len(self.places) - 1

    def fills_in(self, other: Outcome) -> bool:
        """Whether the other names only the winner, and this one has the same."""
        return (
            other.has_only_a_winner
            and self.places.count(1) == 1
            and self.won(other.places.index(1))
        )

    def low_wins(self, usually: bool) -> bool:
        """As its own points show, if they do, since a ladder's setting may have changed."""
        for low_wins in usually, not usually:
            if self.points and self.by_points(self.points, low_wins=low_wins).places == self.places:
                return low_wins
        return usually

    def lost(self, side: int) -> bool:
        return self.places[side] > min(self.places)

    def won(self, side: int) -> bool:
        return self.places[side] == min(self.places) < max(self.places)

    def came_last(self, side: int) -> bool:
        return self.places[side] == max(self.places) > min(self.places)

    def between(self, side: int, other: int) -> float | None:
        """One side's result against another. Sides that share last place aren't compared."""
        if self.places[side] != self.places[other]:
            return WIN if self.places[side] < self.places[other] else LOSS
        return None if self.came_last(side) else DRAW

    def in_order(self, order: Sequence[int]) -> Outcome:
        """With the sides at these positions first, second and so on."""
        places = tuple(self.places[side] for side in order)
        if points := self.points:
            return Outcome(places, _written(tuple(points[side] for side in order)))
        return Outcome(places, seen_from(order[0], self.score))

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

    @property
    def has_someone_twice(self) -> bool:
        """As a merge can leave it."""
        return len(set(self.players)) < len(self.players)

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
