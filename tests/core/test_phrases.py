import pytest

from bot.records.matches import Outcome
from bot.records.phrases import in_words, ordinal
from bot.words import render


@pytest.mark.parametrize(
    ("outcome", "words"),
    [
        (Outcome((2, 1), "1–3"), "B beat A 3–1"),
        (Outcome((1, 1)), "A drew with B"),
        (Outcome.by_points((-3, 1200.5)), "B (1,200.5) beat A (-3)"),
        (Outcome((3, 1, 1, 4)), "1st B, 1st C, 3rd A, 4th D"),
        (Outcome.by_points((8, None, 5), low_wins=True), "1st C (5), 2nd A (8), 3rd B"),
        (Outcome((2, 2, 1, 2)), "C beat A, B, D"),
        (Outcome((2, 2, 1, 2, 2, 2)), "C beat A, B and 3 more"),
        (Outcome((1, 1, 1)), "A, B, C all tied"),
        (Outcome(tuple(range(1, 65))), "1st A, 2nd B, 3rd C and 61 more"),
    ],
)
def test_any_result_takes_a_few_words(outcome, words):
    sides = [chr(ord("A") + side) for side in range(len(outcome.places))]
    assert render(in_words(sides, outcome)) == words


def test_ordinals():
    told = [render(ordinal(place)) for place in (1, 2, 3, 4, 11, 12, 13, 21, 22, 23, 24, 61)]
    assert " ".join(told) == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 23rd 24th 61st"
