"""Telling repeated matches from new ones, against counting them by hand."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ladder.transfer.repeats import partners
from tests.support.record import two_sided

TEAM = st.lists(st.sampled_from([-1, 1, 2**40]), min_size=1, max_size=3)
MATCH = st.tuples(st.integers(0, 1), st.tuples(TEAM, TEAM), st.sampled_from([0, 0.5, 1]))


def from_the_other_side(match):
    time, (first, second), result = match
    return time, (second[::-1], first[::-1]), 1 - result


def essence(match):
    time, (first, second), result = match
    return time, frozenset([(tuple(sorted(first)), result), (tuple(sorted(second)), 1 - result)])


@settings(max_examples=200, derandomize=True)
@given(st.lists(MATCH, max_size=30), st.lists(MATCH, max_size=30))
def test_each_held_match_cancels_one_equal_to_it(wanted, held):
    held = held + [from_the_other_side(match) for match in wanted[::3]]
    unused, expected = Counter(map(essence, held)), []
    for match in wanted:
        expected.append(unused[essence(match)] <= 0)
        unused[essence(match)] -= 1
    found = partners(two_sided(wanted), two_sided(held)).tolist()
    assert [position < 0 for position in found] == expected
    pairs = {at: match for at, match in zip(found, wanted, strict=True) if at >= 0}
    assert len(pairs) == expected.count(False)
    assert all(essence(held[at]) == essence(match) for at, match in pairs.items())
