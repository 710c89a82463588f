"""Leaving, renaming, erasure, and the bot being removed."""

import json

import pytest

from bot import store
from tests.support.cli import load
from tests.support.world import DAY, WEEK, refusal, text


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


async def erase(world, member):
    card = await world.run(member, "privacy")
    await world.click(member, card, "Erase me")
    await world.click(member, card, "Yes, erase me")
    assert "have been erased" in text(card)


async def test_my_data_comes_as_a_private_file(world):
    await world.play(world.ann, world.ben, score="2-1")
    await world.play(world.cat, world.dan)
    reply = await world.click(world.ann, await world.run(world.ann, "privacy"), "Download my data")
    data = json.loads(await reply.response.attachments[0].read())
    assert reply.response.ephemeral
    assert data["discord_id"] == str(world.ann.id)
    assert [match["result"] for match in data["matches"]] == ["Ann beat Ben 2–1"]


async def test_erasure_leaves_no_trace_on_disk_and_moves_no_rating(world, database):
    zed = world.member("Zebulon", manage_messages=True)
    file = "date,winner,loser\n2025-12-30,Old Zebbie,Ben\n"
    await world.run(world.boss, "ladder tier", role=world.guild.create_role("Top"), top=1)
    await world.establish(zed, world.ben)
    load(file, guild=world.guild.id)
    await world.agree(zed, "mod merge", player="old zebbie", into=zed)
    await world.run(zed, "mod void", match="1", reason=f"zebulon ({zed.mention}) says so")
    await world.run(zed, "challenge", opponent=world.cat)
    before, roles = await world.values(), world.roles_of(zed)

    await erase(world, zed)

    assert await world.values() == {"Ben": before["Ben"]}
    assert len(roles - world.roles_of(zed)) == 1
    assert "vs Former player" in text(await world.run(world.ben, "history"))
    stored = b"".join(
        path.read_bytes() for path in database.parent.glob("ladder.db*") if path.is_file()
    )
    for trace in b"zebulon", b"zebbie", str(zed.id).encode():
        assert trace not in stored.lower()
    assert zed.id.to_bytes(8) not in stored
    assert world.ben.id.to_bytes(8) in stored
    assert "Nothing new" in load(file, guild=world.guild.id)


async def test_a_ban_outlives_erasure(world):
    await world.play(world.ann, world.ben)
    await world.run(world.mod, "mod ban", player=world.ann, reason="x")
    await erase(world, world.ann)
    assert "banned" in refusal(await world.run(world.ann, "challenge", opponent=world.ben))
    await world.run(world.mod, "mod unban", player=world.ann)
    assert "1500 → " in text(await world.play(world.ann, world.cat))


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
