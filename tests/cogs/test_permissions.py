"""Who may use each command, button, menu and form; and that none reaches another server.

To add one, add its row in audiences/.
"""

import re
from string import Formatter

import discord
import pytest
import simcord
from discord import AppCommandOptionType as Type
from discord import app_commands

from tests.cogs import audiences, scenes
from tests.cogs.audiences import COMMANDS, COMPONENTS, FORMS, MENUS
from tests.cogs.audiences.who import ANYONE, NO_MODERATOR, NO_ORGANISER, NO_OWNER, NO_PLAYER
from tests.cogs.isolation import Elsewhere, everything_in, messages, stored
from tests.support.components import choose, component_names, press, submit
from tests.support.world import controls, labels, refusal, text

SECRETS = re.compile(r"Secret|\b(Ann|Ben|Cat|Dan)\b")
TURNED_AWAY = re.compile(f"{NO_MODERATOR}|{NO_ORGANISER}|{NO_PLAYER}|{NO_OWNER}|no longer does")


def name_of(custom_id):
    return custom_id.partition(":")[0]


def every_command(world):
    tree = world.bot.tree
    found = (c for kind in discord.AppCommandType for c in tree.walk_commands(type=kind))
    return {c.qualified_name: c for c in found if not isinstance(c, app_commands.Group)}


async def test_the_tables_have_everything_and_nothing_else(world):
    assert COMMANDS.keys() == every_command(world).keys()
    assert set(map(name_of, COMPONENTS)) == component_names(world.bot)
    assert {*MENUS, *FORMS} <= component_names(world.bot)
    topics = {item["custom_id"] for item in controls(await world.run(world.ann, "help"))}
    assert topics == {row for row in COMPONENTS if name_of(row) == "help"}


@pytest.fixture
async def world(world):
    """Ann has beaten Ben on the ladder Secret. The outsider has never used the bot."""
    world.outsider = world.member("Outsider")
    world.referee_role = world.guild.create_role("Referee")
    referee = world.env.create_user("Referee")
    world.referee = world.guild.add_member(referee, roles=[world.referee_role])
    world.admin = world.member("Admin", administrator=True)
    world.organiser = world.member("Organiser", manage_guild=True)
    await world.run(world.boss, "ladder create", name="Secret")
    await world.play(world.ann, world.ben)
    return world


def guesses(command, opponent, role):
    by_type = {Type.user: opponent, Type.role: role, Type.attachment: ("f.csv", b"")}
    by_type |= {Type.integer: 1, Type.string: "1"}
    needed = "opponent", "winner", "loser", "into"  # Unless a guest is named.
    required = (
        p for p in command.parameters if p.required or p.type is Type.role or p.name in needed
    )
    return {p.name: p.choices[0].value if p.choices else by_type[p.type] for p in required}


@pytest.mark.parametrize("name", COMMANDS)
async def test_a_command_is_for_its_audience_alone(world, name):
    who = COMMANDS[name]
    options = guesses(every_command(world)[name], world.cat, world.guild.create_role("Tier"))
    for member in who.refused:
        with pytest.raises(simcord.SetupError, match="default-member-permissions"):
            await world.run(getattr(world, member), name, **options)
    member = world.outsider if who is ANYONE else getattr(world, who.served)
    reply = await world.run(member, name, **options)
    assert name == "help" or not TURNED_AWAY.search(await everything_in(reply))


async def test_no_command_reaches_another_server(world, database):
    await world.play(world.boss, world.ben)
    for scene in scenes.imported, scenes.upload, scenes.disputed, scenes.offered, scenes.queued:
        await scene(world)
    await world.run(world.boss, "mod void", match="2", reason="Secret")
    await world.tick()
    before = stored(database)
    there = await Elsewhere().begin(world, world.boss)
    role = there.guild.create_role("Tier")
    theirs = {"ladder": "Secret", "guest": f"player:{await scenes.ann(world)}"}

    for name, command in every_command(world).items():
        options = guesses(command, there.local, role)
        aimed = {p.name: theirs[p.name] for p in command.parameters if p.name in theirs}
        for given in options | aimed, options:
            shown = await everything_in(await there.visitor.slash(there.channel, name, **given))
            assert not SECRETS.search(shown.replace("called “Secret”", "")), name
        for option in (p.name for p in command.parameters if p.autocomplete):
            for typed in "", "Sec":
                choices = await there.visitor.autocomplete(there.channel, name, option, typed)
                assert not SECRETS.search(str(choices)), name
        assert before <= stored(database), name


def entered(world, value, ids):
    match value:
        case list():
            return [getattr(world, who) for who in value]
        case tuple():
            return tuple(choice.format(**ids) for choice in value)
    return value


def scenes_for(row):
    name = name_of(row)
    templates = [row, MENUS.get(name, ""), *map(str, FORMS.get(name, {}).values())]
    return [field for _, field, _, _ in Formatter().parse("".join(templates)) if field]


async def use(world, member, channel, row, ids):
    name, custom_id = name_of(row), row.format(**ids)
    if name in MENUS:
        return await choose(world, member, channel, custom_id, MENUS[name].format(**ids))
    if name in FORMS:
        fields = {field: entered(world, value, ids) for field, value in FORMS[name].items()}
        return await submit(world, member, channel, custom_id, fields)
    return await press(world, member, channel, custom_id)


@pytest.mark.parametrize("row", COMPONENTS)
async def test_a_component_is_for_its_audience_alone(world, database, row):
    who = COMPONENTS[row]
    served = getattr(world, who.served)
    ids = {scene: await audiences.scene(scene)(world) for scene in scenes_for(row)}
    await world.tick()
    before = stored(database)

    for member, words in who.refused.items():
        assert words in refusal(await use(world, getattr(world, member), world.channel, row, ids))
        assert stored(database) == before

    there = await Elsewhere().begin(world, served)
    for given in ids, ids | {"ladder": there.ladder}:
        reply = await use(world, there.visitor, there.channel, row, given)
        assert not SECRETS.search(await everything_in(reply))
        assert before <= stored(database)

    # The same custom id works for the right member, so it was not what was wrong above.
    for message in messages(await use(world, served, world.channel, row, ids)):
        if message.ephemeral and not (message.embeds or message.attachments):
            assert labels(message) not in ([], ["Try again"]), text(message)  # As a refusal has.
    if who is ANYONE:
        reply = await use(world, world.outsider, world.channel, row, ids)
        assert name_of(row) == "help" or not TURNED_AWAY.search(await everything_in(reply))
