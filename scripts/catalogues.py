"""Bring each catalogue up to date with the source: python dev.py words."""

import ast
import asyncio
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from discord import Locale, app_commands

from bot.app import LadderBot
from bot.catalogues import catalogue_path, forms
from bot.settings import Settings
from bot.translator import CONTEXTS, DESCRIPTION
from bot.words import LANGUAGES

ROOT = Path(__file__).parents[1]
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


def _add_python(found: Catalog, path: Path, where: str) -> None:
    """Babel's own reader misses a message that is an argument of another."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [str(getattr(argument, "value", "")) for argument in call.args]
        match getattr(call.func, "id", None):
            case "_":
                found.add(texts[0], locations=[(where, 0)])
            case "ngettext":
                found.add((texts[0], texts[1]), locations=[(where, 0)])
            case "pgettext":
                found.add(texts[1], context=texts[0], locations=[(where, 0)])


def template() -> Catalog:
    """Every message there is."""
    found = Catalog(project="glicko-ladder")
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        _add_python(found, path, path.relative_to(ROOT).as_posix())
    for path in sorted(ROOT.glob("bot/web/templates/*.html")):
        for _line, text, *_ in extract_from_file(
            "jinja2.ext:babel_extract", path, options={"silent": "false"}
        ):
            found.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    asyncio.run(_add_commands(found))
    for message in found:
        message.flags.discard("python-format")  # Babel takes "90% range" for one.
    return found


def read(code: str) -> Catalog:
    with catalogue_path(code).open(encoding="utf-8-sig") as file:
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
