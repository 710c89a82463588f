"""Who will win a knockout. Entrants are rows here, in seed order, with one more for BYE."""

from collections import defaultdict

import numpy as np

from bot.brackets import futures, tree
from bot.brackets.futures import Futures
from bot.brackets.model import BYE, Event, Format, Layout, Pairing, Verdict
from bot.brackets.referee import FIRST_WINS
from bot.rating.arrays import Bools, Floats, Ints

MATCHES_SIMULATED = 5_000_000
FUTURES_AT_ONCE = 2**12


class Odds:
    """The referee's rules, for arrays of entrants."""

    def __init__(self, event: Event, beats: Floats) -> None:
        self.row = {entrant: row for row, entrant in enumerate([*event.seeds, BYE])}
        self.bye = self.row[BYE]
        gone = event.withdrawn | event.disqualified
        self.gone = np.array([entrant in gone for entrant in self.row])
        self.beats = np.pad(np.asarray(beats, np.float64), (0, 1))
        self.beats[:, self.gone] = 1
        self.beats[self.gone] = 0
        self.beats[:, self.bye] = 1
        self.beats[self.bye] = 0
        # After a correction, a later result stands again if the same two reach its slot.
        self.stored = defaultdict(list)
        for (slot, first, second), verdict in event.results.items():
            if first in self.row and second in self.row and verdict is not Verdict.DRAW:
                self.stored[slot].append((self.row[first], self.row[second], verdict))

    def of(self, slot: str, first: Ints, second: Ints) -> tuple[Floats, Bools]:
        """The chance that the first wins, and whether neither goes on."""
        chance, neither = self.beats[first, second], self.gone[first] & self.gone[second]
        for one, other, verdict in self.stored[slot]:
            fits = (first == one) & (second == other)
            chance[fits], neither[fits] = verdict in FIRST_WINS, verdict is Verdict.NEITHER
        return chance, neither


def shares(event: Event, layout: Layout, beats: Floats) -> Floats:
    odds = Odds(event, beats)
    if event.format is Format.KNOCKOUT:
        titles = _single(layout, odds)
    else:
        left = sum(map(_may_be_played, layout.pairings)) + (layout.pairings[-1].part == "final")
        samples = MATCHES_SIMULATED // max(1, left)
        titles = np.zeros(odds.bye + 1)
        for batch in futures.batches(left, samples=samples, at_once=FUTURES_AT_ONCE):
            champions = _double(layout, odds, batch)
            titles += np.bincount(champions, batch.weights, len(titles))
    return np.where(odds.gone, 0, titles)[: odds.bye]


def _may_be_played(pairing: Pairing) -> bool:
    return not pairing.verdict and BYE not in (pairing.first, pairing.second)


def _single(layout: Layout, odds: Odds) -> Floats:
    """The two halves that feed a match are independent, so their chances multiply."""
    certain = np.eye(odds.bye + 1)
    wins: dict[str, Floats] = {}
    for pairing in layout.pairings:
        if pairing.verdict or pairing.part == "third":
            wins[pairing.slot] = certain[odds.row[pairing.winner or BYE]]
            continue
        upper, lower = (
            wins[source.slot] if source else certain[odds.row[entrant or BYE]]
            for entrant, source in zip(
                (pairing.first, pairing.second), pairing.sources, strict=True
            )
        )
        first, second = np.meshgrid(np.flatnonzero(upper), np.flatnonzero(lower))
        chance, neither = odds.of(pairing.slot, first, second)
        through = wins[pairing.slot] = np.zeros(len(certain))
        for winner, likelihood in (first, chance), (second, 1 - chance):
            weights = upper[first] * lower[second] * likelihood
            np.add.at(through, np.where(neither, odds.bye, winner), weights)
    return wins[layout.pairings[-1].slot]


def _double(layout: Layout, odds: Odds, batch: Futures) -> Ints:
    """The champion of each future."""
    sent: dict[tuple[str, bool] | None, Ints] = {}

    def play(slot: str, first: Ints, second: Ints) -> tuple[Ints, Ints]:
        chance, neither = odds.of(slot, first, second)
        won = batch.play(chance[None])[0]
        winner, loser = np.where(won, first, second), np.where(won, second, first)
        winner[neither] = loser[neither] = odds.bye
        return winner, loser

    for pairing in layout.pairings:
        if pairing.verdict:
            continue
        first, second = (
            sent.pop(source) if entrant is None else np.full(len(batch.weights), odds.row[entrant])
            for entrant, source in zip(
                (pairing.first, pairing.second), pairing.sources, strict=True
            )
        )
        if _may_be_played(pairing):
            winner, sent[pairing.slot, False] = play(pairing.slot, first, second)
        else:
            winner = np.minimum(first, second)  # BYE is the last row.
        sent[pairing.slot, True] = winner
    if layout.pairings[-1].part == "reset":
        return winner
    return np.where(winner == second, play(tree.RESET, first, second)[0], winner)
