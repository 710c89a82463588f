"""Tier roles."""

import discord

from bot.ladder.upkeep import tiers
from tests.support.cli import load
from tests.support.world import WEEK, refusal, text


async def tier(world, name, **threshold):
    role = world.guild.create_role(name)
    await world.run(world.boss, "ladder tier", role=role, **threshold)
    return role


async def test_tiers_follow_closes_and_corrections_and_spare_others_grants(world):
    gold = await tier(world, "Gold", rating=1500)
    bronze = await tier(world, "Bronze", rating=0)
    champion = await tier(world, "Champion", top=1)
    eve = world.guild.add_member(world.env.create_user("Eve"), roles=[bronze])
    await world.play(world.ann, world.cat)
    await world.play(eve, world.cat)
    await world.establish(world.ann, eve)
    assert world.roles_of(world.ann) == {gold.id, champion.id}
    assert world.roles_of(world.cat) == set()  # Not placed.

    await world.agree(world.mod, "mod void-pair", player=world.ann, opponent=eve, reason="x")
    assert (world.roles_of(world.ann), world.roles_of(eve)) == (set(), {bronze.id})


async def test_nobody_hands_out_more_than_they_could_themselves(world):
    senior = world.guild.create_role("Senior")
    world.env.backend.get_role(world.guild.id, senior.id).position = 50
    world.env.backend.edit_role(world.guild.id, senior.id, {"name": "Senior"})
    kickers = world.guild.create_role("Kickers", permissions=discord.Permissions(kick_members=True))
    local = world.guild.create_role("Local mods")
    world.guild.create_text_channel(
        "x", overwrites={local: discord.PermissionOverwrite(manage_messages=True)}
    )
    plain, clerk = world.guild.create_role("Plain"), world.member("Clerk", manage_guild=True)
    for member, role, why in [
        (world.boss, senior, "a role of your own above"),
        (world.boss, kickers, "moderation powers"),
        (world.boss, local, "moderation powers"),
        (world.boss, world.guild.default_role, "doesn't let anyone"),
        (clerk, plain, "Manage Roles"),
    ]:
        assert why in refusal(await world.run(member, "ladder tier", role=role, top=1))


async def test_a_role_that_gains_powers_is_no_longer_handed_out(world):
    role = await tier(world, "Champion", top=1)
    world.env.backend.edit_role(world.guild.id, role.id, {"permissions": 8})
    await world.establish(world.ann, world.ben)
    assert world.roles_of(world.ann) == set()
    assert len(world.posts("now carries moderation powers")) == 1


async def test_a_role_above_the_bots_is_reported_once_and_granted_when_moved(world):
    role = await tier(world, "Champion", top=1)
    world.env.backend.edit_role(world.guild.id, role.id, {"position": 99})
    await world.establish(world.ann, world.ben)
    await world.wait(WEEK)
    assert (await world.board())["Ann"].games == 32
    assert len(world.posts("drag my role above it")) == 1
    world.env.backend.edit_role(world.guild.id, role.id, {"position": 1})
    await world.wait(20)
    assert world.roles_of(world.ann) == {role.id}


async def test_roles_converge_for_2000_members_despite_rate_limits(world):
    members = [world.member(f"M{index}") for index in range(2000)]
    pairs = zip(members[::2], members[1::2], strict=True)
    rows = "".join(f"2025-12-30,{one.id},{other.id}\n" for one, other in pairs)
    rows += "".join(
        f"2025-12-30,{one.id},{members[(index + step) % 2000].id}\n"
        for index, one in enumerate(members)
        for step in (2, 3)
    )
    load(f"date,winner,loser\n{rows}", guild=world.guild.id)
    role = await tier(world, "Rated", rating=0)

    async def converge(method, holders):
        world.env.inject_error(method, "/guilds/*/members/*/roles/*", status=429, times=3)
        for _ in range(40):
            await world.wait(200)
            assert (await world.run(world.ann, "leaderboard")).response.embeds
            if sum(role.id in world.roles_of(member) for member in members) == holders:
                return True
        return False

    assert await converge("PUT", 2000)
    await world.agree(world.boss, "ladder end-season", ratings="reset")
    assert await converge("DELETE", 0)


async def test_a_removed_tier_is_taken_back_and_a_deleted_role_is_dropped(world):
    gold, champion = await tier(world, "Gold", rating=0), await tier(world, "Champion", top=1)
    await world.establish(world.ann, world.ben)
    await world.run(world.boss, "ladder remove-tier", role=gold)
    assert (world.roles_of(world.ann), world.roles_of(world.ben)) == ({champion.id}, set())
    world.env.backend.delete_role(world.guild.id, champion.id)
    await world.agree(world.mod, "mod void-pair", player=world.ann, opponent=world.ben, reason="x")
    await world.tick()
    assert len(world.posts("I have dropped that tier")) == 1


async def test_roles_follow_results_once_a_player_is_placed(world, monkeypatch):
    rated, champion = await tier(world, "Rated", rating=0), await tier(world, "Champion", top=1)
    await world.play(world.cat, world.dan)
    whole_board_reads = []
    monkeypatch.setattr(tiers, "changes", lambda *args: whole_board_reads.append(args) or [])

    async def beat(winner, *losers):
        for loser in losers:
            await world.play(winner, loser)
        await world.wait(20)
        return world.roles_of(winner)

    assert await beat(world.ann, world.ben, world.cat, world.dan, world.ben) == set()
    assert await beat(world.ann, world.ben) == {rated.id, champion.id}
    assert await beat(world.cat, *[world.dan] * 8) == set()  # Only two opponents.
    assert await beat(world.cat, *[world.ben] * 3) == {rated.id, champion.id}
    assert world.roles_of(world.ann) == {rated.id}
    assert whole_board_reads == []


async def test_the_matches_to_be_placed_are_a_setting(world):
    rated = await tier(world, "Rated", rating=0)
    await world.play(world.ann, world.ben)
    await world.wait(20)
    assert world.roles_of(world.ann) == set()
    await world.run(world.boss, "ladder settings", placement_matches=1)
    assert world.roles_of(world.ann) == {rated.id}


async def test_a_kept_season_keeps_roles_and_a_reset_says_that_it_takes_them(world):
    rated = await tier(world, "Rated", rating=0)
    for _ in range(5):
        await world.play(world.ann, world.ben)
    await world.agree(world.boss, "ladder end-season", ratings="keep")
    assert world.roles_of(world.ann) == {rated.id}
    preview = await world.run(world.boss, "ladder end-season", ratings="reset")
    assert "Tier roles are taken back" in text(preview)
    await world.click(world.boss, preview, "Yes, do it")
    assert world.roles_of(world.ann) == set()
    (podium,) = world.posts("Tier roles are taken back")
    assert "Season 3 has begun" in text(podium)


async def test_a_new_starting_rating_warns_that_tiers_stay_put(world):
    await world.run(world.boss, "ladder create", name="Other")
    await world.run(world.boss, "ladder tier", new_role="High", rating=1700, ladder="Other")
    await world.play(world.ann, world.ben, ladder="Other")
    preview = await world.run(world.boss, "ladder settings", start_rating=1000, ladder="Other")
    assert "roles will change" in text(preview)
