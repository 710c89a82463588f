"""Faults of the match flow, each in its shortest form."""

from tests.support.world import DAY, controls, text


async def fix(world, member, card, label):
    await world.click(member, await world.click(member, card, "Fix"), label)


async def test_withdrawing_a_fix_brings_back_the_one_that_it_replaced(world):
    card = await world.play(world.ann, world.ben)
    await fix(world, world.ben, card, "I won")
    await fix(world, world.ann, card, "Not played")
    await fix(world, world.ann, card, "Withdraw my fix")
    assert "Ben asks for a fix: Ben beat Ann" in text(card)

    await fix(world, world.ben, card, "Withdraw my fix")
    assert "asks for a fix" not in text(card)


async def test_withdrawing_a_fix_brings_back_the_objection_that_it_replaced(world):
    await world.run(world.boss, "ladder create", name="Triples", team_size=3)
    ann, ben, cat, dan = world.ann, world.ben, world.cat, world.dan
    eve, fay = world.member("Eve"), world.member("Fay")
    form = await world.run(ann, "challenge", opponent=dan)
    card = await ann.submit_modal(form, {"0": [ben, cat], "1": [dan, eve, fay]})
    for member in ben, cat, dan, eve, fay:
        await world.click(member, card, "Accept")
    await world.click(ann, card, "We won")
    await world.click(fay, card, "Dispute")
    for member in ben, cat, dan:
        await world.click(member, card, "Confirm")

    await fix(world, ann, card, "Not played")
    await fix(world, ann, card, "Withdraw my fix")
    assert "It counts, but is disputed by Fay" in text(card)
    assert "1 of 1 waiting" in text(await world.run(world.mod, "mod disputes"))


async def test_a_report_outlives_a_correction_that_came_round_to_it_and_was_withdrawn(world):
    card = await world.report(world.ann, world.ben)
    for label in "I won", "I lost", "Withdraw":
        await world.click(world.ben, card, label)
    assert "Ann beat Ben\n\nReported by Ann" in text(card)


async def test_a_fix_agreed_after_the_day_is_over_offers_no_further_fix(world):
    card = await world.play(world.ann, world.ben)
    await fix(world, world.ben, card, "I won")
    await world.wait(2 * DAY)
    await world.click(world.ann, card, "Confirm")
    assert "Ben beat Ann" in text(card)
    assert [button["label"] for button in controls(card) if button.get("disabled")] == ["Fix"]
