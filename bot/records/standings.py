"""A player's row on a board."""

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
    last_rank: int = 0
    team_size: int = 1

    @property
    def score(self) -> float:
        return cautious_score(self.rating, self.rd)

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def provisional(self) -> bool:
        return self.rd > provisional_rd(self.team_size)
