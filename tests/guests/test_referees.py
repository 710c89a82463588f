"""Referees record and confirm other people's results, and can do nothing else."""

from tests.support.components import press
from tests.support.guests import report_guest
from tests.support.record import recorded
from tests.support.world import refusal, text


async def test_a_referee_records_outright_and_is_named(world, ref):
    card = await world.run(ref, "record", winner=world.ann, guest_loser="Zed", score="3-1")
    assert await recorded(world) == ["Ann beat Zed 3–1"]
    assert "Refereed by Ref." in text(card)
    assert "Refereed #1" in text(await world.run(world.mod, "mod log"))


async def test_nobody_else_does_and_not_on_another_ladder(world, ref):
    match = {"winner": world.ann, "loser": world.ben}
    assert "Only a referee" in refusal(await world.run(world.cat, "record", **match))
    await world.run(world.boss, "ladder create", name="Go")
    assert "no referees" in refusal(await world.run(ref, "record", **match, ladder="Go"))
    everyone = world.guild.default_role
    assert "smaller role" in refusal(
        await world.run(world.boss, "ladder settings", referee_role=everyone)
    )
    assert "Referees: <@&" in text(await world.run(world.boss, "ladder settings"))

    await world.report(world.ann, world.ben)
    asked = await world.run(ref, "record", **match)
    await world.run(world.boss, "ladder settings", unset="referee_role")
    assert "no referees" in refusal(await world.click(ref, asked, "Same game"))
    assert await recorded(world) == []


async def test_in_their_own_match_a_referee_is_a_player(world, ref):
    assert "your own" in refusal(await world.run(ref, "record", winner=ref, guest_loser="Zed"))
    card = await report_guest(world, ref, "Zed")
    assert "Ask a member" in refusal(await world.click(ref, card, "Confirm"))
    assert await recorded(world) == []


async def test_a_referee_confirms_a_waiting_result(world, ref):
    card = await world.report(world.ann, world.ben)
    await world.click(ref, card, "Confirm")
    assert "Refereed by Ref." in text(card)

    await world.click(world.ben, await world.click(world.ben, card, "Fix"), "I won")
    await world.tick()
    assert "Only its players" in refusal(await world.click(ref, card, "Confirm"))
    assert await recorded(world) == ["Ann beat Ben"]


async def test_a_referee_settles_no_dispute(world, ref):
    card = await world.report(world.ann, world.ben)
    await world.click(world.ben, card, "Dispute")
    assert "disputed" in refusal(await world.click(ref, card, "Concede"))
    asked = await world.run(ref, "record", winner=world.ann, loser=world.ben)
    assert "disputed" in refusal(await world.click(ref, asked, "Same game"))
    assert "Manage Messages" in refusal(await press(world, ref, world.channel, "settle:1:1"))
    assert await recorded(world) == []


async def test_a_referee_changes_nothing_on_record(world, ref):
    await world.play(world.ann, world.ben)
    match = {"winner": world.ann, "loser": world.ben}
    asked = await world.run(ref, "record", **match, score="3-0")
    assert "has counted" in refusal(await world.click(ref, asked, "Same game"))
    asked = await world.run(ref, "record", **match)
    assert "on record once" in text(await world.click(ref, asked, "Same game"))
    assert await recorded(world) == ["Ann beat Ben"]


async def test_a_banned_referee_has_no_word(world, ref):
    await world.run(world.mod, "mod ban", player=ref, reason="x")
    assert "banned" in refusal(await world.run(ref, "record", winner=world.ann, loser=world.ben))
    card = await world.report(world.ann, world.ben)
    assert "banned" in refusal(await world.click(ref, card, "Confirm"))
