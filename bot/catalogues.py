"""Reading the translations."""

import logging
from collections.abc import Sequence
from gettext import GNUTranslations, NullTranslations
from io import BytesIO, StringIO
from pathlib import Path
from string import Formatter

from babel.messages import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

log = logging.getLogger(__name__)

FOLDER = Path(__file__).with_name("locale")


def catalogue_path(code: str) -> Path:
    return FOLDER / code / "LC_MESSAGES/ladder.po"


def compiled(code: str) -> NullTranslations:
    """In memory, so that a corrected catalogue needs nothing but a restart."""
    if code == "en":
        return NullTranslations()
    path, binary = catalogue_path(code), BytesIO()
    catalogue = read_po(StringIO(path.read_text("utf-8-sig")))
    for entry in catalogue:
        if entry.id and not _can_be_filled_in(entry):
            log.warning("%s: a {placeholder} is wrong, so this stays English: %s", path, entry.id)
            entry.flags.add("fuzzy")
    write_mo(binary, catalogue)
    return GNUTranslations(BytesIO(binary.getvalue()))


def forms(text: str | Sequence[str] | None) -> list[str]:
    """Of a catalogue's entry: one, or one for each plural."""
    return [text] if isinstance(text, str) else [*(text or [""])]


def placeholders(*texts: str) -> set[tuple[str, str | None]]:
    parts = (part for text in texts for part in Formatter().parse(text))
    return {(name, spec) for _literal, name, spec, _conversion in parts if name is not None}


def _can_be_filled_in(entry: Message) -> bool:
    given = placeholders(*forms(entry.id), "{count:,}" if entry.pluralizable else "")
    try:
        return placeholders(*forms(entry.string)) <= given
    except ValueError:
        return False
