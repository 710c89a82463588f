"""Filling a deferred reply is an edit, so a slow answer has to ping by other means."""

import pytest

from tests.support.world import labels


@pytest.fixture(params=[False, True], ids=["quick", "slow"])
def pinged_by(request, world, discord_rules, monkeypatch):
    """Who is really notified by an action, once for each notification."""

    async def pinged_by(action):
        discord_rules.notified.clear()
        if request.param:
            monkeypatch.setattr("cogs.common.call.PATIENCE", 0)
            async with world.at_once():
                assert (await action).deferred
        else:
            await action
        await world.tick()
        return sorted(map(int, discord_rules.notified))

    return pinged_by


async def test_a_challenge(world, pinged_by):
    action = world.ann.slash(world.channel, "challenge", opponent=world.ben)
    assert await pinged_by(action) == [world.ben.id]


async def test_a_report(world, pinged_by):
    action = world.ann.slash(world.channel, "report", opponent=world.ben, result="win")
    assert await pinged_by(action) == [world.ben.id]


async def test_a_report_that_is_asked_about(world, pinged_by):
    await world.play(world.ann, world.ben)
    question = await world.run(world.ann, "report", opponent=world.ben, result="win")
    action = world.ann.click(question.response, label="Another game")
    assert await pinged_by(action) == [world.ben.id]


@pytest.mark.parametrize(("command", "options"), [("challenge", {}), ("report", {"result": "win"})])
async def test_the_team_picker(world, pinged_by, command, options):
    await world.run(world.boss, "ladder create", name="Doubles", team_size=2)
    form = await world.run(world.ann, command, opponent=world.cat, **options)
    action = world.ann.submit_modal(form, {"0": [world.ben], "1": [world.cat, world.dan]})
    assert await pinged_by(action) == [world.ben.id, world.cat.id, world.dan.id]


async def test_a_slow_question_stays_private_and_its_answer_pings(
    world, discord_rules, monkeypatch
):
    await world.play(world.ann, world.ben)
    discord_rules.notified.clear()
    monkeypatch.setattr("cogs.common.call.PATIENCE", 0)
    async with world.at_once():
        reply = await world.ann.slash(world.channel, "report", opponent=world.ben, result="win")
    (question,) = reply.followups
    assert question.ephemeral and discord_rules.notified == []
    await world.click(world.ann, question, "Another game")
    assert discord_rules.notified == [str(world.ben.id)]


async def test_a_team_command_too_slow_for_its_picker_offers_it(world, discord_rules, monkeypatch):
    await world.run(world.boss, "ladder create", name="Doubles", team_size=2)
    with monkeypatch.context() as patch:
        patch.setattr("cogs.common.call.PATIENCE", 0)
        async with world.at_once():
            reply = await world.ann.slash(world.channel, "challenge", opponent=world.cat)
    (offer,) = reply.followups
    assert offer.ephemeral and labels(offer) == ["Open the form"]
    form = await world.click(world.ann, offer, "Open the form")
    await world.ann.submit_modal(form, {"0": [world.ben], "1": [world.cat, world.dan]})
    assert len(discord_rules.notified) == 3


async def test_a_ping_that_fails_is_sent_again(world, discord_rules, monkeypatch):
    monkeypatch.setattr("cogs.common.call.PATIENCE", 0)
    world.env.inject_error("POST", "/webhooks/*", status=500)
    async with world.at_once():
        await world.ann.slash(world.channel, "challenge", opponent=world.ben)
    await world.tick()
    assert discord_rules.notified == [str(world.ben.id)]
