"""Tournaments played to a given point, ready to draw."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.brackets import swiss
from bot.brackets.layout import lay_out
from bot.brackets.model import Event, Format, Verdict
from bot.charts.brackets.sheet import Sheet


def sheet_of(event: Event, names: Sequence[str], focus: int | None = None) -> Sheet:
    layout = lay_out(event)
    weights = {p.entrant: 1 / p.entrant for p in layout.placings if p.alive}
    total = sum(weights.values())
    return Sheet(
        event.format,
        layout.pairings,
        layout.placings,
        layout.rounds,
        dict(zip(event.seeds, names, strict=False)),
        event.seeds,
        {entrant: weight / total for entrant, weight in weights.items()},
        layout.over,
        focus,
    )


def played(format: Format, size: int, matches: int, upsets: float = 0, **options) -> Event:
    """Entrants are numbered by seed. The longest-waiting matches are played first."""
    random, results = Random(size), {}
    event = Event(format, range(1, size + 1), results, **options)
    while len(results) < matches and not (layout := lay_out(event)).over:
        if layout.needs_dealing:
            event = replace(event, dealt=[*event.dealt, swiss.deal(event)])
        for pairing in [p for p in layout.pairings if p.ready][: matches - len(results)]:
            first_wins = (pairing.first < pairing.second) != (random.random() < upsets)
            results[pairing.fixture] = Verdict.FIRST if first_wins else Verdict.SECOND
    return event
