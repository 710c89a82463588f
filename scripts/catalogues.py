"""Bring each catalogue up to date with the source: python dev.py words."""

import asyncio
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from discord import Locale, app_commands

from bot.app import LadderBot
from bot.settings import Settings
from bot.translator import CONTEXTS, DESCRIPTION
from bot.words import LANGUAGES, catalogue_path

ROOT = Path(__file__).parents[1]
SOURCES = [
    ("bot/**.py", "python"),
    ("cogs/**.py", "python"),
    ("bot/web/templates/*.html", "jinja2.ext:babel_extract"),
]
TRANSLATED = [code for code in LANGUAGES if code != "en"]


class _Collector(app_commands.Translator):
    """discord.py shows a translator every text that a command has."""

    def __init__(self, found: Catalog) -> None:
        self.found, self.command = found, ""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> None:
        text = string.message
        if locale is Locale.german and not text.isdigit() and text not in LANGUAGES.values():
            kind = CONTEXTS.get(context.location, DESCRIPTION)
            self.found.add(text, context=kind, auto_comments=[f"/{self.command}"])


async def _add_commands(found: Catalog) -> None:
    bot, collector = LadderBot(Settings.model_construct()), _Collector(found)
    await bot.load_cogs()
    for command in bot.tree.get_commands():
        collector.command = command.name
        await command.get_translated_payload(bot.tree, collector)


def template() -> Catalog:
    """Every message there is."""
    found = Catalog(project="glicko-ladder")
    for path, _line, text, _comments, _context in extract_from_dir(
        ROOT,
        SOURCES,
        {"**.html": {"silent": "false"}},
        {"_": None, "ngettext": (1, 2)},
        directory_filter=lambda folder: Path(folder).relative_to(ROOT).parts[0] in ("bot", "cogs"),
    ):
        found.add(text[:2] if isinstance(text, tuple) else text, locations=[(path, 0)])
    asyncio.run(_add_commands(found))
    for message in found:
        message.flags.discard("python-format")  # Babel takes "90% range" for one.
    return found


def forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    """One, or one for each plural."""
    return [text] if isinstance(text, str) else [*text]


def read(code: str) -> Catalog:
    with catalogue_path(code).open("rb") as file:
        return read_po(file, locale=code)


def write(code: str, catalogue: Catalog) -> None:
    with catalogue_path(code).open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    messages = template()
    for code in TRANSLATED:
        catalogue = read(code)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(code, catalogue)
        missing = sum(not all(forms(message.string)) for message in catalogue)
        print(f"{catalogue_path(code).relative_to(ROOT)}: {missing} to translate")
