"""The odds: many small Glicko filters, updated match by match, and trusted as they predict.

Each filter holds one guess at how widely skills differ, how fast they drift, and how much
newcomers improve. So the forecaster has no settings: a ladder's own results choose among them.
"""

from dataclasses import dataclass, field
from itertools import pairwise, product
from math import pi
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rating.arrays import Floats, Ints, Matches, runs
from bot.rating.glicko import SCALE, logistic


class Grid(NamedTuple):
    """Every combination is one guess. Stored skills and merits are in the order of these."""

    rd: tuple[float, ...]
    drift: tuple[float, ...]
    growth: tuple[float, ...]
    boldness: tuple[float, ...]
    """Each filter's logit is offered at these scales."""


GRID = Grid(
    rd=(30, 100, 200, 350, 600),
    drift=(0.005, 0.02, 0.06, 0.18),
    growth=(0, 2.5),
    boldness=(0.5, 0.75, 1, 1.25),
)
_RD, _DRIFT, _GROWTH = np.array([*product(GRID.rd, GRID.drift, GRID.growth)]).T
_PRIOR = (_RD / SCALE) ** 2
_DRIFT_PER_SECOND = _DRIFT**2 / (7 * 86400)
_GROWTH_GAMES = 50
"""After this many games, a newcomer has made half of their growth."""
_BOLDNESS = np.array(GRID.boldness)
_SHARPNESS = 0.5
_MEMORY = 0.998
_CHUNK = 500

SKILL = np.dtype(
    [("mean", "<f8", len(_RD)), ("variance", "<f8", len(_RD)), ("seen", "<i8"), ("games", "<i8")]
)
type Skills = NDArray[Any]


def newcomers(count: int) -> Skills:
    skills = np.zeros(count, SKILL)
    skills["variance"], skills["seen"] = _PRIOR, -(2**40)
    return skills


@dataclass(slots=True)
class Forecaster:
    """In the matches that it is given, a player is a position in `skills`."""

    skills: Skills
    merit: Floats = field(default_factory=lambda: np.zeros(len(_RD) * len(_BOLDNESS)))
    """Each guess's log-likelihood, in which old matches fade."""

    def chances(self, matches: Matches) -> Floats:
        """The first side's expected score in matches not yet played."""
        weight, starts = _weights(matches)
        seen = self.skills["seen"][matches.player]
        _, _, logit = self._predict(
            matches.player, matches.played_at[matches.side >> 1] - seen, weight, starts
        )
        return _blend(_offers(logit), self.merit)

    def learn(self, matches: Matches) -> Floats:
        """Take in results in order, and return the chance that was given before each."""
        parts = matches.parts(_CHUNK)
        return np.concatenate([[], *(self._judge(self._filter(p), p.result) for p in parts)])

    def _predict(
        self, players: Ints, away: Ints, weight: Floats, starts: Ints
    ) -> tuple[Floats, Floats, Floats]:
        """Each seat's variance times its weight; then each match's g and logit."""
        drifted = (
            self.skills["variance"][players] + np.maximum(away, 0)[:, None] * _DRIFT_PER_SECOND
        )
        pull = np.minimum(drifted, _PRIOR) * weight
        g = 1 / np.sqrt(1 + np.add.reduceat(pull * weight, starts) * (pi / 8))
        return pull, g, g * np.add.reduceat(self.skills["mean"][players] * weight, starts)

    def _filter(self, matches: Matches) -> Floats:
        """Each filter's logit before each match. Matches that share no player go in one step."""
        rounds = _rounds(matches)
        order = rounds.argsort(kind="stable")
        matches, logits = matches.take(order), np.empty((len(matches), len(_RD)))
        weights, starts = _weights(matches)
        match, bounds = matches.side >> 1, [*starts.tolist(), len(weights)]
        times, results = matches.played_at[match], matches.result[:, None]
        mean, variance, seen, games = (self.skills[name] for name in SKILL.names or ())
        for first, stop in pairwise(runs(rounds[order])):
            seats = slice(bounds[first], bounds[stop])
            players, weight, own = matches.player[seats], weights[seats], match[seats] - first
            away = times[seats] - seen[players]
            pull, g, logit = self._predict(players, away, weight, starts[first:stop] - seats.start)
            expected = logistic(logit)
            later = (games[players] + _GROWTH_GAMES)[:, None]
            growth = _GROWTH * (_GROWTH_GAMES / (later * (later + 1)))
            mean[players] += pull * (g * (results[first:stop] - expected))[own] + growth
            variance[players] = (
                pull / weight - pull * pull * (g * g * expected * (1 - expected))[own]
            )
            seen[players] += np.maximum(away, 0)
            games[players] += 1
            logits[order[first:stop]] = logit
        return logits

    def _judge(self, logits: Floats, results: Floats) -> Floats:
        offers, score = _offers(logits), results[:, None]
        fit = score * np.log(offers) + (1 - score) * np.log1p(-offers)
        fading = _MEMORY ** np.arange(len(fit) + 1)[:, None]
        merits = fading * np.vstack([self.merit, fit / fading[1:]]).cumsum(axis=0)
        self.merit = merits[-1].copy()
        return _blend(offers, merits[:-1])


def _weights(matches: Matches) -> tuple[Floats, Ints]:
    """Each seat's part in the first side's lead, as a column; and each match's first seat."""
    weight = (1 - 2 * (matches.side & 1)) / np.bincount(matches.side)[matches.side]
    return weight[:, None], matches.first_seats()


def _rounds(matches: Matches) -> Ints:
    """For each match, the first round after all the earlier matches of its players."""
    latest: dict[int, int] = {}
    rounds = []
    for first, second in matches.teams():
        players = first + second
        rounds.append(turn := 1 + max([latest.get(player, 0) for player in players]))
        for player in players:
            latest[player] = turn
    return np.array(rounds)


def _offers(logits: Floats) -> Floats:
    scaled = (logits[:, :, None] * _BOLDNESS).reshape(len(logits), -1)
    return logistic(scaled.clip(-12, 12))


def _blend(offers: Floats, merit: Floats) -> Floats:
    trust = np.exp(_SHARPNESS * (merit - merit.max(axis=-1, keepdims=True)))
    blended: Floats = (offers * trust).sum(axis=-1) / trust.sum(axis=-1)
    return blended
