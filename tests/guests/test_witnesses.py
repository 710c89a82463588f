"""A result with a guest takes a second member's word."""

import pytest

from tests.support.components import press, submit
from tests.support.guests import play_guest, report_guest
from tests.support.record import recorded, team_game
from tests.support.world import DAY, labels, refusal, text


@pytest.mark.parametrize("result", ["win", "loss"])
async def test_a_lone_member_needs_a_witness(world, result):
    card = await report_guest(world, world.ann, "Zed", result)
    assert "It needs a witness" in text(card)
    assert not card.content
    assert "Ask a member" in refusal(await world.click(world.ann, card, "Confirm"))
    await world.run(world.mod, "mod ban", player=world.cat, reason="x")
    assert "banned" in refusal(await world.click(world.cat, card, "Confirm"))
    assert "Only the players" in refusal(await world.click(world.dan, card, "Dispute"))
    assert await recorded(world) == []

    await world.click(world.dan, card, "Confirm")
    assert len(await recorded(world)) == 1
    assert "Witnessed by Dan." in text(card)
    assert "Witnessed #1" in text(await world.run(world.mod, "mod log"))


async def test_a_challenge_is_on_at_once_and_never_counts_on_silence(world):
    card = await world.run(world.ann, "challenge", guest="Zed")
    assert "Match on" in text(card)
    await world.click(world.ann, card, "I lost")
    await world.wait(DAY)
    assert "No witness confirmed it in time" in text(card)
    assert await recorded(world) == []
    assert "Nothing is waiting" in text(await world.run(world.mod, "mod disputes"))


async def test_a_witness_confirms_an_evening_at_once_and_rematch_works(world):
    await report_guest(world, world.ann, "Zed")
    asked = await world.run(world.ann, "report", guest="zed", result="win")
    assert "waits for a witness" in text(await world.click(world.ann, asked, "Same game"))
    card = await report_guest(world, world.ann, "Zed", "loss")
    await world.click(world.dan, card, "Confirm all 2")
    assert await recorded(world) == ["Ann beat Zed", "Zed beat Ann"]
    again = await world.click(world.ann, card, "Rematch")
    assert "Match on" in text(again)
    await world.click(world.ann, again, "Cancel")
    assert "Cancelled by Ann" in text(again)


async def test_a_fix_needs_a_witness_too(world):
    card = await play_guest(world, world.ann, "Zed", "loss")
    await world.click(world.ann, await world.click(world.ann, card, "Fix"), "I won")
    await world.tick()
    assert await recorded(world) == ["Zed beat Ann"]
    await world.click(world.ben, card, "Confirm")
    assert await recorded(world) == ["Ann beat Zed"]
    assert "Witnessed by Ben." in text(card)


async def test_an_erased_witness_leaves_the_card(world):
    card = await play_guest(world, world.ann, "Zed")
    await press(world, world.dan, world.channel, "erase-me")
    await world.tick()
    assert "Witnessed by Former player" in text(card)


async def test_nobody_witnesses_for_a_member_who_can_answer(doubles):
    w = doubles
    form = await w.run(w.ann, "report", opponent=w.ben, result="win")
    card = await w.ann.submit_modal(form, {"guests0": "Zed", "1": [w.ben], "guests1": "Yan"})
    assert card.response.content == f"<@{w.ben.id}> is this result right?"
    assert "Only the players" in refusal(await w.click(w.dan, card, "Confirm"))
    await w.click(w.ben, card, "Dispute")
    assert "Only the players" in refusal(await w.click(w.dan, card, "Concede"))
    await w.click(w.ben, card, "Concede")
    assert await recorded(w) == ["Ann & Zed beat Ben & Yan"]


async def sub(world, member, card, leaver, guest):
    form = await world.click(member, card, "Guest sub")
    options = form.modal["components"][0]["component"]["options"]
    [out] = [option["value"] for option in options if option["label"] == leaver]
    return await member.submit_modal(form, {"out": [out], "guest": guest})


async def test_only_the_other_side_lets_a_guest_step_in(world):
    card, (w0, _w1), (l0, l1) = await team_game(world, 2)
    assert "Guest sub" not in labels(card)
    await world.click(l0, card, "Sub me out")
    for member in l0, l1:
        assert "other side" in refusal(await sub(world, member, card, "L0", "Zed"))
    await sub(world, w0, card, "L0", "Zed")
    assert "Zed is a new guest" in text(card)

    await sub(world, l1, card, "Zed", "")
    await world.click(world.dan, card, "Step in for Zed")
    await world.click(l1, card, "We lost")
    assert await recorded(world) == ["W0 & W1 beat Dan & L1"]


async def test_nobody_hands_their_own_place_to_a_guest(doubles):
    w = doubles
    form = await w.run(w.ann, "challenge", guest="Zed")
    card = await w.ann.submit_modal(form, {"0": [w.ben], "guests1": "Zed, Yan"})
    await w.click(w.ben, card, "Accept")
    await w.click(w.ann, card, "Sub me out")
    assert "another member" in refusal(await sub(w, w.ann, card, "Ann", "Xi"))
    await sub(w, w.ben, card, "Ann", "Xi")
    assert "Ann" not in text(card)


async def test_a_moderator_swaps_a_guest_in_but_leaves_a_member(world):
    card = await world.run(world.ann, "challenge", opponent=world.ben)
    fields = {"out": ("2",), "guest": "Zed"}
    await submit(world, world.mod, world.channel, "swapped:1", fields)
    await world.tick()
    assert "Match on" in text(card) and "Zed" in text(card)
    fields = {"out": ("1",), "guest": "Yan"}
    assert "only guests" in refusal(
        await submit(world, world.mod, world.channel, "swapped:1", fields)
    )


async def test_beating_invented_guests_with_a_friends_help_raises_an_alert(world):
    await world.play(world.ben, world.cat)
    for number in range(8):
        await play_guest(world, world.ann, f"Guest {number}")
    await world.tick()
    assert "Review and void" in labels(await world.run(world.mod, "mod disputes"))
