"""The verdict on a pairing: its result, a bye or a walkover."""

from bot.brackets.model import BYE, Entrant, Event, Fixture, Verdict

FIRST_WINS = frozenset({Verdict.FIRST, Verdict.FIRST_UNPLAYED})
SECOND_WINS = frozenset({Verdict.SECOND, Verdict.SECOND_UNPLAYED})


class Referee:
    def __init__(self, event: Event) -> None:
        self.results = event.results
        self.gone = event.withdrawn | event.disqualified
        self.ignored = None if event.format.allows_draws else Verdict.DRAW
        self.forfeits: dict[Fixture, Verdict] = {}

    def verdict(self, slot: str, first: Entrant | None, second: Entrant | None) -> Verdict | None:
        if first is None or second is None:
            return None
        if BYE in (first, second):
            return _unplayed(first != BYE, second != BYE)
        fixture = Fixture(slot, first, second)
        if (stored := self.results.get(fixture)) and stored is not self.ignored:
            return stored
        if first in self.gone or second in self.gone:
            self.forfeits[fixture] = _unplayed(first not in self.gone, second not in self.gone)
            return self.forfeits[fixture]
        return None


def _unplayed(first_is_here: bool, second_is_here: bool) -> Verdict:
    if first_is_here:
        return Verdict.FIRST_UNPLAYED
    return Verdict.SECOND_UNPLAYED if second_is_here else Verdict.NEITHER
