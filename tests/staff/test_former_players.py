"""Where merges, erasure, bans, undone imports and restores meet."""

from tests.staff.test_erasure import erase, log_of, on_disk
from tests.support.cli import ladder, load
from tests.support.world import DAY, labels, refusal, text

ZED = "date,winner,loser\n2025-12-01,Zed,Yan\n"


async def erased_member(world):
    zed = world.member("Zebulon")
    await world.play(zed, world.ben)
    await erase(world, zed)
    return zed


async def suggested(world, typed):
    return await world.mod.autocomplete(world.channel, "mod merge", "player", typed)


async def test_a_waiting_preview_loses_an_erased_name(world, database):
    zed = world.member("Zebulon")
    await world.play(zed, world.ben)
    preview = await world.run(
        world.mod, "mod void-pair", player=world.ben, opponent=zed, reason="Zebulon boosts"
    )
    await erase(world, zed)
    assert b"zebulon" not in on_disk(database).lower()
    await world.click(world.mod, preview, "Yes, do it")
    assert "[erased] boosts" in await log_of(world)


async def test_a_card_follows_each_unmerge(world):
    card = await world.play(world.ann, world.ben)
    await world.agree(world.mod, "mod merge", player="Ann", into=world.ben)
    assert "Rematch" not in labels(card)
    await world.agree(world.mod, "mod merge", player="Ben", into=world.dan)
    for name in "Ann", "Ben":
        await world.agree(world.mod, "mod unmerge", merge=name)
        await world.wait(60)
    assert "Ben" in text(card) and "Dan" not in text(card)
    assert "Rematch" in labels(card)


async def test_banning_an_erased_account_keeps_only_its_hash(world, database):
    zed = await erased_member(world)
    for command, options in (
        ("mod ban", {"void_since": "2025-12-01"}),
        ("mod void-pair", {"opponent": world.ben}),
    ):
        reply = await world.run(world.mod, command, player=zed, reason="x", **options)
        assert "Former player 1 as guest" in refusal(reply)
    await world.run(world.mod, "mod ban", player=zed, reason=f"Zebulon {zed.mention} cheats")
    await world.wait(8 * DAY)
    stored = on_disk(database)
    assert b"Zebulon" not in stored and zed.id.to_bytes(8) not in stored
    assert str(zed.id).encode() not in stored
    assert "banned" in refusal(await world.run(zed, "challenge", opponent=world.ben))
    await world.run(world.mod, "mod unban", player=zed)
    await world.play(zed, world.cat)


async def test_a_late_ban_says_that_it_misses_the_account(world):
    await erased_member(world)
    await world.wait(8 * DAY)
    reply = await world.run(world.mod, "mod ban", guest="Former player 1", reason="x")
    assert "doesn't reach their account" in text(reply)


async def test_erasure_clears_entries_about_whoever_took_them_over(world):
    zed = world.member("Zebulon")
    await world.play(zed, world.ben)
    await world.play(world.cat, world.dan)
    await world.run(world.mod, "mod void", match="2", reason="Zebulon played this")
    await world.agree(world.mod, "mod merge", player="Zebulon", into=world.cat)
    await erase(world, zed)
    assert "[erased] played this" in await log_of(world)


async def test_a_restore_keeps_an_erased_members_ban(world):
    await world.play(world.ann, world.ben)
    ladder("backup", "before.db")
    await world.run(world.mod, "mod ban", player=world.ann, reason="x")
    await erase(world, world.ann)
    await world.bot.close()
    ladder("restore", "before.db")
    await world.restart(8 * DAY)
    assert "banned" in refusal(await world.run(world.ann, "challenge", opponent=world.ben))


async def test_a_merged_name_is_shown_in_imports_and_not_suggested_once_empty(world):
    await world.play(world.ann, world.ben)
    load(ZED, guild=world.guild.id)
    await world.agree(world.mod, "mod merge", player="Zed", into=world.cat)
    ladder("undo-import", 1)
    assert "Zed counts as Cat" in load(ZED, guild=world.guild.id)
    ladder("undo-import", 2)
    await world.agree(world.mod, "mod unmerge", merge="Zed")
    assert not await suggested(world, "Zed")


async def test_the_log_still_names_a_guest_who_has_gone(world):
    await world.play(world.ann, world.ben)
    load(ZED, guild=world.guild.id)
    await world.run(world.mod, "mod ban", guest="Zed", reason="x")
    ladder("undo-import", 1)
    await world.tick()
    assert "Banned Zed" in await log_of(world)
    assert not await suggested(world, "Zed")
    load(ZED, guild=world.guild.id)
    assert "Zed" in await world.board()


async def test_a_merge_is_told_alike_before_and_after_and_is_made_once(world):
    await world.play(world.ann, world.ben)
    await world.play(world.ann, world.cat)
    load("name,rating\nAnn,1700\n", guild=world.guild.id)
    preview = await world.run(world.mod, "mod merge", player="Ann", into=world.ben)
    assert "takes over 1 match" in text(preview) and "starting rating of 1700" in text(preview)
    await world.click(world.mod, preview, "Yes, do it")
    assert "Merged Ann, with 1 match" in await log_of(world)
    for typed in "Ann", "player:1":
        reply = await world.run(world.mod, "mod merge", player=typed, into=world.ben)
        assert "already merged" in refusal(reply)


async def test_erasure_takes_back_a_role_that_a_deleted_ladder_left(world, database):
    role = world.guild.create_role("Top")
    zed = world.guild.add_member(world.env.create_user("Zebulon"), roles=[role])
    await world.play(zed, world.ben)
    row = world.guild.id, zed.id, role.id
    with world.env.time_context():
        await world.bot.service(world.guild.id).write(
            lambda ctx: ctx.db.run("INSERT INTO leftover_role VALUES (?, ?, ?)", *row)
        )
    await erase(world, zed)
    assert role.id not in world.roles_of(zed)
    assert zed.id.to_bytes(8) not in on_disk(database)
