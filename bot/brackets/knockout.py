"""Single and double knockouts: sends entrants through the tree."""

from collections import Counter
from collections.abc import Sequence

from bot.brackets import tree
from bot.brackets.model import BYE, Entrant, Event, Layout, Pairing, Placing, Source, Verdict
from bot.brackets.referee import FIRST_WINS, SECOND_WINS, Referee
from bot.brackets.tree import Node


def lay_out(event: Event) -> Layout:
    referee, nodes = Referee(event), [*tree.of(event)]
    seeds = dict(enumerate(event.seeds))
    sent: dict[str, tuple[Entrant | None, Entrant | None]] = {}
    pairings = []
    for slot, part, number, sources, _, (top, bottom), _ in nodes:
        one, other = sources
        if one and other:
            first, second = sent[one.slot][one.winner], sent[other.slot][other.winner]
        else:
            first, second = seeds.get(top, BYE), seeds.get(bottom, BYE)
        verdict = referee.verdict(slot, first, second)
        sent[slot] = _loser_and_winner(first, second, verdict)
        ready = bool(first and second and not verdict)
        pairings.append(Pairing(slot, part, number, first, second, verdict, ready, sources))

    final = pairings[-1]
    if BYE in (final.first, final.second) and final.winner in referee.gone:
        pairings[-1] = final._replace(verdict=Verdict.NEITHER)  # No title for the last to leave.
    elif _needs_reset(final, referee):
        verdict = referee.verdict(tree.RESET, final.first, final.second)
        sources = Source(final.slot, winner=False), Source(final.slot, winner=True)
        pairings.append(
            Pairing(
                tree.RESET, "reset", 1, final.first, final.second, verdict, not verdict, sources
            )
        )
        nodes[-1] = nodes[-1]._replace(second_life=True)
        nodes.append(Node(tree.RESET, "reset", 1, sources, nodes[-1].stage))
    return Layout(
        pairings,
        _placings(event, nodes, pairings, referee.gone),
        rounds={pairing.part: pairing.round for pairing in pairings},
        forfeits=referee.forfeits,
        needs_dealing=False,
        over=all(pairing.verdict for pairing in pairings),
    )


def _loser_and_winner(
    first: Entrant | None, second: Entrant | None, verdict: Verdict | None
) -> tuple[Entrant | None, Entrant | None]:
    if verdict is None:
        return BYE if BYE in (first, second) else None, None
    if verdict in FIRST_WINS:
        return second, first
    return (first, second) if verdict in SECOND_WINS else (BYE, BYE)


def _needs_reset(final: Pairing, referee: Referee) -> bool:
    if final.part != "final" or not final.fixture or final.verdict not in SECOND_WINS:
        return False
    walked_out = final.verdict is Verdict.SECOND_UNPLAYED and final.first in referee.gone
    return not walked_out or final.fixture._replace(slot=tree.RESET) in referee.results


def _placings(
    event: Event, nodes: Sequence[Node], pairings: Sequence[Pairing], gone: frozenset[Entrant]
) -> list[Placing]:
    wins, losses = dict.fromkeys(event.seeds, 0), dict.fromkeys(event.seeds, 0)
    out_at: dict[Entrant, float] = {}
    yet_to_go = Counter[float]()
    for node, pairing in zip(nodes, pairings, strict=True):
        first, second = pairing.first, pairing.second
        if pairing.verdict is None:
            if not node.second_life and BYE not in (first, second):
                yet_to_go[node.stage] += 1
            if node.part == "third":
                yet_to_go[node.stage + 1] += 1
            continue
        winner = pairing.winner
        for entrant, opponent in (first, second), (second, first):
            if not entrant:
                continue
            if opponent:
                (wins if entrant == winner else losses)[entrant] += 1
            if not winner:
                out_at[entrant] = node.stage - 0.5  # Below those who came and lost.
            elif entrant != winner and not node.second_life:
                out_at[entrant] = node.stage
        if winner and (node.part == "third" or node is nodes[-1]):
            out_at[winner] = node.stage + 1

    # A place is known as soon as someone is out, by counting those who will finish no higher.
    leaving = yet_to_go + Counter(out_at[e] for e in out_at if e not in event.disqualified)
    above = sum(entrant not in event.disqualified for entrant in event.seeds)
    no_champion = pairings[-1].verdict is Verdict.NEITHER
    best = 2 if no_champion or not pairings[-1].verdict else 1
    place_at = {}
    for stage in sorted(leaving):
        above -= leaving[stage]
        place_at[stage] = max(best, above + 1)

    placings = []
    for entrant in event.seeds:
        placed = entrant in out_at and entrant not in event.disqualified
        place = place_at[out_at[entrant]] if placed else None
        alive = entrant not in out_at and entrant not in gone
        won = wins[entrant]
        placings.append(Placing(entrant, place, won, 0, losses[entrant], float(won), alive))
    return sorted(
        placings, key=lambda p: (p.entrant in event.disqualified, p.place or 0, not p.alive)
    )
