"""Everyone plays everyone, by the circle method."""

from collections.abc import Sequence

from bot.brackets import standings
from bot.brackets.model import BYE, Entrant, Event, Fixture, Layout, Pairing
from bot.brackets.referee import Referee


def rounds_for(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def fixtures(seeds: Sequence[Entrant], number: int) -> list[Fixture]:
    """One round, counted from 1. The top two seeds meet in the last."""
    ring = rounds_for(len(seeds))
    circle = [0, *(1 + (seat + 1 - number) % ring for seat in range(ring))]
    padded = [*seeds, BYE]
    pairs = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
    return [
        Fixture(f"R{number}.{board}", padded[min(pair)], padded[max(pair)])
        for board, pair in enumerate(pairs, 1)
    ]


def lay_out(event: Event) -> Layout:
    referee, rounds = Referee(event), rounds_for(len(event.seeds))
    active = set(event.seeds) - referee.gone
    begun = _last_round_with_a_result(event, rounds)
    busy: set[Entrant] = set()
    pairings = []
    for number in range(1, rounds + 1):
        if number > begun and busy and len(active - busy) < 2:
            break
        for slot, first, second in fixtures(event.seeds, number):
            verdict = referee.verdict(slot, first, second)
            ready = not verdict and first not in busy and second not in busy
            if not verdict:
                busy.update((first, second))
            if ready:
                begun = max(begun, number)
            pairings.append(Pairing(slot, "main", number, first, second, verdict, ready))
    if busy:
        pairings = [pairing for pairing in pairings if pairing.round <= begun]
    slots = {pairing.slot for pairing in pairings}
    cards = standings.cards_of(event, pairings)
    alive = {e for e in active if len(active.intersection(cards[e].opponents)) < len(active) - 1}
    return Layout(
        pairings,
        standings.placings(event, cards, alive),
        rounds={"main": rounds},
        forfeits={key: verdict for key, verdict in referee.forfeits.items() if key.slot in slots},
        needs_dealing=False,
        over=not busy,
    )


def _last_round_with_a_result(event: Event, rounds: int) -> int:
    named = {fixture.slot.partition(".")[0] for fixture in event.results}
    for number in range(rounds, 0, -1):
        if f"R{number}" in named and any(f in event.results for f in fixtures(event.seeds, number)):
            return number
    return 0
