"""Leaving, renaming, and the bot being removed."""

import pytest

from bot import store
from tests.support.world import DAY, WEEK, text


async def test_the_leader_leaves_and_returns(world):
    await world.play(world.ann, world.ben)
    before = await world.values()
    world.guild.remove_member(world.ann)
    await world.wait(DAY)
    assert [(name, row.rank, row.games) for name, row in (await world.board()).items()] == [
        ("Ben", 1, 1)
    ]
    world.guild.add_member(world.ann.user, nick="Annie")
    await world.wait(DAY)
    assert await world.values() == {"Annie": before["Ann"], "Ben": before["Ben"]}


async def test_a_rename_shows_with_the_members_next_command(world):
    await world.play(world.ann, world.ben)
    world.env.backend.edit_member(world.guild.id, world.ben.id, {"nick": "Benji"})
    assert "Benji" in text(await world.run(world.ben, "leaderboard"))


async def is_stored(world):
    return world.guild.id in await world.bot.database.read(store.guilds.applications)


@pytest.mark.parametrize("while_offline", [False, True])
async def test_a_server_that_removed_the_bot_is_kept_for_30_days(world, while_offline):
    await world.play(world.ann, world.ben)
    await world.tick()
    if while_offline:
        del world.env.backend.guilds[world.guild.id]
        await world.restart()
    else:
        world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
        await world.env.settle()
    await world.wait(30 * DAY - 1)
    assert await is_stored(world)
    await world.wait(1)
    assert not await is_stored(world)


async def test_an_outage_is_not_a_removal(world):
    await world.play(world.ann, world.ben)
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.wait(10 * WEEK)
    assert len(await world.board()) == 2


async def test_coming_back_in_time_keeps_everything(world):
    await world.play(world.ann, world.ben)
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.restart(after=29 * DAY)
    await world.wait(10 * WEEK)
    assert len(await world.board()) == 2


async def test_the_wrong_token_deletes_nothing(world):
    await world.play(world.ann, world.ben)
    await world.tick()
    await world.bot.database.write(lambda db: store.guilds.set_application(db, world.guild.id, 42))
    del world.env.backend.guilds[world.guild.id]
    await world.restart()
    await world.wait(10 * WEEK)
    assert len(await world.board()) == 2
