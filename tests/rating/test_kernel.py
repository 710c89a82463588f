"""The rating maths, against published figures and the scalar version."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rating.arrays import Matches
from bot.rating.field import Field
from bot.rating.glicko import Parameters, Ratings, idle
from bot.rating.history import ENTRY, Season, Timeline, merged
from bot.rating.table import table_at
from tests.support import paper
from tests.support.record import two_sided

NOBODY = np.empty(0, ENTRY)


def close(player, games, parameters=Parameters()):  # noqa: B008
    """One player's week through the kernel; `games` is as for `paper.update`."""
    seats, sides, own = [], [], []
    for index, (mates, opponents, _score) in enumerate(games):
        own.append(len(seats))
        seats += [player, *mates, *opponents]
        sides += [2 * index] * (len(mates) + 1) + [2 * index + 1] * len(opponents)
    rating, rd, _ = np.array(seats, float).T
    results, zeros = np.array([score for *_, score in games]), np.zeros(len(games), int)
    matches = Matches.two_sided(zeros, results, np.arange(len(seats)), np.array(sides))
    before = Ratings(*np.array([player], float).T)
    after = Field(matches, rating, rd).close(before, zeros, parameters, np.array(own))
    return [float(x[0]) for x in after]


def against(*games):
    return [([], [(rating, rd, 0.06)], score) for rating, rd, score in games]


def as_arrays(matches):
    return two_sided([(week, sides, result) for week, *sides, result in matches])


GLICKMANS_GAMES = [(1400, 30, 1), (1550, 100, 0), (1700, 300, 0)]


@pytest.mark.parametrize(
    ("player", "games", "unguarded", "ours", "rd", "within"),
    [
        ((1500, 200), GLICKMANS_GAMES, 1464.05, 1464.05, 151.52, 0.005),
        ((1500, 350), [(1500, 60, 1)], 1675, 1675, 248.83, 0.5),
        ((1500, 350), [(1500, 60, 0)], 1325, 1325, 248.83, 0.5),
        ((1500, 60), [(1500, 60, 1)], 1510, 1510, 60.02, 0.5),
        ((1500, 60), [(1500, 60, 0)], 1490, 1490, 60.02, 0.5),
        ((1500, 60), [(1500, 60, 0.5)], 1500, 1500, 60.02, 1e-6),
        ((1500, 60), [(1700, 60, 1)], 1516, 1516, 60.24, 0.5),
        ((1500, 60), [(1300, 60, 0)], 1484, 1484, 60.24, 0.5),
        ((1500, 60), [(1500, 350, 1)], 1507, 1507, 60.48, 0.5),
        ((1500, 350), [(2000, 60, 1)] * 3 + [(2000, 60, 0)] * 2, 2427.5, 1982.0, 245.53, 0.05),
        ((1500, 350), [(2000, 60, 1), (2000, 60, 0)] * 10, 2699.2, 1983.7, 154.51, 0.05),
        ((1500, 350), [(1800, 60, 1)], 1887.2, 1831.6, 284.64, 0.05),
        ((1500, 350), [(1800, 60, 1), (1200, 60, 1)], 1842.1, 1841.1, 245.96, 0.05),
    ],
)  # fmt: skip
def test_reference_weeks(player, games, unguarded, ours, rd, within):
    player, games = (*player, 0.06), against(*games)
    assert paper.update(player, games, guard=False)[0] == pytest.approx(unguarded, abs=within)
    rating, new_rd, _ = close(player, games)
    assert rating == pytest.approx(ours, abs=within)
    assert new_rd == pytest.approx(rd, abs=0.005)


def test_volatility_in_glickmans_example():
    games = against((1400, 30, 1), (1550, 100, 0), (1700, 300, 0))
    assert close((1500, 200, 0.06), games)[2] == pytest.approx(0.05999, abs=1e-5)


@pytest.mark.parametrize(
    ("rd", "widened"),
    [(60, [60.9, 66.0, 82.8, 115.7, 208.0]), (110, [110.5, 113.4, 123.9, 147.9, 227.5])],
)
def test_idle_periods(rd, widened):
    periods = np.array([1, 7, 30, 90, 365])
    after = idle(np.full(5, rd), np.full(5, 0.06), periods, Parameters())
    assert after == pytest.approx(widened, abs=0.05)


