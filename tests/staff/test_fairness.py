"""Farming, however slow; and bans that refund the right people."""

import pytest

from tests.support.record import recorded
from tests.support.world import DAY, WEEK, labels, refusal, text


@pytest.fixture
async def club(world):
    """Ann, Ben, Cat and Dan all play each other."""
    world.staff = world.guild.create_text_channel("staff")
    await world.run(world.boss, "ladder settings", moderators_channel=world.staff)
    four = world.ann, world.ben, world.cat, world.dan
    for index, winner in enumerate(four * 2):
        for loser in four[index % 4 + 1 :]:
            await world.play(winner, loser)
    return world


async def farm(world, winner, losers):
    for loser in losers:
        await world.play(winner, loser)
        await world.wait(DAY)


@pytest.mark.parametrize("accounts", [1, 9])
async def test_slow_farming_is_reported_once_and_voided_together(club, accounts):
    eve, feeders = club.member("Eve"), [club.member(f"Alt{n}") for n in range(accounts)]
    await farm(club, eve, (feeders * 18)[:7])
    assert not club.staff.history()
    await farm(club, eve, (feeders * 18)[7:9])
    (alert,) = club.staff.history()
    assert "Most of Eve's gain" in text(alert) and "Alt0" in text(alert)
    preview = await club.click(club.mod, alert, "Review and void")
    assert f"Void {9 if accounts == 1 else 8} matches?" in text(preview)


async def test_a_strong_player_among_people_who_play_each_other_is_not_reported(club):
    await farm(club, club.member("Eve"), [club.ann, club.ben, club.cat, club.dan] * 4)
    assert not club.staff.history()


async def test_a_ladder_of_two_is_not_reported(world):
    await farm(world, world.ann, [world.ben] * 12)
    assert "Nothing is waiting" in text(await world.run(world.mod, "mod disputes"))


async def test_an_honest_pair_is_cleared_for_a_season_and_that_can_be_taken_back(club):
    coach, pupil = club.member("Coach"), club.member("Pupil")
    for _ in range(10):
        await club.play(coach, pupil)
    await club.click(club.mod, case := await club.run(club.mod, "mod disputes"), "It's honest play")
    await club.wait(WEEK)
    for _ in range(10):
        await club.play(coach, pupil)
    await club.tick()
    assert len(club.staff.history()) == 1
    assert "Nothing is waiting" in text(await club.run(club.mod, "mod disputes"))
    await club.click(club.mod, case, "Undo")
    assert "Review and void" in labels(await club.run(club.mod, "mod disputes"))
    assert "Cleared an alert about Coach" in text(await club.run(club.mod, "mod log"))


async def test_with_no_channel_an_alert_reaches_staff_when_they_next_use_the_bot(world):
    for _ in range(10):
        await world.play(world.ann, world.ben)
    (reminder,) = (await world.run(world.mod, "help")).followups
    assert "1 alert about farming is waiting" in text(reminder)


@pytest.mark.parametrize(("options", "kept"), [({}, ["Ben beat Dan"]), ({"void_losses": True}, [])])
async def test_a_refund_keeps_honest_wins_and_stops_the_cheats_pending_ones(world, options, kept):
    for winner, result in (world.dan, "win"), (world.dan, "draw"), (world.ben, "win"):
        await world.play(winner, world.ben if winner is world.dan else world.dan, result)
    pending = await world.accepted(world.dan, world.cat)
    await world.click(world.dan, pending, "I won")
    await world.agree(
        world.mod, "mod ban", player=world.dan, reason="x", void_since="2026-01-01", **options
    )
    await world.wait(2 * DAY)
    assert await recorded(world) == kept and "Dismissed" in text(pending)


async def test_a_banned_players_win_never_counts_by_silence(world):
    card = await world.accepted(world.dan, world.cat)
    await world.click(world.dan, card, "I won")
    await world.run(world.mod, "mod ban", player=world.dan, reason="Abuse")
    await world.wait(DAY)
    assert await recorded(world) == []
    assert "Dan beat Cat" in text(await world.run(world.mod, "mod disputes"))
    assert "no wins or draws" in refusal(
        await world.run(world.mod, "mod ban", player=world.cat, reason="x", void_since="2026-01-01")
    )


async def test_a_ban_takes_the_medal_from_the_latest_recap(world):
    await world.play(world.ann, world.ben)
    await world.wait(WEEK)
    assert "🥇 Ann" in text(world.posts("the week\n")[0])
    await world.run(world.mod, "mod ban", player=world.ann, reason="x")
    await world.tick()
    assert "🥇 Ben" in text(world.posts("the week\n")[0])
