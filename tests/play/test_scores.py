"""Scores as people type them."""

import pytest

from bot.scores import parse_score, same_score, seen_from
from tests.support.record import recorded
from tests.support.world import refusal, text


@pytest.mark.parametrize(
    ("result", "typed", "told"),
    [
        ("win", "3:1", "Ann beat Ben 3–1"),
        ("loss", "1x3", "Ben beat Ann 3–1"),
        ("loss", "6-7(5-7) 4-6", "Ben beat Ann 7–6(7–5), 6–4"),
        ("win", "6-7(7-5), 6-4 [10-8]", "Ann beat Ben 6–7(5–7), 6–4, [10–8]"),
        ("loss", "[8-10]", "Ben beat Ann [10–8]"),
        ("win", "3-6 1-0 ret.", "Ann beat Ben 3–6, 1–0 ret."),
        ("loss", "ret.", "Ben beat Ann ret."),
        ("win", "6/4 6/2", "Ann beat Ben 6–4, 6–2"),
        ("win", "11/2", "Ann beat Ben 11–2"),
        ("win", "6-4/6-2", "Ann beat Ben 6–4, 6–2"),
        ("draw", "1/2-1/2", "Ann drew with Ben 0.5–0.5"),
        ("loss", "6/7(4) 4/6", "Ben beat Ann 7–6(4), 6–4"),
        ("loss", "1-2 (11-5, 9-11, 3-11)", "Ben beat Ann 2–1 (5–11, 11–9, 11–3)"),
        ("loss", "0-2 (11-5 11-3)", "Ben beat Ann 2–0 (11–5, 11–3)"),
        ("win", "2:1 n.V.", "Ann beat Ben 2–1 aet"),
        ("loss", "1-1 (3-4 pens)", "Ben beat Ann 1–1 (4–3 pens)"),
        ("win", "1-1 aet (4-3 pens)", "Ann beat Ben 1–1 aet (4–3 pens)"),
        ("draw", "2½-2½", "Ann drew with Ben 2.5–2.5"),
    ],
)
async def test_a_score_is_kept_and_told_from_the_winners_side(world, result, typed, told):
    assert told in text(await world.play(world.ann, world.ben, result, score=typed))
    assert await recorded(world) == [told]


async def test_the_form_takes_the_winner_from_the_score_unless_someone_retired(world):
    card = await world.accepted(world.ann, world.ben)
    form = await world.click(world.ben, card, "Score")
    assert "who won" in refusal(await world.ben.submit_modal(form, {"score": "6-3 ret."}))
    form = await world.click(world.ben, card, "Score")
    await world.ben.submit_modal(form, {"score": "6-3 ret.", "result": ["loss"]})
    assert await recorded(world) == ["Ann beat Ben 3–6 ret."]


@pytest.mark.parametrize(
    "typed", ["1/2", "1/2 1/2", "3/4/2025", "aet", "1-1 (3-3 pens)", "2-1 (3-4 pens)"]
)
def test_what_is_no_score(typed):
    assert parse_score(typed) is None


@pytest.mark.parametrize(
    ("stored", "bare"),
    [("7–6(4)", "7–6"), ("2–0 (11–5, 11–3)", "2–0"), ("1–1 aet (3–4 pens)", "1–1")],
)
def test_details_are_read_back_mirrored_and_optional(stored, bare):
    assert str(parse_score(stored)) == stored
    assert str(parse_score(stored).flipped()) == seen_from(1, stored)
    assert same_score(stored, bare)
    assert not same_score(stored, seen_from(1, stored))