def test_one_game_a_week_is_provisional_for_thirteen_weeks():
    player, weeks = paper.NEWCOMER, 0
    while player[1] > 110:
        player = close(player, against((player[0], player[1], 0.5)))
        weeks += 1
    assert weeks == 13


def test_rd_stays_between_its_bounds():
    player = (1500, 31, 0.06)
    assert close(player, against((1500, 30, 0.5)) * 500)[1] == 30
    assert close(paper.NEWCOMER, against((4000, 30, 0)))[1] == 350
    assert idle(np.array([60.0]), np.array([0.06]), 5000, Parameters()) == [350]


def test_volatility_is_capped_unless_it_starts_higher():
    upsets = against((2200, 40, 1)) * 60
    assert close((1500, 50, 0.06), upsets)[2] == pytest.approx(0.1)
    assert close((1500, 50, 0.2), upsets, Parameters(volatility=0.2))[2] == pytest.approx(0.2)


def test_a_year_of_whitewashes_in_turn_stays_bounded():
    weeks = np.repeat(np.arange(52), 200)
    matches = Matches.singles(weeks, weeks * 0 + 1, weeks * 0 + 2, (weeks % 2).astype(float))
    entries = Timeline(Parameters()).replay(NOBODY, matches, weeks)
    assert np.abs(entries["rating"] - 1500).max() < 4000
    assert ((entries["rd"] >= 30) & (entries["rd"] <= 350)).all()
    assert entries["volatility"].max() <= 0.1 + 1e-12


def players(low, high, volatility):
    return st.tuples(st.floats(low, high), st.floats(30, 350), st.floats(*volatility))


def weeks(player, most):
    team = st.integers(1, 3).flatmap(
        lambda k: st.tuples(
            st.lists(player, min_size=k - 1, max_size=k - 1),
            st.lists(player, min_size=k, max_size=k),
            st.sampled_from([0, 0.5, 1]),
        )
    )
    return st.lists(team, min_size=1, max_size=most)


ORDINARY = players(700, 2300, (0.02, 0.1))
EXTREME = players(-20_000, 20_000, (0.001, 0.1))


@given(ORDINARY, weeks(ORDINARY, 25), st.floats(0.2, 1.2))
def test_kernel_matches_the_paper(player, games, tau):
    ours = close(player, games, Parameters(tau=tau))
    assert ours == pytest.approx(paper.update(player, games, tau=tau), rel=1e-6)


@pytest.mark.filterwarnings("error")
@given(EXTREME, weeks(EXTREME, 3), st.integers(1, 300), st.floats(0.2, 1.2))
def test_extremes_stay_finite(player, games, repeats, tau):
    rating, rd, volatility = close(player, games * repeats, Parameters(tau=tau))
    assert abs(rating - player[0]) < 3 * 45_000  # One of three may have to close the whole gap.
    assert 30 <= rd <= 350
    assert 0 < volatility <= 0.1 + 1e-12


MATCH = st.tuples(
    st.integers(0, 12),
    st.permutations(range(1, 7)),
    st.integers(1, 2),
    st.sampled_from([0, 0.5, 1]),
).map(lambda m: (m[0], m[1][: m[2]], m[1][m[2] : 2 * m[2]], m[3]))


@given(
    st.lists(MATCH, min_size=1, max_size=40).map(sorted),
    st.dictionaries(st.integers(1, 14), st.booleans(), max_size=3),
)
def test_replay_matches_the_paper(matches, seasons):
    timeline = Timeline(Parameters(), tuple(Season(*item) for item in sorted(seasons.items())))
    arrays = as_arrays(matches)
    entries = merged(timeline.replay(NOBODY, arrays, arrays.played_at))
    table = table_at(timeline, entries, 14, closed=False, inactive_after=8)
    ours = dict(zip(table.player.tolist(), zip(*table.values, strict=True), strict=True))
    expected = paper.replay(matches, 14, seasons=seasons)
    assert ours == {name: pytest.approx(values, rel=1e-6) for name, values in expected.items()}
