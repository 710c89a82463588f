"""Servers without the bot user, with channels hidden from it, or that require two factors."""

import pytest
from simcord.backend import serializers

from bot import store
from tests.support.cli import load
from tests.support.components import press
from tests.support.world import DAY, labels, refusal, text


async def test_commands_without_the_bot_user_give_the_invite_link(world):
    card = await world.run(world.ann, "challenge", opponent=world.ben)
    role = world.guild.create_role("Top")
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    for reply in (
        await world.run(world.ann, "queue"),
        await world.run(world.boss, "ladder tier", role=role, top=1),
        await world.click(world.ben, card, "Accept"),
    ):
        assert f"authorize?client_id={world.bot.application_id}&scope=bot" in refusal(reply)
    privacy = await world.run(world.ann, "privacy")
    assert (await world.click(world.ann, privacy, "Download my data")).response.attachments


@pytest.mark.parametrize("removed", [True, False])
async def test_a_removal_while_disconnected_is_noticed(world, removed):
    await world.play(world.ann, world.ben)
    await world.tick()
    listed = [] if removed else [{"id": str(world.guild.id), "unavailable": True}]
    user = serializers.user_payload(world.env.backend.bot_user)
    world.env.backend.emit("READY", {"user": user, "guilds": listed, "shard": [0, 1]})
    await world.wait(10)
    await world.wait(31 * DAY)
    stored = await world.bot.database.read(store.guilds.applications)
    assert (world.guild.id not in stored) == removed


@pytest.mark.parametrize("search_fails", [False, True])
async def test_an_import_finds_members_by_name(world, search_fails):
    eve = world.guild.add_member(world.env.create_user("eve99"), nick="The Wall")
    if search_fails:
        world.env.inject_error("GET", "/guilds/*/members/search", status=500, times=None)
    file = b"date,winner,loser\n2025-12-20,The Wall,Ben\n"
    preview = text(await world.run(world.boss, "ladder import", file=("m.csv", file)))
    assert world.ben.mention in preview
    assert search_fails or eve.mention in preview


@pytest.fixture
async def led_by_ann(world):
    ann, ben = world.ann.id, world.ben.id
    rows = f"2025-12-20,{ann},{ben}\n2025-12-20,{ben},{ann}\n" * 20 + f"2025-12-20,{ann},{ben}\n"
    load("date,winner,loser\n" + rows, guild=world.guild.id)
    world.admin = world.member("Admin", administrator=True)
    await world.play(world.ann, world.ben)
    return world


async def test_two_factor_authentication_gets_its_own_advice(led_by_ann):
    w = led_by_ann
    w.env.inject_error("*", "/guilds/*/roles*", status=403, code=60003, times=None)
    await w.run(w.boss, "ladder tier", role=w.guild.create_role("Top"), top=1)
    await w.tick()
    assert len(w.posts("two-factor")) == 1 and not w.posts("drag my role")
    assert "two-factor" in refusal(await w.run(w.boss, "ladder tier", new_role="Best", top=1))


async def test_behind_a_hidden_channel_a_role_needs_an_administrator(led_by_ann):
    w = led_by_ann
    role = w.guild.create_role("Top")
    w.channel_denying(view_channel=False)
    asked = await w.run(w.boss, "ladder tier", role=role, top=1)
    assert "An administrator can confirm" in text(asked) and labels(asked) == []
    await w.tick()
    assert w.roles_of(w.ann) == set()

    asked = await w.run(w.admin, "ladder tier", role=role, top=1)
    await w.click(w.admin, asked, "It's safe to hand out")
    await w.tick()
    assert (w.roles_of(w.ann), w.roles_of(w.ben)) == ({role.id}, set())

    await w.run(w.boss, "ladder tier", role=role, top=2)
    await w.tick()
    assert w.roles_of(w.ben) == {role.id}
    await w.run(w.boss, "ladder remove-tier", role=role)
    assert "Is that role safe?" in text(await w.run(w.boss, "ladder tier", role=role, top=1))


async def test_confirming_never_passes_a_role_with_powers_in_sight(led_by_ann):
    w = led_by_ann
    (role_id,) = w.roles_of(w.mod)
    reply = await press(w, w.admin, w.channel, f"confirm-tier:1:{role_id}:0:1")
    assert "moderation powers" in refusal(reply)


async def test_a_role_that_the_bot_makes_needs_no_confirming(led_by_ann):
    w = led_by_ann
    w.channel_denying(view_channel=False)
    organiser = w.member("Organiser", manage_guild=True)
    assert "Manage Roles" in refusal(await w.run(organiser, "ladder tier", new_role="Top", top=1))
    assert "either a rating" in refusal(await w.run(w.boss, "ladder tier", new_role="Top"))
    assert not w.requests("POST", "/roles")

    await w.run(w.boss, "ladder tier", new_role="Top", top=1)
    await w.tick()
    (role,) = map(w.bot.get_guild(w.guild.id).get_role, w.roles_of(w.ann))
    assert (role.name, role.permissions.value) == ("Top", 0)


async def test_a_tier_pauses_once_a_channel_is_hidden(world):
    role = world.guild.create_role("Top")
    await world.run(world.boss, "ladder tier", role=role, top=1)
    world.channel_denying(view_channel=False)
    await world.establish(world.ann, world.ben)
    assert world.roles_of(world.ann) == set()
    assert len(world.posts("hidden from me")) == 1
