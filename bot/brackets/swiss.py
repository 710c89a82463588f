"""Swiss: each round pairs those with like scores who have not met."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from bot.brackets import matching, round_robin, standings
from bot.brackets.matching import Pairs
from bot.brackets.model import BYE, Event, Layout, Pairing, Round
from bot.brackets.referee import Referee
from bot.rating.arrays import Ints

LARGEST_FIELD_PLANNED_AHEAD = 10


def usual_rounds(entrants: int) -> int:
    """Enough to leave at most one entrant who has won every match."""
    return max(1, (entrants - 1).bit_length())


def most_rounds(entrants: int) -> int:
    """By then everyone has met."""
    return max(1, round_robin.rounds_for(entrants))


def lay_out(event: Event) -> Layout:
    referee, pairings = Referee(event), []
    for number, pairs in enumerate(event.dealt, 1):
        for board, (first, second) in enumerate(pairs, 1):
            slot = f"S{number}.{board}"
            verdict = referee.verdict(slot, first, second)
            pairings.append(Pairing(slot, "main", number, first, second, verdict, not verdict))
    active = set(event.seeds) - referee.gone
    playing = {e for p in pairings if p.ready for e in (p.first, p.second) if e}
    more = len(event.dealt) < event.swiss_rounds and len(active) > 1
    return Layout(
        pairings,
        standings.placings(event, standings.cards_of(event, pairings), active if more else playing),
        rounds={"main": event.swiss_rounds if more else len(event.dealt)},
        forfeits=referee.forfeits,
        needs_dealing=more and not playing,
        over=not more and not playing,
    )


def deal(event: Event) -> Round:
    """The next round: the leaders' match first, and any bye last."""
    points = {p.entrant: p.points for p in lay_out(event).placings if p.alive}
    field = sorted((e for e in event.seeds if e in points), key=lambda e: -points[e])
    if not field:
        return []
    half_points = np.array([round(2 * points[entrant]) for entrant in field])
    field += [BYE] * (len(field) % 2)
    row = {entrant: index for index, entrant in enumerate(field)}
    met = np.zeros((len(field), len(field)), np.int64)
    for pairs in event.dealt:
        for first, second in pairs:
            if first in row and second in row:
                met[row[first], row[second]] += 1
    met += met.T
    cost = _costs(half_points, met)
    best = matching.cheapest(cost)
    if len(field) <= LARGEST_FIELD_PLANNED_AHEAD:
        best = _leaving_room(cost, met, event.swiss_rounds - len(event.dealt)) or best
    dealt = [(field[one], field[other]) for one, other in best]
    return sorted(dealt, key=lambda pair: pair[1] == BYE)


def _costs(scores: Ints, met: Ints) -> Ints:
    """Scores are highest first. `met` has one more row, for the bye, if they are an odd number."""
    count = len(scores)
    rank = np.arange(count)
    level = scores[:, None] == scores
    apart = abs(rank[:, None] - rank)
    # Within a score, the top half meets the bottom half. Across scores, neighbours meet.
    order, gap = np.zeros_like(met), np.zeros_like(met)
    order[:count, :count] = np.where(level, (apart - level.sum(axis=1) // 2) ** 2, apart)
    gap[:count, :count] = (scores[:, None] - scores) ** 2
    if len(met) > count:
        order[-1, :count] = order[:count, -1] = (count - 1 - rank) * count
        gap[-1, :count] = gap[:count, -1] = (scores - scores.min() + 2) ** 2

    def outweighing(cost: Ints) -> int:
        return int(cost.max()) * len(cost) // 2 + 1

    cost = order + gap * outweighing(order)
    cost += met * outweighing(cost)
    if len(met) > count:
        # Dearer than any other way to pair the round, so it is never chosen.
        not_their_turn = np.flatnonzero(met[-1, :count] > met[-1, :count].min())
        cost[-1, not_their_turn] = cost[not_their_turn, -1] = outweighing(cost)
    return cost


def _leaving_room(cost: Ints, met: Ints, rounds: int) -> Pairs | None:
    """The cheapest round after which the rest of `rounds` can still be paired with no rematch."""
    size = len(cost)
    fresh = sorted(
        _fresh_rounds(range(size), met), key=lambda pairs: sum(cost[pair] for pair in pairs)
    )
    masks = [sum(1 << (one * size + other) for one, other in pairs) for pairs in fresh]

    @cache
    def fits(taken: int, more: int) -> bool:
        return not more or any(fits(taken | mask, more - 1) for mask in masks if not mask & taken)

    possible = min(rounds, int((met == 0).sum(axis=1).min()) - 1)
    for more in reversed(range(possible)):
        for pairs, mask in zip(fresh, masks, strict=True):
            if fits(mask, more):
                return pairs
    return None


def _fresh_rounds(rows: Sequence[int], met: Ints) -> Iterator[Pairs]:
    if not rows:
        yield []
        return
    first, *rest = rows
    for other in rest:
        if not met[first, other]:
            for pairs in _fresh_rounds([row for row in rest if row != other], met):
                yield [(first, other), *pairs]
