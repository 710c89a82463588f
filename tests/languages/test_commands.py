"""What Discord is told of the commands, in each language."""

import re

import pytest

from bot.translator import Translator

LOCALES = "de", "es-ES", "es-419", "fr", "pt-BR"


def said(part, key, locale):
    return part.get(f"{key}_localizations", {}).get(locale, part.get(key, ""))


def parts(part):
    yield part
    for child in *part.get("options", []), *part.get("choices", []):
        yield from parts(child)


@pytest.fixture
async def commands(world):
    tree = world.bot.tree
    return [
        await command.get_translated_payload(tree, Translator()) for command in tree.get_commands()
    ]


async def test_discord_gets_the_translations(world):
    [sync] = world.requests("PUT", "/commands")
    [leaderboard] = [command for command in sync.json if command["name"] == "leaderboard"]
    assert leaderboard["description_localizations"].keys() == {*LOCALES}


async def test_names_and_descriptions_are_within_discords_limits(commands):
    for part in parts({"options": commands}):
        siblings = part.get("options", [])
        for locale in LOCALES:
            names = [said(sibling, "name", locale) for sibling in siblings]
            assert len(set(names)) == len(names), names
            for sibling, name in zip(siblings, names, strict=True):
                assert re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), name
                assert name not in {other["name"] for other in siblings} - {sibling["name"]}, name
                assert 1 <= len(said(sibling, "description", locale)) <= 100, name
            assert all(
                len(said(choice, "name", locale)) <= 100 for choice in part.get("choices", [])
            )


async def test_no_command_is_over_8000_characters(commands):
    """Discord counts the longest of each text's translations."""
    for command in commands:
        size = sum(
            max(len(str(said(part, key, locale))) for locale in ("en-US", *LOCALES))
            for part in parts(command)
            for key in ("name", "description", "value")
        )
        assert size <= 8000, command["name"]
