"""The role that hears when a queue needs players."""

import discord
import pytest

from tests.play.test_queue import MINUTE, configure, fail_posts, join
from tests.support.world import refusal, text


async def ping_role(world, **fields):
    role = world.guild.create_role("Keen", **{"mentionable": True} | fields)
    await configure(world, queue_role=role.id)
    return role


async def panel(world, team_size=1):
    await world.run(world.boss, "ladder create", name="Club", team_size=team_size)
    await world.run(world.boss, "ladder queue-panel")
    return world.posts("Club: queue")[0]


def pings(world):
    return world.posts("has room for")


async def test_members_opt_in_and_out_once_there_is_a_role(world):
    card = await panel(world)
    assert [item.label for row in card.components for item in row.children] == ["Join", "Leave"]
    role = await ping_role(world)
    assert "Pings are on" in text(await world.click(world.ann, card, "Pings on/off"))
    assert role.id in world.roles_of(world.ann)
    assert "Pings are off" in text(await world.click(world.ann, card, "Pings on/off"))
    assert role.id not in world.roles_of(world.ann)


@pytest.mark.parametrize("why", ["moderation powers", "another use", "Manage Roles", "deleted"])
async def test_a_role_that_is_not_safe_or_in_reach_is_not_given(world, why):
    card = await panel(world)
    role = await ping_role(world, permissions=discord.Permissions(ban_members="powers" in why))
    if why == "another use":
        await configure(world, player_role=role.id)
    if why == "deleted":
        await configure(world, queue_role=123)
    if why == "Manage Roles":
        world.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403)
    assert why in refusal(await world.click(world.ann, card, "Pings on/off"))
    assert role.id not in world.roles_of(world.ann)


async def test_the_role_is_pinged_near_the_end_or_on_request_twice_an_hour_at_most(world):
    card = await panel(world, 2)
    role = await ping_role(world)
    await join(world, world.ann, world.ben)
    assert not pings(world)
    await join(world, world.cat)
    assert [m.content for m in pings(world)] == [
        f"<@&{role.id}> the queue has room for 1 more player."
    ]
    sent = world.requests("POST", f"/channels/{world.channel.id}/messages")[-1]
    assert [*map(int, sent.json["allowed_mentions"]["roles"])] == [role.id]
    until = world.now + 30 * MINUTE
    await world.restart(after=30 * MINUTE - 1)
    await world.click(world.cat, card, "Leave")
    await join(world, world.cat)
    assert f"<t:{until}:" in refusal(await world.click(world.ann, card, "Ask for players"))
    assert len(pings(world)) == 1
    await world.wait(1)
    assert "Join first" in refusal(await world.click(world.dan, card, "Ask for players"))
    await world.click(world.ann, card, "Ask for players")
    assert len(pings(world)) == 2


@pytest.mark.parametrize(("outage", "count"), [(MINUTE, 1), (10 * MINUTE, 0)])
async def test_a_failed_ping_is_sent_once_unless_it_is_stale(world, outage, count):
    await panel(world)
    await ping_role(world)
    fail_posts(world, 1)
    await join(world, world.ann)
    assert not pings(world)
    await world.restart(after=outage)
    await world.wait(5 * MINUTE)
    assert len(pings(world)) == count
