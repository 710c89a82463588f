"""Matches with their scores as numbers, which the odds read and the ratings don't."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from math import isnan, nan

import numpy as np

from bot import store
from bot.ladder.core.context import Context
from bot.rating.arrays import Ints, Matches
from bot.records.matches import EVER, Match, Outcome
from bot.scores import totals


def load(ctx: Context, ladder_id: int, start: int = EVER) -> tuple[Ints, Matches]:
    """A ladder's matches, and their ids."""
    ids, played = store.match_arrays.load(ctx.db, ladder_id, start)
    if store.matches.has_scores(ctx.db, ladder_id, start):
        played = added_to(played, store.matches.outcomes(ctx.db, ladder_id, start))
    return ids, played


def of_one(match: Match) -> Matches:
    played = Matches.of([(match.played_at, match.sides, match.places)])
    return added_to(played, [match.outcome]) if match.score else played


def added_to(played: Matches, outcomes: Iterable[Outcome]) -> Matches:
    numbers = chain.from_iterable(map(of_sides, outcomes))
    return replace(played, tally=np.fromiter(numbers, np.float64, len(played.place)))


@lru_cache(500)
def of_sides(outcome: Outcome) -> tuple[float, ...]:
    """Each side's score, of which more is better; or NaN."""
    if points := outcome.points:
        own = [nan if each is None else each for each in points]
        # The places say which way points count, since the ladder's setting may have changed.
        by_place = sorted(
            pair for pair in zip(outcome.places, own, strict=True) if not isnan(pair[1])
        )
        low_wins = bool(by_place) and by_place[0][1] < by_place[-1][1]
        return tuple(-each if low_wins else each for each in own)
    if outcome.score and len(outcome.places) == 2 and (both := totals(outcome.score)):
        return both
    return (nan,) * len(outcome.places)
