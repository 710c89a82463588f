"""Free-for-alls, against figures worked by hand and the scalar version."""

import tracemalloc
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rating import field
from bot.rating.arrays import Matches
from bot.rating.glicko import Parameters, games_to_settle
from bot.rating.history import ENTRY, Season, Timeline, games_in, merged, seed_entries
from bot.rating.simulation import generate_tables
from bot.rating.table import table_at
from bot.records.matches import places_by
from tests.support import paper

NOBODY = np.empty(0, ENTRY)


def alone(count):
    return [[player] for player in range(count)]


def after(sides, places, known=()):
    """The entries after one match, by player. `known` has (rating, RD) for each player."""
    earlier = seed_entries(np.arange(len(known)), 0, 0, Parameters())
    if known:
        earlier["rating"], earlier["rd"] = zip(*known, strict=True)
    matches = Matches.of([(0, sides, places)])
    return Timeline(Parameters()).replay(earlier, matches, matches.played_at)


@pytest.mark.parametrize(
    ("places", "ratings", "rds"),
    [
        ((1, 2, 3, 4), [1733.7, 1577.9, 1422.1, 1266.3], [259.7] * 4),
        ((1, 1, 3, 4), [1655.8, 1655.8, 1422.1, 1266.3], [259.7] * 4),
        ((1, 2, 2, 2), [1733.7, 1388.7, 1388.7, 1388.7], [259.7, 310.4, 310.4, 310.4]),
        ((1, 1, 1, 1), [1500] * 4, [259.7] * 4),
    ],
)
def test_a_table_of_newcomers(places, ratings, rds):
    entries = after(alone(4), places)
    assert entries["rating"] == pytest.approx(ratings, abs=0.05)
    assert entries["rd"] == pytest.approx(rds, abs=0.05)


def test_a_race_of_newcomers():
    entries = after(alone(12), range(1, 13))
    expected = [1785.0, 1727.6, 1677.1, 1272.4, 1215.0]
    assert entries["rating"][[0, 1, 2, -2, -1]] == pytest.approx(expected, abs=0.05)
    assert entries["rd"] == pytest.approx([238.6] * 12, abs=0.05)


@pytest.mark.parametrize(("size", "gain"), [(4, 17.9), (12, 24.8)])
def test_a_win_among_regulars(size, gain):
    entries = after(alone(size), range(1, size + 1), [(1500, 60)] * size)
    assert entries["rating"][0] == pytest.approx(1500 + gain, abs=0.05)


@pytest.mark.parametrize(
    ("places", "record"),
    [((2, 1, 3), "LWL"), ((1, 3, 1), "WLW"), ((1, 1, 1), "DDD"), ((2, 2, 1), "LLW")],
)
def test_a_match_is_one_result_in_the_record(places, record):
    entries = after(alone(3), places)
    counts = entries[["wins", "draws", "losses"]].tolist()
    assert counts == [{"W": (1, 0, 0), "D": (0, 1, 0), "L": (0, 0, 1)}[own] for own in record]


def test_a_table_of_four_settles_a_rating_as_fast_as_1_8_duels():
    assert (games_to_settle(350, 1), games_to_settle(350, 1, sides=4)) == (12, 7)


PLAYERS = 16


@st.composite
def placings(draw):
    """2 to 8 sides, with uneven teams, ties and non-finishers."""
    sizes = draw(st.lists(st.integers(1, draw(st.integers(1, 2))), min_size=2, max_size=8))
    seated = iter(draw(st.permutations(range(PLAYERS))))
    order = [draw(st.none() | st.integers(1, len(sizes))) for _ in sizes]
    return [[next(seated) for _ in range(size)] for size in sizes], places_by(order)


HISTORY = st.lists(st.tuples(st.integers(0, 5), placings()), min_size=1, max_size=8).map(
    lambda rows: sorted((week, *match) for week, match in rows)
)
VALUES = st.tuples(st.floats(700, 2300), st.floats(30, 350))
KNOWN = st.lists(VALUES, min_size=PLAYERS, max_size=PLAYERS)


def replayed(rows, seasons=()):
    timeline, matches = Timeline(Parameters(), seasons), Matches.of(rows)
    entries = merged(timeline.replay(NOBODY, matches, matches.played_at))
    table = table_at(timeline, entries, 6, closed=False, inactive_after=8)
    return dict(zip(table.player.tolist(), zip(*table.values, strict=True), strict=True))


def close_to(players):
    return {player: pytest.approx(values, rel=1e-6) for player, values in players.items()}


@given(HISTORY, st.dictionaries(st.integers(1, 6), st.booleans(), max_size=2), st.booleans())
def test_any_placings_match_the_scalar_version(rows, seasons, in_batches):
    with patch.object(field, "GAMES_AT_ONCE", 10 if in_batches else field.GAMES_AT_ONCE):
        ours = replayed(rows, tuple(Season(*season) for season in sorted(seasons.items())))
    assert ours == close_to(paper.replay_placings(rows, 6, seasons=seasons))


@given(HISTORY, st.randoms())
def test_the_order_of_entry_never_matters(rows, random):
    def shuffled(items):
        return random.sample(items, len(items))

    entered = []
    for week, sides, places in shuffled(rows):
        sides, places = zip(*shuffled([*zip(sides, places, strict=True)]), strict=True)
        entered.append((week, [shuffled(side) for side in sides], places))
    assert replayed(sorted(entered, key=lambda row: row[0])) == close_to(replayed(rows))


def rating_of(player, entries):
    return entries["rating"][entries["player"] == player].item()


@given(placings(), KNOWN, st.data())
def test_tied_equals_move_equally(match, known, data):
    sides, places = match
    twin = data.draw(st.integers(0, len(sides) - 1))
    copies = [*range(PLAYERS, PLAYERS + len(sides[twin]))]
    known = known + [known[player] for player in sides[twin]]
    entries = after([*sides, copies], places_by([*places, places[twin]]), known)
    for player, copy in zip(sides[twin], copies, strict=True):
        assert rating_of(copy, entries) == pytest.approx(rating_of(player, entries), abs=1e-6)


@given(placings(), KNOWN)
def test_a_better_place_never_gives_a_lower_rating(match, known):
    """The first side is tried ahead of, level with and behind each of the others."""
    sides, (_own, *others) = match
    tried = {places_by([half / 2, *others]) for half in range(1, 2 * len(sides) + 2)}
    best_first = sorted(tried, key=lambda places: (places[0], places.count(places[0])))
    ratings = [rating_of(sides[0][0], after(sides, places, known)) for places in best_first]
    assert np.diff(ratings).max() < 1e-6


@given(HISTORY, st.data())
def test_matches_keep_their_sides_and_places_when_rearranged(rows, data):
    chosen = data.draw(st.lists(st.integers(0, len(rows) - 1), min_size=1))
    taken = Matches.chained([*Matches.of(rows).take(np.array(chosen)).parts_by_pairs(9)])
    found = zip(taken.played_at, map(list, taken.teams()), taken.places(), strict=True)
    assert [*found] == [rows[index] for index in chosen]


def test_a_week_of_the_largest_races_needs_little_memory():
    """Its 1.2 million games would take over 100 MB if they were all held at once."""
    matches, _skills = generate_tables(500, 300, 64, 0, 1, seed=0)
    tracemalloc.start()
    entries = Timeline(Parameters()).replay(NOBODY, matches, matches.played_at)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert games_in(entries).sum() == 300 * 64
    assert peak < 15e6
