"""The live board."""

import pytest

from tests.support.world import HOUR, text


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
