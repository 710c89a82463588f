"""A member's copy of their data, and erasure."""

import json
import sqlite3
from contextlib import closing
from time import perf_counter

from tests.support.cli import load
from tests.support.world import DAY, WEEK, refusal, text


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
    stored = on_disk(database)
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
    await world.wait(WEEK)
    assert "1500 → " in text(await world.play(world.ann, world.cat))


def on_disk(database):
    files = (path for path in database.parent.glob("ladder.db*") if path.is_file())
    return b"".join(path.read_bytes() for path in files)


async def rename(world, member, nick):
    world.env.backend.edit_member(world.guild.id, member.id, {"nick": nick})
    await world.run(member, "leaderboard")


async def log_of(world):
    return text(await world.run(world.mod, "mod log"))


async def test_a_nickname_rewrites_no_reason_and_cancels_no_preview(world):
    await world.play(world.ann, world.ben)
    await world.play(world.cat, world.dan)
    await world.play(world.cat, world.ben)
    await world.run(world.mod, "mod void", match="1", reason="It was practice")
    await rename(world, world.ann, "was")
    await world.run(world.mod, "mod void", match="2", reason="Dan was absent")
    preview = await world.run(
        world.mod, "mod void-pair", player=world.cat, opponent=world.ben, reason="x"
    )
    await erase(world, world.ann)
    log = await log_of(world)
    assert "It was practice" in log and "Dan was absent" in log
    assert "A member erased their data" in log and "Ann" not in log
    await world.click(world.mod, preview, "Yes, do it")
    assert text(preview).startswith("Done")


async def test_earlier_names_and_a_merged_account_that_played_again_go(world, database):
    zed = world.member("Zebulon")
    await world.play(zed, world.ben)
    await world.run(world.mod, "mod void", match="1", reason="Zebulon lied")
    await world.agree(world.mod, "mod merge", player="Zebulon", into=world.cat)
    await rename(world, zed, "Quillon")
    await world.play(zed, world.ben)
    await world.play(zed, world.ben)
    await world.agree(
        world.mod, "mod void-pair", player=zed, opponent=world.ben, reason="Quillon farmed"
    )
    await rename(world, zed, "Xerxes")
    await erase(world, zed)
    for trace in b"quillon", b"xerxes", b"zebulon", str(zed.id).encode():
        assert trace not in on_disk(database).lower()
    assert zed.id.to_bytes(8) not in on_disk(database)


async def test_cards_lose_the_name(world):
    zed = world.member("Zebulon")
    await world.play(zed, world.ben)
    await world.click(zed, await world.accepted(zed, world.cat), "I won")
    await erase(world, zed)
    assert world.posts("Zebulon") == world.posts(str(zed.id)) == []
    assert len(world.posts("Former player")) == 2


async def test_an_unlinked_imported_name_is_pointed_out_and_goes_once_linked(world, database):
    zed = world.member("Zebulon")
    load("date,winner,loser\n2025-12-30,Zebulon,Other\n", guild=world.guild.id)
    card = await world.run(zed, "privacy")
    assert "isn't linked" in refusal(await world.click(zed, card, "Download my data"))
    await world.click(zed, card, "Erase me")
    assert "isn't linked" in text(card) and "seven days" in text(card)
    await world.agree(world.mod, "mod merge", player="Zebulon", into=zed)
    await erase(world, zed)
    assert b"zebulon" not in on_disk(database).lower()


async def test_a_long_read_delays_only_the_emptying_of_the_write_ahead_log(world, database):
    zed = world.member("Zebulon")
    await world.play(zed, world.ben)
    with closing(sqlite3.connect(database, autocommit=True)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM player").fetchall()
        began = perf_counter()
        await erase(world, zed)
        await world.play(world.cat, world.dan)
        assert perf_counter() - began < 10
        reader.execute("ROLLBACK")
    assert b"Zebulon" in on_disk(database)
    await world.wait(20)
    assert b"Zebulon" not in on_disk(database)


async def test_an_erased_account_waits_seven_days_and_is_then_forgotten(world):
    await world.play(world.ben, world.ann)
    await erase(world, world.ann)
    assert "in 7 days" in refusal(await world.run(world.ann, "queue"))
    await world.wait(WEEK - 1)
    assert "in 1 day" in refusal(await world.run(world.ben, "challenge", opponent=world.ann))
    await world.wait(1)
    assert await world.ask(lambda ctx: ctx.db.all("SELECT * FROM erasure")) == []
    assert "1500 → " in text(await world.play(world.ann, world.cat))


async def test_staff_can_void_and_ban_an_erased_cheat(world):
    for winner in world.ben, world.ben, world.cat:
        await world.play(winner, world.ann, "loss")
    await erase(world, world.ann)
    (choice,) = await world.mod.autocomplete(world.channel, "mod ban", "guest", "former")
    cheat = {"guest": choice["value"], "reason": "x"}
    done = await world.agree(world.mod, "mod void-pair", opponent=world.ben, **cheat)
    assert "Voided 2 matches" in text(done)
    await world.agree(world.mod, "mod ban", void_since="2025-01-01", **cheat)
    assert await world.board() == {}
    await world.wait(WEEK + DAY)
    assert "banned" in refusal(await world.run(world.ann, "queue"))
    await world.run(world.mod, "mod unban", **cheat)
    await world.play(world.ann, world.ben)
    assert "player is missing" in refusal(await world.run(world.mod, "mod ban", reason="x"))
