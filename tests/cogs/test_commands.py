"""What holds for every command and button."""

import inspect
import re
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path

import discord
from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.cli import COMMANDS
from bot.settings import Settings
from cogs.common import commands
from tests.support.cli import ladder
from tests.support.world import text

ROOT = Path(__file__).parents[2]


def every_command(world):
    return [c for c in world.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


async def test_the_reference_has_every_command_and_option(world):
    documented = [
        line for line in (ROOT / "docs/commands.md").read_text().splitlines() if line[:3] == "| `"
    ]
    expected = {
        f"/{command.qualified_name}": {p.name for p in command.parameters} - {"ladder"}
        for command in every_command(world)
    }
    for name in COMMANDS:
        options = set(
            re.findall(r"--[a-z][a-z-]+", ladder(name, "--help").partition("Parameters")[2])
        )
        expected[f"ladder {name}"] = options - {"--guild", "--ladder"}
    rows = {line.split("`")[1]: line for line in documented}
    assert rows.keys() == expected.keys()
    for name, options in expected.items():
        assert {option for option in options if f"`{option}`" not in rows[name]} == set(), name


def test_the_example_has_every_setting():
    example = (ROOT / ".env.example").read_text()
    for name, field in Settings.model_fields.items():
        assert f"{field.validation_alias or f'LADDER_{name.upper()}'}=" in example


async def test_the_commands_are_within_discords_limits(world):
    def size(part):
        own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        children = [*part.get("options", []), *part.get("choices", [])]
        assert len(children) <= 25 and not part.get("description", "").endswith("…")
        return own + sum(map(size, children))

    for command in world.bot.tree.get_commands():
        assert size(command.to_dict(world.bot.tree)) <= 8000
    for topic in "Ratings", "Staff":
        assert (
            await world.click(world.ann, await world.run(world.ann, "help"), topic)
        ).response.embeds


def rows_of_the_first_server(database):
    """The second server only ever adds rows, so none of these may change or go."""
    with closing(sqlite3.connect(database)) as db:
        tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return {
            (t, row)
            for (t,) in db.execute(tables).fetchall()
            for row in db.execute(f"SELECT * FROM {t}")
        }


async def test_no_command_or_button_reaches_another_server(world, database):
    """The intruder is an organiser elsewhere, and the very account that plays in the first."""
    await world.run(world.boss, "ladder create", name="Secret")
    victim = world.member("Secret player")
    file = "f.csv", b"date,winner,loser\n2025-01-01,Secret one,Secret two\n"
    await world.click(world.boss, await world.run(world.boss, "ladder import", file=file), "Import")
    await world.run(world.boss, "ladder import", file=file)
    await world.play(world.boss, victim)
    await world.run(victim, "challenge", opponent=world.boss)
    await world.run(victim, "queue")
    await world.run(world.boss, "mod void", match="1", reason="Secret")
    await world.run(world.boss, "ladder end-season")
    await world.tick()
    before = rows_of_the_first_server(database)

    elsewhere = world.env.create_guild()
    powers = elsewhere.create_role("Boss", permissions=discord.Permissions.all())
    intruder = elsewhere.add_member(world.boss.user, roles=[powers])
    other = world.member("Other", elsewhere)
    channel, role = elsewhere.create_text_channel("there"), elsewhere.create_role("Tier")
    await world.env.settle()
    replies = []

    for name, handler in commands.ACTIONS.items():
        arity = len(inspect.signature(handler.__wrapped__).parameters) - 1
        for values in product(["0", "1", "2", "3"] if arity < 3 else ["1", "2"], repeat=arity):
            view = discord.ui.View().add_item(
                discord.ui.Select(
                    custom_id=":".join([name, *values]), options=[discord.SelectOption(label="1")]
                )
            )
            view.stop()
            with world.env.time_context():
                message = await world.bot.get_channel(channel.id).send(view=view)
            if not name.startswith(("team-", "import-date")) and (name, values) != (
                "help",
                values[:1],
            ):
                replies.append(await intruder.select(message, ["1"]))

    guesses = {Type.user: other, Type.role: role, Type.integer: 1, Type.string: "1"}
    for command, named in product(
        every_command(world), [{"ladder": "Secret", "guest": "player:1"}, {}]
    ):
        options = {
            p.name: p.choices[0].value if p.choices else guesses.get(p.type, ("f.csv", b""))
            for p in command.parameters
            if p.required
        } | {p.name: named[p.name] for p in command.parameters if p.name in named}
        replies.append(await intruder.slash(channel, command.qualified_name, **options))
        for parameter in filter(lambda p: p.autocomplete, command.parameters):
            for typed in "", "Sec":
                choices = await intruder.autocomplete(
                    channel, command.qualified_name, parameter.name, typed
                )
                assert "Secret" not in str(choices)

    shown = "\n".join(text(reply) for reply in replies if reply.response)
    assert len(replies) > 300 and "Secret" not in shown.replace("called “Secret”", "")
    assert before <= rows_of_the_first_server(database)
