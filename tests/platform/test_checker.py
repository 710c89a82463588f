"""The checker in tests/support/discord_rules.py catches each thing that it is there for."""

from contextlib import suppress
from io import BytesIO

import discord
import pytest
from discord.http import Route

from tests.support.discord_rules import MIB

OPTION = {"label": "a", "value": "a"}


async def request(world, method, path, body=None):
    with world.env.time_context():
        return await world.bot.http.request(Route(method, path), json=body)


def only(rules, words):
    (broken,) = rules.take_broken()
    assert words in broken


def interaction(world, kind):
    record = world.env.backend.new_interaction(kind, world.channel.id, world.ann.id, world.guild.id)
    return f"/interactions/{record.id}/{record.token}/callback", record.token


def menu(**fields):
    return {"type": 3, "custom_id": "m", "options": [OPTION], "min_values": 0, **fields}


def choices(*names):
    return {"type": 8, "data": {"choices": [{"name": name, "value": "v"} for name in names]}}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"components": [{"type": 1, "components": [menu(required=True)]}]}, "min_values 0"),
        ({"content": "x", "nonce": "n" * 26}, "nonce"),
        ({"content": "x" * 2001}, "invalid form"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, "invalid form"),
    ],
)
async def test_a_bad_message(world, discord_rules, body, words):
    with pytest.raises(discord.HTTPException):
        await request(world, "POST", f"/channels/{world.channel.id}/messages", body)
    only(discord_rules, words)


@pytest.mark.parametrize(
    ("kind", "body", "words"),
    [
        (4, choices(*"a" * 26), "over 25"),
        (4, choices("a" * 101), "over 100"),
        (4, choices(""), "empty"),
        (5, {"type": 6}, "deferred update"),
        (2, {"type": 9, "data": {"components": [{"component": menu()}]}}, "min_values 0"),
    ],
)
async def test_a_bad_answer(world, discord_rules, kind, body, words):
    with pytest.raises(discord.HTTPException):
        await request(world, "POST", interaction(world, kind)[0], body)
    only(discord_rules, words)


async def test_what_is_just_within_the_limits_passes(world, discord_rules):
    await request(world, "POST", interaction(world, 4)[0], choices(*["a" * 100] * 25))
    row = {"type": 1, "components": [menu(required=False)]}
    body = {"components": [row], "nonce": "n" * 25}
    await request(world, "POST", f"/channels/{world.channel.id}/messages", body)
    assert discord_rules.take_broken() == []


@pytest.mark.parametrize("commands", [[{"name": "a"}] * 101, [{"description": "x" * 8001}]])
async def test_too_much_in_the_commands(world, discord_rules, commands):
    with pytest.raises(discord.HTTPException):
        await request(world, "PUT", f"/applications/{world.bot.application_id}/commands", commands)
    only(discord_rules, "commands")


@pytest.mark.parametrize(
    ("size", "alt_text", "words"), [(10 * MIB + 1, None, "too large"), (1, "x" * 1025, "alt text")]
)
async def test_a_bad_file(world, discord_rules, size, alt_text, words):
    file = discord.File(BytesIO(bytes(size)), "f", description=alt_text)
    with pytest.raises(discord.HTTPException):
        await world.bot.get_channel(world.channel.id).send(file=file)
    only(discord_rules, words)


@pytest.mark.parametrize(
    ("what", "body", "words"),
    [("messages", {"content": "x"}, "forum itself"), ("threads", {"name": "x" * 101}, "name")],
)
async def test_a_bad_forum_post(world, discord_rules, what, body, words):
    forum = world.guild.create_forum_channel("forum")
    with pytest.raises(discord.HTTPException):
        await request(world, "POST", f"/channels/{forum.id}/{what}", body)
    only(discord_rules, words)


async def test_a_ping_that_only_fills_a_deferred_reply(world, discord_rules):
    callback, token = interaction(world, 2)
    await request(world, "POST", callback, {"type": 5})
    ping = {"content": world.ben.mention, "allowed_mentions": {"users": [world.ben.id]}}
    original = f"/webhooks/{world.bot.application_id}/{token}/messages/@original"
    await request(world, "PATCH", original, ping)
    only(discord_rules, "notifies nobody")


async def test_a_name_looked_up_on_the_gateway(world, discord_rules):
    with suppress(TimeoutError):
        await world.bot.get_guild(world.guild.id).query_members("Ann", cache=False)
    only(discord_rules, "misses nicknames")


async def test_threads_refuse_as_real_ones_do(world):
    thread = world.thread()
    messages = f"/channels/{thread.id}/messages"
    sent = await request(world, "POST", messages, {"content": "x"})
    await world.archive(thread)
    with pytest.raises(discord.HTTPException, match="50083"):
        await request(world, "PATCH", f"{messages}/{sent['id']}", {"content": "y"})
    await request(world, "POST", messages, {"content": "This reopens it."})
    await request(world, "PATCH", f"{messages}/{sent['id']}", {"content": "y"})
    await world.archive(thread, locked=True)
    with pytest.raises(discord.HTTPException, match="50083"):
        await request(world, "POST", messages, {"content": "x"})

    private = world.thread(private=True)
    with pytest.raises(discord.Forbidden, match="50001"):
        await request(world, "POST", f"/channels/{private.id}/messages", {"content": "x"})
