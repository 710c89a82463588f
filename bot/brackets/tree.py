"""The shape of a knockout, which depends only on its size."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.brackets.model import Event, Format, Part, Source

FINAL, RESET, THIRD = "F", "F2", "T"


class Node(NamedTuple):
    slot: str
    part: Part
    round: int
    sources: tuple[Source | None, Source | None]
    stage: int
    """Those who go out at a later stage are placed higher."""
    seeds: tuple[int, int] = (0, 0)
    """Counted from 0, for the first round only."""
    second_life: bool = False
    """Its loser has another match."""


def of(event: Event) -> Sequence[Node]:
    """Each match after those that feed it. It leaves out the reset."""
    depth = max(1, (len(event.seeds) - 1).bit_length())
    if event.format is Format.DOUBLE_KNOCKOUT:
        return _double(depth)
    return _single(depth, event.third_place and len(event.seeds) > 3)


@cache
def _single(depth: int, third_place: bool) -> Sequence[Node]:
    rounds = _main(depth)
    if third_place:
        semis = rounds[-2] = [node._replace(second_life=True) for node in rounds[-2]]
        one, other = _losers(semis)
        rounds.insert(-1, [Node(THIRD, "third", 1, (one, other), semis[0].stage)])
    return tuple(node for nodes in rounds for node in nodes)


@cache
def _double(depth: int) -> Sequence[Node]:
    main = _main(depth)
    lower: list[list[Node]] = []

    def play(firsts: Sequence[Source], seconds: Sequence[Source]) -> list[Source]:
        number = len(lower) + 1
        pairs = enumerate(zip(firsts, seconds, strict=True), 1)
        lower.append([Node(f"L{number}.{i}", "losers", number, pair, number) for i, pair in pairs])
        return _winners(lower[-1])

    survivors = _losers(main[0])
    for wave, nodes in enumerate(main[1:]):
        survivors = play(survivors[::2], survivors[1::2])
        survivors = play(_crossed(_losers(nodes), wave), survivors)
    final = Node(FINAL, "final", 1, (_winners(main[-1])[0], survivors[0]), 2 * depth)
    # Two who both miss a winners' match are placed as if they had lost the next one too.
    upper = [
        node._replace(second_life=True, stage=max(1, 2 * node.round - 2))
        for nodes in main
        for node in nodes
    ]
    return (*upper, *(node for nodes in lower for node in nodes), final)


def _crossed(dropping: list[Source], wave: int) -> list[Source]:
    """Each wave drops in a different order, away from those its players have beaten."""
    half = len(dropping) // 2
    swapped = dropping[half:] + dropping[:half]
    return (dropping[::-1], swapped[::-1], swapped, dropping)[wave % 4]


def _main(depth: int) -> list[list[Node]]:
    order = [0]
    for _ in range(depth):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    openers = enumerate(zip(order[::2], order[1::2], strict=True), 1)
    rounds = [[Node(f"W1.{i}", "main", 1, (None, None), 2, seeds) for i, seeds in openers]]
    for number in range(2, depth + 1):
        through = _winners(rounds[-1])
        pairs = enumerate(zip(through[::2], through[1::2], strict=True), 1)
        rounds.append([Node(f"W{number}.{i}", "main", number, two, 2 * number) for i, two in pairs])
    return rounds


def _winners(nodes: Sequence[Node]) -> list[Source]:
    return [Source(node.slot, winner=True) for node in nodes]


def _losers(nodes: Sequence[Node]) -> list[Source]:
    return [Source(node.slot, winner=False) for node in nodes]
