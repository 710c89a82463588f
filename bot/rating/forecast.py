"""The odds: a mixture of filters, each trusted as it has predicted.

So the forecaster has no settings: a ladder's own results choose among the filters' guesses.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rating import filters
from bot.rating.arrays import Bools, Floats, Matches, Pairs, bounds_of
from bot.rating.filters import GRID, Columns, Skills, Strengths, column, g, sums
from bot.rating.margins import Typical, measured_leads

_BOLDNESS = column(np.array(GRID.boldness))
_GUESSES = len(_BOLDNESS) * len(filters.RD)
_SHARPNESS = 0.5
_MEMORY = 0.998
_PAIRS_AT_ONCE = 1000

LESSONS = np.dtype(
    [
        ("merit", "<f8", _GUESSES),
        ("steepness_merit", "<f8", len(GRID.steepness)),
        ("typical", "<f8", len(Typical._fields)),
    ]
)
"""What is known of a ladder as a whole. A merit is a log-likelihood, in which old matches fade."""


def _prior() -> NDArray[Any]:
    """On most ladders, skills differ widely and results are noisier than a filter expects."""
    lessons = np.zeros((), LESSONS)
    weight = np.where(_BOLDNESS < 1, 1.5, 1) * np.where(filters.RD >= 200, 2, 1)
    lessons["merit"] = np.log(weight).ravel() / _SHARPNESS
    return lessons


class Forecast(NamedTuple):
    pairs: Floats
    """The earlier side's expected score, in each of `Matches.pairs`."""
    sides: Floats
    """Each side's chance of winning."""


@dataclass(slots=True)
class Forecaster:
    """In the matches that it is given, a player is a position in `skills`."""

    skills: Skills
    lessons: NDArray[Any] = field(default_factory=_prior)

    def predict(self, matches: Matches) -> Forecast:
        """For matches not yet played."""
        strengths = filters.strengths(self.skills, matches, self._width())
        return self._forecast(matches, matches.pairs(), strengths, played=False)

    def follow(self, matches: Matches) -> Iterator[Forecast]:
        """Take in results in order, and yield what was forecast before them, a part at a time."""
        for part in matches.parts_by_pairs(_PAIRS_AT_ONCE):
            pairs, typical = part.pairs(), Typical(*self.lessons["typical"].tolist())
            leads, self.lessons["typical"] = measured_leads(pairs, part.tally, typical)
            strengths = filters.update(self.skills, part, leads, self._width())
            yield self._forecast(part, pairs, strengths, played=True)

    def learn(self, matches: Matches) -> Floats:
        """Take in results in order, and return the chance that each pair was given before."""
        return np.concatenate([[], *(part.pairs for part in self.follow(matches))])

    def _width(self) -> int:
        """How many of the filters differ, and so have to be worked out."""
        return len(filters.RD) if self.lessons["typical"].any() else filters.BLIND

    def _forecast(
        self, matches: Matches, pairs: Pairs, strengths: Strengths, *, played: bool
    ) -> Forecast:
        lead, doubt = strengths.between(pairs.one, pairs.other)
        offers, against = _offers(g(doubt) * lead)
        stored = self.lessons["merit"].reshape(len(_BOLDNESS), -1)
        merits = merit = stored[:, : lead.shape[1]].flatten()
        if played:
            against *= column(1 - pairs.score)
            fit = np.add(np.log(offers), against, out=against)
            if not matches.are_two_sided():
                firsts = np.diff(pairs.match, prepend=-1).nonzero()[0]
                fit = column(pairs.weight[firsts]) * sums(fit, firsts)
            merits = _earn(merit, fit)
            stored[:] = filters.with_twins(merit.reshape(len(_BOLDNESS), -1))
        trust = _trust(merits, len(matches))
        offers -= 0.5
        trusted = trust if matches.are_two_sided() else trust.take(pairs.match, 0)
        chances = 0.5 + np.einsum("pg,pg->p", offers, trusted).astype(np.float64)

        winning = np.empty(len(matches.place))
        if not matches.are_two_sided():
            winning = self._winning(matches, _edges(matches, strengths, trust), played=played)
        duels = matches.sizes()[pairs.match] == 2
        winning[pairs.one[duels]], winning[pairs.other[duels]] = chances[duels], 1 - chances[duels]
        return Forecast(chances, winning)

    def _winning(self, matches: Matches, edges: Floats, *, played: bool) -> Floats:
        """A softmax. In many games an edge tells more on first place than on any one pair."""
        firsts, match = matches.first_side[:-1], matches.match_of_side()
        steepness = (matches.sizes()[:, None] / 2) ** np.array(GRID.steepness)
        offers = np.exp((edges[:, None] * steepness[match]).clip(-30, 30))
        offers /= np.add.reduceat(offers, firsts)[match]
        merits = self.lessons["steepness_merit"]
        if played:
            won = (matches.place == np.minimum.reduceat(matches.place, firsts)[match])[:, None]
            fit = np.add.reduceat(won * np.log(offers), firsts) / np.add.reduceat(won, firsts)
            merits = _earn(merits, fit, counted=matches.sizes() > 2)
        blended: Floats = (offers * _trust(merits, len(matches))[match]).sum(axis=1)
        return blended / np.add.reduceat(blended, firsts)[match]


def _offers(logits: Columns) -> tuple[Columns, Columns]:
    """Each guess's chance for the earlier side of each pair, and its logit against that side.

    These are the largest arrays, so they are worked on in place.
    """
    against = np.hstack([logits * -boldness for boldness in GRID.boldness])
    offers = np.exp(against.clip(-12, 12, out=against))
    offers += 1
    return np.reciprocal(offers, out=offers), against


def _earn(merit: Floats, fit: NDArray[Any], counted: Bools | None = None) -> Floats:
    """Add each match's fit to `merit`, and return the merits before each.

    Only a match that is `counted` makes the earlier ones fade.
    """
    ages = np.arange(len(fit) + 1) if counted is None else bounds_of(counted.astype(np.int64))
    fading = _MEMORY ** ages[:, None]
    merits = np.vstack([merit, fit])
    merits *= 1 / fading
    # Seen as complex numbers, two columns are summed in the time of one.
    two_by_two = merits.view(np.complex128)
    two_by_two.cumsum(axis=0, out=two_by_two)
    merits *= fading
    merit[:] = merits[-1]
    return merits[:-1]


def _trust(merits: Floats, matches: int) -> Columns:
    """Each guess's share of the odds, with a row for each match."""
    trust = (merits - merits.max(axis=-1, keepdims=True)).astype(np.float32)
    trust *= _SHARPNESS
    # Without a floor, the least trusted would be subnormal numbers, which are very slow.
    np.exp(trust.clip(-40, 0, out=trust), out=trust)
    trust /= trust.sum(axis=-1, keepdims=True)
    return np.broadcast_to(trust, (matches, trust.shape[-1]))


def _edges(matches: Matches, strengths: Strengths, trust: Columns) -> Floats:
    """Each side's logit against the average side of its match."""
    firsts, match = matches.first_side[:-1], matches.match_of_side()
    mean, variance = ((sums(own, firsts) / column(matches.sizes()))[match] for own in strengths)
    logits = g(strengths.variance + variance) * (strengths.mean - mean)
    scales = (trust.reshape(len(trust), len(_BOLDNESS), -1) * _BOLDNESS).sum(axis=1)
    edges: Floats = (logits * scales[match]).sum(axis=1, dtype=np.float64)
    return edges
