"""Giving guests' records to members: an organiser's links, and members' claims."""

import json

import pytest

from bot.ladder.replay import ratings
from tests.support.world import WEEK, controls, refusal, text


async def bring(world, *pairs):
    rows = "".join(f"2025-12-30,{winner},{loser}\n" for winner, loser in pairs)
    file = "f.csv", f"date,winner,loser\n{rows}".encode()
    card = await world.run(world.boss, "ladder import", file=file)
    await world.click(world.boss, card, "Import")
    return card


async def pick(world, screen, prompt, label):
    [menu] = [item for item in controls(screen) if item.get("placeholder") == prompt]
    values = [option["value"] for option in menu["options"] if option["label"] == label]
    message = getattr(screen, "response", screen)
    return await world.boss.select(message, values, custom_id=menu["custom_id"])


@pytest.fixture
async def staff(world):
    channel = world.guild.create_text_channel("staff")
    await bring(world, ("Zed", "Yan"), ("Xia", "Wes"))
    await world.run(world.boss, "ladder settings", moderators_channel=channel)
    return channel


async def test_a_page_is_linked_with_one_replay_and_each_link_can_be_taken_back(world, monkeypatch):
    card = await bring(world, ("Ann Lee", "Bénny"), ("Zed", "Ann Lee"))
    screen = (await world.click(world.boss, card, "Link guests to members")).followups[0]
    assert "3 guests to link\nAnn Lee · 2 matches\n→ Ann (" in text(screen)
    assert (await world.board()).keys() == {"Ann Lee", "Bénny", "Zed"}

    replays, rerate = [], ratings.rerate
    monkeypatch.setattr(ratings, "rerate", lambda *args: replays.append(rerate(*args)))
    await world.click(world.boss, screen, "Accept 2 suggestions")
    assert len(replays) == 1
    assert (await world.board()).keys() == {"Ann", "Ben", "Zed"}
    assert "1 guest to link\nZed · 1 match\nNo suggestion" in text(screen)

    await world.agree(world.mod, "mod unmerge", merge="merge:2")
    assert (await world.board()).keys() == {"Ann", "Bénny", "Zed"}


async def test_guests_who_met_never_become_one_member(world):
    await bring(world, ("Ann L", "Ann Marie"))
    screen = await world.run(world.boss, "ladder link")
    await pick(world, screen, "Accept some", "Ann L → Ann")
    assert "Ann Marie · 1 match\nNo suggestion" in text(screen)
    form = await pick(world, screen, "Pick a member for…", "Ann Marie")
    assert "same match" in refusal(await world.boss.submit_modal(form, {"member": [world.ann]}))
    form = await pick(world, screen, "Pick a member for…", "Ann Marie")
    await world.boss.submit_modal(form, {"member": [world.cat]})
    assert text(screen).startswith("No guests to link")
    assert (await world.board()).keys() == {"Ann", "Cat"}


async def test_every_page_has_suggestions_unless_two_members_are_as_close(world):
    await bring(world, *((f"P{n:03}", "Zoe") for n in range(80)), ("Zara", "Zoe"))
    for name in "Zoe1", "Zoe2", "zara_":
        world.member(name)
    screen = await world.run(world.boss, "ladder link", page=10)
    await world.click(world.boss, screen, "Skip these")
    assert "Zara · 1 match\n→ zara_" in text(screen)
    assert "Zoe · 81 matches\nNo suggestion\nPage 11 of 11" in text(screen)


async def test_one_tap_approves_a_claim_and_settles_its_rival(world, staff):
    await world.click(world.ann, await world.run(world.ann, "profile", guest="Zed"), "This is me")
    await world.run(world.ben, "claim", guest="Zed")
    anns, bens = world.posts("claimed the record of Zed", staff)
    assert "1 other member claims it too" in text(anns)
    await world.click(world.mod, anns, "Approve")

    assert (await world.board()).keys() == {"Ann", "Yan", "Xia", "Wes"}
    assert world.posts("Approved", staff) == [anns]
    assert world.posts("Linked to someone else", staff) == [bens]
    assert not any(card.components for card in staff.history())
    assert "Zed · Approved" in text(await world.run(world.ann, "claim"))
    assert "Nothing is waiting" in text(await world.run(world.mod, "mod disputes"))


async def test_with_no_channel_a_moderator_is_reminded_and_a_refusal_holds(world):
    await bring(world, ("Zed", "Yan"))
    await world.run(world.ann, "claim", guest="Zed")
    assert not world.posts("claimed the record")
    [reminder] = (await world.run(world.mod, "leaderboard")).followups
    assert text(reminder) == "1 claim to a guest's record is waiting."
    await world.click(world.mod, await world.run(world.mod, "mod disputes"), "Refuse")
    assert "Refused Ann's claim to Zed" in text(await world.run(world.mod, "mod log"))
    assert "was refused" in refusal(await world.run(world.ann, "claim", guest="Zed"))


async def test_withdrawing_and_claiming_again_is_limited(world, staff):
    for _ in range(3):
        await world.run(world.ann, "claim", guest="Zed")
        mine = await world.run(world.ann, "claim", guest="Zed")
        await world.click(world.ann, mine, "Withdraw: Zed")
    assert "3 claims" in refusal(await world.run(world.ann, "claim", guest="Yan"))
    assert len(world.posts("Withdrawn", staff)) == len(world.posts("Claim", staff)) == 3
    await world.wait(WEEK)
    assert "Yan · Waiting" in text(await world.run(world.ann, "claim", guest="Yan"))


async def test_a_claim_is_in_its_members_data_and_is_erased_with_them(world, staff):
    await world.run(world.ann, "claim", guest="Zed")
    privacy = await world.run(world.ann, "privacy")
    copy = await world.ann.click(privacy.response, custom_id="my-data")
    [claim] = json.loads(await copy.response.attachments[0].read())["claims"]
    assert (claim["guest"], claim["state"]) == ("Zed", "waiting")
    asking = await world.ann.click(privacy.response, custom_id="erase")
    await world.ann.click(asking.response, custom_id="erase-me")
    assert [text(card)[:12] for card in staff.history()] == ["Claim closed"]
    assert "Nothing is waiting" in text(await world.run(world.mod, "mod disputes"))


async def test_undoing_an_import_closes_the_claims_to_its_guests(world, staff):
    await bring(world, ("Vic", "Zed"))
    await world.run(world.ann, "claim", guest="Vic")
    await world.agree(world.boss, "ladder undo-import", number="2")
    await world.tick()
    assert [text(card)[:12] for card in staff.history()] == ["Claim closed"]
    assert "4 guests" in text(await world.run(world.boss, "ladder link"))
