"""Every format at every size, with random results, drops and corrections."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot.brackets.layout import lay_out
from bot.brackets.model import BYE, Format, Verdict
from tests.brackets.playing import FORMATS, settle, start


@pytest.mark.parametrize("messy", [False, True])
@pytest.mark.parametrize("format", FORMATS)
def test_every_size_runs_to_its_end(format, messy):
    for size in range(2, 66):
        if format is Format.ROUND_ROBIN and not messy and size > 20:
            break  # The messy run has every size, and these are the slowest.
        event, layout = run(format, size, Random(size), messy)
        check_the_end(event, layout)
        if not messy:
            check_a_clean_end(event, layout)


def run(format, size, random, messy):
    verdicts = [Verdict.FIRST, Verdict.SECOND] * 10
    verdicts += [Verdict.DRAW] * 3 * format.allows_draws
    verdicts += [Verdict.NEITHER, Verdict.FIRST_UNPLAYED, Verdict.SECOND_UNPLAYED] * messy
    event = start(format, size, third_place=size % 3 > 0)
    mishaps, known_places = 6 * messy, set()
    for _ in range(1000):
        layout = lay_out(event)
        check_any_moment(event, layout)
        if not messy and not format.allows_draws:
            known_places |= {(p.entrant, p.place) for p in layout.placings if p.place}
        if layout.over:
            assert known_places <= {(p.entrant, p.place) for p in layout.placings}
            return event, layout
        if layout.needs_dealing:
            event = settle(event)
            check_the_bye(event)
            continue
        results = {**event.results, **layout.forfeits}
        for pairing in layout.pairings:
            if pairing.ready and (size > 20 or random.random() < 0.7):
                results[pairing.fixture] = random.choice(verdicts)
        event = replace(event, results=results)
        if mishaps and results and random.random() < 0.4:
            mishaps -= 1
            event = mishap(event, random, verdicts)
    raise AssertionError(f"{size} entrants never finished")


def mishap(event, random, verdicts):
    someone, fixture = {random.choice(event.seeds)}, random.choice([*event.results])
    dropped = replace(event, withdrawn=event.withdrawn | someone)
    return random.choice(
        [
            dropped,
            replace(dropped, disqualified=event.disqualified | someone),
            replace(event, results={**event.results, fixture: random.choice(verdicts)}),
            replace(event, results={f: v for f, v in event.results.items() if f != fixture}),
        ]
    )


def check_any_moment(event, layout):
    playing = [e for p in layout.pairings if p.ready for e in (p.first, p.second)]
    assert layout.over + layout.needs_dealing + bool(playing) == 1
    assert {*playing} <= {p.entrant for p in layout.placings if p.alive} - event.withdrawn
    if event.format is not Format.SWISS:  # An earlier round's result can be taken back.
        assert len(playing) == len({*playing})
    assert sorted(p.entrant for p in layout.placings) == event.seeds
    assert not layout.forfeits.keys() & event.results.keys()
    seen = set()
    for pairing in layout.pairings:
        assert pairing.slot not in seen
        assert all(source.slot in seen for source in pairing.sources if source)
        seen.add(pairing.slot)


def check_the_bye(event):
    *earlier, latest = event.dealt
    active = {*event.seeds} - event.withdrawn
    assert sorted(e for pair in latest for e in pair if e) == sorted(active)
    byes = Counter(first for pairs in earlier for first, second in pairs if second == BYE)
    for first, second in latest:
        assert second != BYE or byes[first] == min(byes[entrant] for entrant in active)


def check_the_end(event, layout):
    assert all(pairing.verdict for pairing in layout.pairings)
    assert not any(placing.alive for placing in layout.placings)
    assert {p.entrant for p in layout.placings if p.place is None} == event.disqualified
    order = [placing.place for placing in layout.placings if placing.place]
    assert all(place in (order.index(place) + 1, 2) for place in order)
    assert order == sorted(order)
    games = [pairing for pairing in layout.pairings if pairing.fixture]
    assert all(event.results.get(game.fixture, game.verdict) is game.verdict for game in games)
    if event.format is Format.ROUND_ROBIN:
        assert sorted(game.fixture[1:] for game in games) == [*combinations(event.seeds, 2)]
    if event.format is Format.DOUBLE_KNOCKOUT:
        absent = {e for game in games if game.verdict is Verdict.NEITHER for e in game.fixture[1:]}
        losses = Counter(e for game in games for e in game.fixture[1:] if e != game.winner)
        champion = layout.pairings[-1].winner
        assert losses[champion] < 2
        for entrant in {*event.seeds} - {champion} - event.withdrawn - absent:
            assert losses[entrant] == 2


def check_a_clean_end(event, layout):
    size, games = len(event.seeds), [p for p in layout.pairings if p.fixture]
    assert layout.placings[0].place == 1
    match event.format:
        case Format.KNOCKOUT:
            assert len(games) == size - 1 + (event.third_place and size > 3)
        case Format.DOUBLE_KNOCKOUT:
            assert len(games) == 2 * size - 2 + ("reset" in layout.rounds)
        case Format.SWISS:
            assert len({frozenset(g.fixture[1:]) for g in games}) == size // 2 * event.swiss_rounds
