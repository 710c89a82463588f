"""The forecaster against an independent, scalar one, and against the truth of simulated play."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from bot.rating.arrays import Matches
from bot.rating.checks import log_losses
from bot.rating.filters import newcomers
from bot.rating.forecast import Forecaster
from bot.rating.simulation import generate, generate_tables
from bot.records.matches import places_by
from tests.support.odds import WEEK, Oracle

PLAYERS = 14


def history(side_counts, team_sizes, length, scored):
    """With ties, non-finishers, wild scores, matches in the same second, and long breaks."""
    random, time = Random(length), 1_700_000_000
    skills = [random.gauss(0, 1) for _ in range(PLAYERS)]
    for _ in range(length):
        time += random.choices([0, 600, WEEK, 60 * WEEK], [30, 50, 19, 1])[0]
        count, size = random.choice(side_counts), random.choice(team_sizes)
        seats = random.sample(range(PLAYERS), count * size)
        sides = [seats[side::count] for side in range(count)]
        points = [
            round(2 * random.gauss(sum(skills[p] for p in side) / size, 1))
            * random.choices([1, 1000], [99, 1])[0]
            if random.random() < 0.85 or count == 2
            else None
            for side in sides
        ]
        places = places_by([None if own is None else -own for own in points])
        yield time, sides, places, points if random.random() < scored else [None] * count


def as_arrays(played):
    tally = np.array([own for match in played for own in match[3]], float)
    return replace(Matches.of([match[:3] for match in played]), tally=tally)


@pytest.mark.parametrize(
    ("side_counts", "team_sizes", "length", "scored"),
    [
        ([2], [1], 300, 0),
        ([2], [1, 2, 5], 120, 0.8),
        ([2, 3, 4, 8], [1], 60, 0),
        ([2, 3, 6], [1, 2], 70, 0.7),
    ],
    ids=["singles", "teams with scores", "free-for-alls", "teams at tables with points"],
)
def test_the_odds_are_those_of_the_description(side_counts, team_sizes, length, scored):
    played, oracle = list(history(side_counts, team_sizes, length, scored)), Oracle()
    pairs, winning = [], []
    for match in played:
        winning += oracle.winning(*match[:2])
        pairs += oracle.learn(*match)
    assert min(pairs) < 0.4 and max(pairs) > 0.6

    forecaster = Forecaster(newcomers(PLAYERS + 1))
    batches = [*([match] for match in played[:20]), played[20:]]
    given = [part for batch in batches for part in forecaster.follow(as_arrays(batch))]
    assert np.concatenate([part.pairs for part in given]) == pytest.approx(pairs, abs=1e-5)
    assert np.concatenate([part.sides for part in given]) == pytest.approx(winning, abs=1e-5)

    later = played[-1][0] + 3 * WEEK
    coming = [([0], [1]), ([2], [PLAYERS]), ([3, 4], [5, 6]), ([0], [1], [2], [3], [PLAYERS])]
    planned = Matches.of([(later, sides, [1] * len(sides)) for sides in coming])
    expected = [chance for sides in coming for chance in oracle.winning(later, sides)]
    assert forecaster.predict(planned).sides == pytest.approx(expected, abs=1e-5)


def test_the_first_score_may_come_late():
    played, oracle = list(history([2, 3], [1], 60, 1)), Oracle()
    played[:40] = [(*match[:3], [None] * len(match[3])) for match in played[:40]]
    expected = [chance for match in played for chance in oracle.learn(*match)]
    forecaster = Forecaster(newcomers(PLAYERS))
    given = [forecaster.learn(as_arrays(batch)) for batch in (played[:30], played[30:])]
    assert np.concatenate(given) == pytest.approx(expected, abs=1e-5)


def loss(matches):
    return log_losses(Forecaster(newcomers(100)).learn(matches), matches.result).mean()


def duels_with_margins(seed):
    """A margin is the true lead and some luck, in units of no meaning."""
    matches, skill = generate(100, 1500, 0, 50 * WEEK, seed=seed)
    random = np.random.default_rng(seed)
    tally = 37 * (skill[matches.player] + random.normal(0, 200, len(matches.player)))
    result = (tally[::2] > tally[1::2]).astype(float)
    return Matches.two_sided(matches.played_at, result, matches.player, matches.side), tally


def test_margins_that_measure_skill_improve_the_odds_whatever_their_unit():
    matches, tally = duels_with_margins(1)
    with_scores = loss(replace(matches, tally=tally))
    assert with_scores < loss(matches) - 0.008
    assert loss(replace(matches, tally=tally / 5000)) == pytest.approx(with_scores, abs=1e-5)


def test_a_mistyped_score_costs_little():
    matches, tally = duels_with_margins(2)
    mistyped = tally.copy()
    mistyped[100 + tally[100:102].argmax()] = 1e300
    assert loss(replace(matches, tally=mistyped)) < loss(replace(matches, tally=tally)) + 0.003


def test_scores_that_mean_nothing_are_ignored():
    matches, _tally = duels_with_margins(3)
    luck = np.random.default_rng(0).lognormal(0, 2, len(matches.place))
    assert loss(replace(matches, tally=luck * (matches.place == 1))) < loss(matches) + 0.002


@pytest.mark.parametrize("size", [4, 12])
@pytest.mark.parametrize("only_the_winner", [False, True])
def test_favourites_win_tables_as_often_as_they_are_said_to(size, only_the_winner):
    matches, _skill = generate_tables(40, 2000, size, 0, 50 * WEEK, seed=size)
    if only_the_winner:
        matches = replace(matches, place=matches.place.clip(1, 2))
    parts = Forecaster(newcomers(40)).follow(matches)
    chances = np.concatenate([part.sides for part in parts]).reshape(-1, size)
    assert chances.sum(axis=1) == pytest.approx(1)
    won = chances.argmax(axis=1) == matches.place.reshape(-1, size).argmin(axis=1)
    assert won.mean() > 1.7 / size
    assert chances.max(axis=1).mean() == pytest.approx(won.mean(), abs=0.03)


def test_a_field_of_64_that_never_changes_order_has_sound_odds():
    sides, places = [[player] for player in range(64)], range(1, 65)
    forecaster, race = Forecaster(newcomers(64)), Matches.of([(0, sides, places)])
    assert forecaster.predict(race).sides == pytest.approx([1 / 64] * 64)
    forecaster.learn(Matches.chained([race] * 30))
    chances = forecaster.predict(race).sides
    assert (forecaster.skills["variance"] > 0).all()
    assert (chances > 0).all() and chances.sum() == pytest.approx(1)
    assert (np.diff(chances) <= 0).all() and chances[0] > 0.1
