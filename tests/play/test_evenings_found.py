"""Faults of the match flow, each in its shortest form."""

from tests.support.record import recorded, team_game
from tests.support.world import DAY, controls, refusal, text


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


async def test_a_tap_never_agrees_to_a_score_given_in_the_same_moment(world):
    card = await world.accepted(world.ann, world.ben)
    form = await world.click(world.ann, card, "Score")
    async with world.at_once():
        await world.ann.submit_modal(form, {"score": "21-0"})
        tap = await world.ben.click(card.response, label="I lost")
    assert "just been given" in refusal(tap) and await recorded(world) == []
    await world.click(world.ben, card, "I lost")
    assert await recorded(world) == ["Ann beat Ben 21–0"]


async def test_a_correction_that_is_withdrawn_no_longer_holds_the_report_up(world):
    card = await world.accepted(world.ann, world.ben)
    for member, label in (world.ann, "I won"), (world.ben, "Draw"), (world.ben, "Withdraw"):
        await world.click(member, card, label)
    await world.wait(DAY)
    assert await recorded(world) == ["Ann beat Ben"]


async def test_a_report_stands_on_the_word_of_those_who_confirmed_it(world):
    card, winners, losers = await team_game(world, 5)
    await world.click(losers[0], card, "We lost")
    for member in winners[1:]:
        await world.click(member, card, "Confirm")
    await world.click(losers[0], card, "Withdraw")
    await world.wait(DAY)
    assert (await recorded(world))[0].startswith("W0")


async def test_whoever_asked_for_a_rematch_cannot_let_their_loss_lapse(world):
    card = await world.click(world.ben, await world.play(world.ann, world.ben), "Rematch")
    await world.click(world.ann, card, "I won")
    await world.wait(DAY)
    assert await recorded(world) == ["Ann beat Ben"] * 2


async def test_changing_the_score_again_and_again_ends_with_the_moderators(world):
    card = await world.accepted(world.ann, world.ben)
    await world.click(world.ann, card, "I won")
    for points in range(3):
        await world.wait(DAY - 60)
        form = await world.click(world.ben, card, "Score")
        await world.ben.submit_modal(form, {"score": f"{points}-21"})
    await world.wait(60)
    assert "1 of 1 waiting" in text(await world.run(world.mod, "mod disputes"))


async def test_the_next_game_can_start_before_the_last_is_confirmed(world):
    first = await world.report(world.ann, world.ben)
    second = await world.click(world.ann, first, "Rematch")
    await world.click(world.ben, second, "I lost")
    await world.click(world.ben, first, "Confirm")
    assert await recorded(world) == ["Ann beat Ben"] * 2


async def test_a_moderators_stale_button_does_nothing_to_a_game_that_has_moved_on(world):
    card = await world.accepted(world.ann, world.ben)
    await world.click(world.ann, card, "I won")
    await world.click(world.ben, card, "Dispute")
    case = await world.run(world.mod, "mod disputes")
    await world.click(world.ann, card, "Withdraw")
    assert "changed since" in refusal(await world.click(world.mod, case, "Dismiss"))
