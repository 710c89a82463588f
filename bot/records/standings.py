"""A player's row on a board."""

from math import inf
from typing import NamedTuple

from bot.rating.glicko import provisional_rd
from bot.rating.table import cautious_score
from bot.records.players import Player

LIVE = 0
LAST_CLOSE = -1


class Standing(NamedTuple):
    player: Player
    rank: int | None
    rating: float
    rd: float
    volatility: float
    wins: int
    losses: int
    draws: int
    experience: int = 0
    """Matches since everyone last started from scratch."""
    to_meet: int = 0
    """How many more different opponents they need."""
    score_limit: float = inf
    team_size: int = 1
    last_rank: int = 0
    """At the close before, or 0. Only `boards.with_last_ranks` fills it in."""

    @property
    def score(self) -> float:
        return min(cautious_score(self.rating, self.rd), self.score_limit)

    @property
    def held_back(self) -> bool:
        return cautious_score(self.rating, self.rd) > self.score_limit

    @property
    def shown_rd(self) -> float:
        """To half a point, so that the rounded rating less twice this is the rounded score.

        A score summed from a rounded RD instead would often seem out of order on the board.
        """
        return (round(self.rating) - round(cautious_score(self.rating, self.rd))) / 2

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def provisional(self) -> bool:
        return self.rd > provisional_rd(self.team_size)
