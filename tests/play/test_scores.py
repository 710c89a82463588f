"""Scores as people type them."""

import pytest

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
