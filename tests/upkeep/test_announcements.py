"""The live board and the weekly recap."""

import pytest

from bot.ladder.upkeep import announcements
from tests.support.cli import load
from tests.support.world import DAY, HOUR, WEEK, text


async def live_board(world):
    await world.run(world.boss, "ladder board")
    (board,) = world.posts("Nobody is on this board")
    return board


async def test_edits_of_the_live_board_are_merged_and_skipped_when_unchanged(world):
    board = await live_board(world)
    for index in range(50):
        await world.play(world.ann, world.ben, "win" if index % 2 else "loss")
        if index % 17 == 16:
            await world.wait(20)
    assert len(world.requests("PATCH", str(board.id))) == 2
    await world.wait(20)
    assert "25W 25L" in text(world.posts("ranked by score")[0])
    await world.run(world.mod, "mod ban", player=world.dan, reason="not on the board")
    await world.wait(20)
    assert len(world.requests("PATCH", str(board.id))) == 3


@pytest.mark.parametrize("status", [403, 404])
async def test_a_lost_board_is_reported_once_and_left_alone(world, status):
    board = await live_board(world)
    world.env.inject_error("PATCH", f"/channels/*/messages/{board.id}", status=status, times=None)
    for _ in range(3):
        await world.play(world.ann, world.ben)
        await world.wait(HOUR)
    assert len(world.requests("PATCH", str(board.id))) == 1
    assert len(world.posts("can't update the live board")) == 1
    assert "live board" in text(await world.run(world.boss, "ladder settings"))


async def test_the_recap_tells_the_weeks_story(world):
    await world.establish(world.ann, world.ben)
    assert "Newly established\nAnn\nBen" in text(world.posts("the week\n")[1])
    await world.play(world.ben, world.ann)
    await world.play(world.ben, world.cat)
    await world.wait(WEEK)
    recap = world.posts("the week\n")[-1]
    for part in (
        "2 matches by 3 players",
        "🥇 Ben",
        "Climbers\nBen",
        "upset\nBen beat Ann",
        "active\nBen 2",
    ):
        assert part in text(recap)
    assert recap.attachments


async def test_after_an_outage_one_recap_is_posted_and_empty_weeks_get_none(world):
    await world.play(world.ann, world.ben)
    load("date,winner,loser\n2026-01-02,Cat,Dan", guild=world.guild.id)
    await world.restart(after=5 * WEEK)
    await world.restart()
    await world.wait(WEEK)
    assert len(world.posts("the week\n")) == 1


async def test_a_crash_just_after_posting_does_not_repeat_the_recap(world, monkeypatch):
    await world.play(world.ann, world.ben)
    mark = announcements.mark

    def dying(ctx, notice_id, state):
        if state == "done":
            raise OSError("power cut")
        mark(ctx, notice_id, state)

    with monkeypatch.context() as patch:
        patch.setattr(announcements, "mark", dying)
        await world.wait(WEEK)
    await world.restart(after=DAY)
    assert len(world.posts("the week\n")) == 1
