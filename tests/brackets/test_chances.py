from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from bot.brackets import futures, table_chances
from bot.brackets.chances import of_winning
from bot.brackets.layout import lay_out
from bot.brackets.model import Format, Verdict
from tests.brackets.playing import FORMATS, drop, finish, ready, record, start, win
from tests.brackets.test_any_event import mishap


def odds(size):
    strength = np.linspace(1, -1, size)
    return 1 / (1 + np.exp(strength - strength[:, None]))


def outcomes(beats, *pairs):
    """Each way for these matches to go: its chance, the winners and the losers."""
    for results in product(*([pair, pair[::-1]] for pair in pairs)):
        chance = 1.0
        for winner, loser in results:
            chance *= beats[winner - 1][loser - 1]
        yield chance, *zip(*results, strict=True)


def test_eight_player_knockouts_match_a_bracket_written_out_by_hand():
    beats, single, double = odds(8).tolist(), Counter(), Counter()
    for p, w, out in outcomes(beats, (1, 8), (4, 5), (2, 7), (3, 6)):
        for q, (a, b, c, d), (x, y, _, _) in outcomes(beats, w[:2], w[2:], out[:2], out[2:]):
            for r, (top, e, f), (fallen, _, _) in outcomes(beats, (a, b), (c, y), (d, x)):
                single[top] += p * q * r
                for s, (g,), _ in outcomes(beats, (e, f)):
                    for t, (challenger,), _ in outcomes(beats, (g, fallen)):
                        twice = beats[challenger - 1][top - 1] ** 2
                        double[challenger] += p * q * r * s * t * twice
                        double[top] += p * q * r * s * t * (1 - twice)
    assert of_winning(start(Format.KNOCKOUT, 8), odds(8)) == pytest.approx(dict(single))
    assert of_winning(start(Format.DOUBLE_KNOCKOUT, 8), odds(8)) == pytest.approx(dict(double))


def by_playing_every_future(event, beats):
    if not (fixtures := ready(event)):
        champions = [p.entrant for p in lay_out(event).placings if p.place == 1]
        return np.isin(event.seeds, champions) / max(1, len(champions))
    chance = beats[fixtures[0].first - 1, fixtures[0].second - 1]
    return sum(
        share * by_playing_every_future(record(event, {fixtures[0]: verdict}), beats)
        for share, verdict in ((chance, Verdict.FIRST), (1 - chance, Verdict.SECOND))
    )


@pytest.mark.parametrize("size", [5, 8])
@pytest.mark.parametrize(
    ("format", "played"),
    [(FORMATS[0], 0.3), (FORMATS[1], 1.1), (FORMATS[2], 2.8), (FORMATS[3], 1.1)],
)
def test_a_messy_event_matches_playing_every_future(format, played, size):
    verdicts = [Verdict.FIRST, Verdict.SECOND] * 4 + [Verdict.DRAW] * format.allows_draws
    verdicts.append(Verdict.NEITHER)
    for seed in range(15):
        random, event = Random(seed), start(format, size, third_place=True)
        for _ in range(int(played * size * size / 8) + 1):
            if fixtures := ready(event):
                event = record(event, {random.choice(fixtures): random.choice(verdicts)})
        event = record(mishap(event, random, verdicts), {})
        if format is Format.SWISS:  # Only its last round is exact.
            event = replace(event, swiss_rounds=len(event.dealt))
        expected = by_playing_every_future(event, odds(size))
        if not format.allows_draws and not lay_out(event).pairings[-1].verdict:
            expected[[entrant - 1 for entrant in event.withdrawn]] = 0
        chances = [*of_winning(event, odds(size)).values()]
        assert chances == pytest.approx(expected / expected.sum() if expected.any() else [])


def test_an_eight_player_round_robin_is_close_to_an_independent_simulation():
    beats, random, titles = odds(8).tolist(), Random(0), Counter()
    for _ in range(10_000):
        beaten = [set() for _ in range(8)]
        for a, b in combinations(range(8), 2):
            winner, loser = (a, b) if random.random() < beats[a][b] else (b, a)
            beaten[winner].add(loser)
        top = {a for a in range(8) if len(beaten[a]) == max(map(len, beaten))}
        merit = {a: (len(beaten[a] & top), sum(len(beaten[b]) for b in beaten[a])) for a in top}
        first = [a for a in top if merit[a] == max(merit.values())]
        titles.update({a + 1: 1 / len(first) / 10_000 for a in first})
    assert of_winning(start(Format.ROUND_ROBIN, 8), odds(8)) == pytest.approx(titles, abs=0.015)


def test_a_swiss_is_close_to_dealing_every_future():
    event = start(Format.SWISS, 8)
    event = win(event, 1, 6, 3, 4)
    expected = by_playing_every_future(event, odds(8))
    assert [*of_winning(event, odds(8)).values()] == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(("format", "size"), [(FORMATS[1], 8), (FORMATS[2], 6), (FORMATS[3], 8)])
def test_sampling_agrees_with_enumeration(format, size, monkeypatch):
    exact = of_winning(start(format, size), odds(size))
    monkeypatch.setattr(futures, "MOST_MATCHES_ENUMERATED", 0)
    assert of_winning(start(format, size), odds(size)) == pytest.approx(exact, abs=0.01)


def test_a_long_round_robins_totals_agree_with_playing_it_out(monkeypatch):
    event = start(Format.ROUND_ROBIN, 33)
    by_totals = of_winning(event, odds(33))
    monkeypatch.setattr(table_chances, "MOST_MATCHES_PLAYED_OUT", 1000)
    assert by_totals == pytest.approx(of_winning(event, odds(33)), abs=0.025)


@pytest.mark.parametrize("size", [3, 21, 256])
@pytest.mark.parametrize("format", FORMATS)
def test_they_add_up_to_one_and_leave_out_the_withdrawn(format, size):
    event = drop(start(format, size), 2)
    chances = of_winning(event, odds(size))
    assert sum(chances.values()) == pytest.approx(1)
    assert chances[2] == 0
    assert chances[1] > chances[size]
    assert chances == of_winning(event, odds(size))


@pytest.mark.parametrize("format", FORMATS)
def test_the_end_is_certain(format):
    assert of_winning(finish(start(format, 4)), odds(4)) == {1: 1, 2: 0, 3: 0, 4: 0}
    assert of_winning(drop(start(format, 4), 1, 2, 3, 4), odds(4)) == {}
