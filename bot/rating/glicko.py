"""The Glicko-2 kernel: one rating period, for any number of players at once.

Ratings and deviations are in rating points; phi and the volatility are on Glickman's own scale.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log, sqrt
from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Floats, Ints, pair_weight

SCALE = 173.7178
MIN_RD = 30.0
PROVISIONAL_RD = 110.0
MAX_VOLATILITY = 0.1
GUARD_POINTS = 8.0
SOLVER_STEPS = 60

# The most that the logistic curve ever bends: 1 / (6 √3).
_MAX_BEND = 0.09623


@dataclass(frozen=True, slots=True)
class Parameters:
    """A newcomer's values, and how quickly volatility may change."""

    rating: float = 1500.0
    rd: float = 350.0
    volatility: float = 0.06
    tau: float = 0.5


class Ratings(NamedTuple):
    rating: Floats
    rd: Floats
    volatility: Floats

    def take(self, chosen: Ints) -> Ratings:
        return Ratings(self.rating[chosen], self.rd[chosen], self.volatility[chosen])

    @classmethod
    def chained(cls, parts: Sequence[Ratings]) -> Ratings:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Games(NamedTuple):
    """Each is one player's view of one other side, at the values with which the period began."""

    slope: Floats
    """How far the logit moves with the player's own mu: g, over the size of their team."""
    logit: Floats
    score: Floats
    weighted_slope: Floats
    """The slope times the game's weight, which is 1 in a match of two sides."""

    def take(self, chosen: Ints) -> Games:
        return Games(*(values[chosen] for values in self))


def logistic(logit: Floats) -> Floats:
    odds: Floats = np.exp(np.minimum(logit, 40))
    odds /= 1 + odds
    return odds


def idle(rd: Floats, volatility: Floats, periods: Ints | int, parameters: Parameters) -> Floats:
    """RD after some periods without a match."""
    widened: Floats = np.sqrt(rd * rd + volatility * volatility * (periods * SCALE**2))
    return np.minimum(widened, parameters.rd)


def provisional_rd(team_size: int) -> float:
    """The RD above which a rating has a `?`. A team's result says less about each member."""
    return PROVISIONAL_RD * sqrt(team_size)


def games_to_settle(rd: float, team_size: int, sides: int = 2) -> int:
    """About how many fairly close matches would end a provisional rating."""
    information = 0.2 / team_size**2  # g² · E · (1 − E), over the team's size squared.
    information *= (sides - 1) * float(pair_weight(np.array(sides)))
    return max(0, ceil(SCALE**2 * (provisional_rd(team_size) ** -2 - rd**-2) / information))


def rate(before: Ratings, owner: Ints, games: Games, parameters: Parameters) -> Ratings:
    """Close a period. `owner` gives each game's position in `before`; everyone there has played."""
    expected = logistic(games.logit)
    squared = games.weighted_slope * games.slope
    information = np.bincount(owner, squared * expected * (1 - expected))
    surprise = np.bincount(owner, games.weighted_slope * (games.score - expected))
    phi2 = (before.rd * (1 / SCALE)) ** 2

    sigma2 = _new_variance(before.volatility, phi2, information, surprise, parameters)
    prior = phi2 + sigma2
    posterior = prior / (1 + prior * information)
    step = _guarded(
        posterior * surprise, prior, np.bincount(owner, squared * games.slope), owner, games
    )
    rd = np.minimum(np.maximum(SCALE * np.sqrt(posterior), MIN_RD), parameters.rd)
    return Ratings(before.rating + SCALE * step, rd, np.sqrt(sigma2))


def _new_variance(
    volatility: Floats, phi2: Floats, information: Floats, surprise: Floats, parameters: Parameters
) -> Floats:
    """The paper's step 5, by Newton's method, in a form that stays finite when 1/v is zero."""
    cap = 2 * log(max(MAX_VOLATILITY, parameters.volatility))
    half_tau2 = parameters.tau**2 / 2
    base = 1 + information * phi2
    surprise2 = surprise * surprise
    sigma2 = volatility * volatility
    x = start = np.log(sigma2)
    for _ in range(SOLVER_STEPS):
        gained = information * sigma2
        spread = base + gained
        down = gained / spread
        up = sigma2 * surprise2 / (spread * spread)
        pull = up - down
        bend = pull - down * (up + pull)
        # Where the slope flattens no root is near, and the floor sends x to the cap.
        step = (half_tau2 * pull - (x - start)) / np.maximum(1 - half_tau2 * bend, 0.05)
        previous, x = x, np.minimum(x + step, cap)
        sigma2 = np.exp(x)
        if np.abs(x - previous).max() < 1e-4:  # The error left is about this, squared.
            break
    return sigma2


def _guarded(step: Floats, prior: Floats, cubed: Floats, owner: Ints, games: Games) -> Floats:
    """Hold the paper's single Newton step to within the guard of the exact solution.

    `cubed` is each player's weighted sum of cubed slopes.
    """
    guard = GUARD_POINTS / SCALE
    # Taylor's theorem bounds that step's error, which spares most players the search.
    doubtful = cubed * step * step * prior > 2 * guard / _MAX_BEND
    (players,) = doubtful.nonzero()
    if len(players):
        (theirs,) = doubtful[owner].nonzero()
        paper = step[players]
        owner = players.searchsorted(owner[theirs])
        exact = _exact_step(paper, prior[players], owner, games.take(theirs))
        step[players] = np.minimum(np.maximum(paper, exact - guard), exact + guard)
    return step


def _exact_step(guess: Floats, prior: Floats, owner: Ints, games: Games) -> Floats:
    """Solve Σ w·g·(s − E(step)) = step / φ*² by Newton's method, bisecting if it strays."""
    slope, logit, score, weighted_slope = games
    precision, squared = 1 / prior, weighted_slope * slope
    high = prior * np.bincount(owner, weighted_slope)
    low = -high
    step = guess
    for _ in range(SOLVER_STEPS):
        expected = logistic(logit + slope * step[owner])
        residual = np.bincount(owner, weighted_slope * (score - expected)) - step * precision
        steepness = np.bincount(owner, squared * expected * (1 - expected)) + precision
        move = residual / steepness
        if np.abs(move).max() < 1e-5:
            return step + move
        rising = move > 0
        low = np.where(rising, step, low)
        high = np.where(rising, high, step)
        # A move across more than half of the bracket is how Newton's method starts to cycle.
        reach = (high - low) / 2
        step = step + np.minimum(np.maximum(move, -reach), reach)
    return step
