"""A thread for each match, and the line that it leaves in the channel."""

import discord
import pytest
from simcord.builders import ChannelHandle

from tests.support.times import configure
from tests.support.world import DAY, WEEK, labels, text


@pytest.fixture
async def world(world):
    await configure(world, match_rooms=True)
    return world


def room_of(world, line):
    return ChannelHandle(world.env, world.guild, world.env.backend.get_channel(line.id))


def is_archived(world, line):
    return world.env.backend.get_channel(line.id).thread_metadata.archived


def in_the_channel(world):
    return [m for m in world.channel.history() if m.type is not discord.MessageType.thread_created]


async def in_a_room(world):
    line = (await world.accepted(world.ann, world.ben)).response
    await world.tick()
    [card] = world.posts("Match on", room_of(world, line))
    return line, card


async def test_a_match_is_played_in_its_room_and_leaves_one_line(world):
    line, card = await in_a_room(world)
    assert text(line) == f"Ann vs Ben · Ready to play · <#{line.id}>" and not labels(line)
    assert f"{world.ann.mention} {world.ben.mention} your match is on" in text(card)
    await world.restart()
    await world.click(world.ann, card, "I won")
    await world.click(world.ben, card, "Confirm")
    await world.tick()
    assert [text(message) for message in in_the_channel(world)] == [
        f"Ann beat Ben · +162 / −162 · Match #1 · <#{line.id}>"
    ]
    assert is_archived(world, line)
    await world.wait(DAY)
    assert is_archived(world, line)


async def test_a_fix_from_the_line_reopens_the_room_until_it_is_settled(world):
    line, card = await in_a_room(world)
    await world.click(world.ben, card, "I lost")
    await world.tick()
    await world.click(world.ben, await world.click(world.ben, line, "Fix"), "I won")
    await world.tick()
    assert not is_archived(world, line)
    await world.click(world.ann, card, "Confirm")
    await world.tick()
    assert text(line).startswith("Ben beat Ann") and is_archived(world, line)


async def test_a_second_game_in_the_room_keeps_it_open_and_gets_its_own_line(world):
    line, card = await in_a_room(world)
    room = room_of(world, line)
    second = await world.ann.slash(room, "challenge", opponent=world.cat)
    await world.click(world.ben, card, "I lost")
    await world.click(world.cat, second, "Accept")
    await world.tick()
    assert not is_archived(world, line)
    await world.click(world.ann, second, "I lost")
    await world.wait(DAY)
    assert [text(m)[:12] for m in in_the_channel(world)] == ["Ann beat Ben", "Cat beat Ann"]
    assert is_archived(world, line)


async def test_a_match_that_expires_closes_its_room(world):
    line, _card = await in_a_room(world)
    await world.wait(WEEK)
    assert "Not played" in text(line) and is_archived(world, line)


async def test_without_the_permission_it_is_played_in_the_channel(world):
    world.env.inject_error("POST", "/channels/*/messages/*/threads", status=403, code=50013)
    card = await world.accepted(world.ann, world.ben)
    await world.tick()
    assert "Match on" in text(card) and len(world.posts("your match is on")) == 1
    assert world.posts("Create Public Threads")


async def test_a_match_whose_room_is_deleted_goes_back_to_the_channel(world):
    line, _card = await in_a_room(world)
    world.env.backend.delete_channel(line.id)
    await world.env.settle()
    await world.tick()
    [card] = world.posts("Match on")
    await world.click(world.ben, card, "I lost")
    assert not world.posts("Ready to play")


async def test_a_rematch_in_an_archived_room_reopens_it(world):
    line, card = await in_a_room(world)
    await world.click(world.ben, card, "I lost")
    await world.tick()
    await world.click(world.ben, card, "Rematch")
    await world.tick()
    assert not is_archived(world, line)
