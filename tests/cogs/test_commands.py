"""What holds for every command and button."""

import re
from pathlib import Path

from discord import app_commands

from bot.cli import COMMANDS
from bot.settings import Settings
from tests.support.cli import ladder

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
