"""A player's row on a board."""

from collections.abc import Sequence
from enum import StrEnum, auto
from math import inf
from typing import NamedTuple

from bot.rating.glicko import provisional_rd
from bot.rating.table import cautious_score
from bot.records.players import Player
from bot.records.tiers import Tier

LIVE = 0
LAST_CLOSE = -1


class Order(StrEnum):
    """In which a board is listed. Ranks always go by score."""

    SCORE = auto()
    RATING = auto()
    WINS = auto()
    GAMES = auto()


def shown_rd(rating: float, rd: float) -> float:
    """To half a point, so that the rounded rating less twice this is the rounded score.

    A score summed from a rounded RD instead would often seem out of order on the board.
    """
    return (round(rating) - round(cautious_score(rating, rd))) / 2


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
        return shown_rd(self.rating, self.rd)

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def provisional(self) -> bool:
        return self.rd > provisional_rd(self.team_size)

    def is_placed(self, placement_matches: int) -> bool:
        return bool(self.rank) and not self.to_meet and self.experience >= placement_matches

    def tiers_reached(self, tiers: Sequence[Tier], placement_matches: int) -> list[Tier]:
        """The hardest first, as they are given."""
        if not (self.rank and self.is_placed(placement_matches)):
            return []
        return [
            tier
            for tier in tiers
            if (
                self.rank <= tier.threshold
                if tier.by_rank
                else round(self.rating) >= tier.threshold
            )
        ]

    def tiers_held(self, tiers: Sequence[Tier], placement_matches: int) -> list[Tier]:
        """The best that a member reaches by rank, and the best by rating."""
        reached = self.tiers_reached(tiers, placement_matches) if self.player.user_id else []
        by_rank = [tier for tier in reached if tier.by_rank]
        by_rating = [tier for tier in reached if not tier.by_rank]
        return by_rank[:1] + by_rating[:1]
