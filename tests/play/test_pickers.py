"""A form that is refused opens again as it was filled in."""

import pytest

from tests.support.components import press
from tests.support.world import HOUR, controls, labels, refusal, text

NO_GUESTS = {"guests0": None, "guests1": None}


@pytest.fixture
async def doubles(world):
    await world.run(world.boss, "ladder create", name="Doubles", team_size=2)
    return world


def entered(form):
    """What each field holds as the form opens."""
    held = {}
    for field in (label["component"] for label in form.modal["components"]):
        members = [int(member["id"]) for member in field.get("default_values", [])]
        options = [option["value"] for option in field.get("options", []) if option["default"]]
        held[field["custom_id"]] = field.get("value") or members or options or None
    return held


def layout(form):
    fields = [
        (label["label"], *map(label["component"].get, ["min_values", "max_values", "required"]))
        for label in form.modal["components"]
    ]
    return form.modal["title"], form.modal["custom_id"], fields


@pytest.mark.parametrize(
    ("command", "options", "texts", "title"),
    [
        ("challenge", {}, {}, "Challenge"),
        ("challenge", {"best_of": 3}, {}, "best of 3"),
        ("report", {"result": "win"}, {"score": "10-4"}, "Ann & Ben beat Cat & Dan 10–4"),
    ],
)
async def test_a_picker_keeps_its_choices(doubles, command, options, texts, title):
    w = doubles
    form = await w.run(w.ann, command, opponent=w.cat, **options)
    refused = await w.ann.submit_modal(form, {"0": [w.dan], "1": [w.cat, w.dan], **texts})
    assert refusal(refused)
    await w.restart()

    again = await w.click(w.ann, refused, "Try again")
    assert layout(again) == layout(form)
    assert entered(again) == {"0": [w.dan.id], "1": [w.cat.id, w.dan.id], **NO_GUESTS, **texts}
    await w.ann.submit_modal(again, {"0": [w.ben], "1": [w.cat, w.dan], **texts})
    assert len(w.posts(title)) == 1


async def test_a_second_refusal_keeps_the_newer_answers(doubles):
    w = doubles
    form = await w.run(w.mod, "mod record", winner=w.ann, loser=w.cat, score="3-1")
    teams = {"0": [w.ann, w.ben], "1": [w.cat, w.dan]}
    for score, guest in ("3-1", "Zed"), ("", "Yan"):
        refused = await w.mod.submit_modal(form, {**teams, "score": score, "guests1": guest})
        form = await w.click(w.mod, refused, "Try again")
        ids = {"0": [w.ann.id, w.ben.id], "1": [w.cat.id, w.dan.id]}
        assert entered(form) == {**ids, "score": score or None, "guests0": None, "guests1": guest}


async def test_the_score_form_keeps_what_was_typed(world):
    card = await world.accepted(world.ann, world.ben)
    form = await world.click(world.ann, card, "Score")
    refused = await world.ann.submit_modal(form, {"score": "1-3", "result": ["win"]})
    again = await world.click(world.ann, refused, "Try again")
    assert layout(again) == layout(form)
    assert entered(again) == {"score": "1-3", "result": ["win"]}
    assert not any(label["component"]["required"] for label in again.modal["components"])

    await world.ann.submit_modal(again, {"score": "3-1", "result": ["win"]})
    await world.tick()
    assert "Ann beat Ben 3–1" in text(card)


async def test_only_its_owner_reopens_it_and_only_for_an_hour(doubles):
    w = doubles
    form = await w.run(w.ann, "challenge", opponent=w.cat)
    [again] = controls(await w.ann.submit_modal(form, {"0": [w.cat], "1": [w.cat, w.dan]}))
    assert "expired" in refusal(await press(w, w.boss, w.channel, again["custom_id"]))
    assert (await press(w, w.ann, w.channel, again["custom_id"])).modal
    await w.wait(HOUR + 1)
    assert "expired" in refusal(await press(w, w.ann, w.channel, again["custom_id"]))


async def test_a_refused_command_has_no_form_to_reopen(world):
    await world.click(world.ann, await world.accepted(world.ann, world.ben), "Score")
    assert labels(await world.run(world.ann, "challenge", opponent=world.ann)) == []
