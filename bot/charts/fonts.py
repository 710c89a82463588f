"""Fonts for names in any script, and what to write where there is none."""

import unicodedata
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

from matplotlib import font_manager
from PIL import ImageFont

from bot.names import tidy

BASE = "DejaVu Sans"
"""It comes with matplotlib."""
CJK = "Noto Sans CJK JP"
"""It has Chinese and Korean too."""


@cache
def _font_files() -> dict[str, str]:
    """Family and file, in order of preference: the base, then the host's Noto Sans."""
    _refresh_font_list()
    installed = {font.name for font in font_manager.fontManager.ttflist if font.weight == 400}
    noto = sorted(name for name in installed if name.startswith("Noto Sans ") and "CJK" not in name)
    return {name: font_manager.findfont(name) for name in (BASE, CJK, *noto) if name in installed}


def _refresh_font_list() -> None:
    """matplotlib keeps the list from its first run, whatever is installed or removed later."""
    manager = font_manager.fontManager
    manager.ttflist = [font for font in manager.ttflist if Path(font.fname).exists()]
    listed = {font.fname for font in manager.ttflist}
    for file in sorted(set(font_manager.findSystemFonts()) - listed):
        if Path(file).name.startswith("NotoSans"):
            with suppress(OSError, RuntimeError):  # One unreadable font must not stop the charts.
                manager.addfont(file)


@cache
def _family_with(character: str) -> str | None:
    for family, file in _font_files().items():
        if font_manager.get_font(file).get_char_index(ord(character)):
            return family
    return None


@cache
def sized_font(family: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_manager.findfont(family), size)


@cache
def _advance(character: str) -> float:
    """In ems."""
    return sized_font(_family_with(character) or BASE, 100).getlength(character) / 100


def text_width(text: str, size: int) -> float:
    """In pixels. Kerning and joined letters may make the text narrower."""
    return size * sum(map(_advance, text))


def clip(text: str, size: int, room: float) -> str:
    if text_width(text, size) <= room:
        return text
    room -= text_width("…", size)
    kept = ""
    for character in text:
        room -= text_width(character, size)
        if room < 0:
            break
        kept += character
    return kept.rstrip(" &") + "…"


def fonts_for(text: str) -> list[str]:
    return list(dict.fromkeys([BASE, *filter(None, map(_family_with, text))]))


def font_runs(text: str) -> list[tuple[str, str]]:
    """Each stretch of the text that is in one family, after that family."""
    return [(family or BASE, "".join(run)) for family, run in groupby(text, _family_with)]


def legible(name: str) -> str:
    """A name rid of what would be empty boxes. Empty if that is most of it."""
    # NFKC turns "fancy" alphabets back into plain letters.
    name = unicodedata.normalize("NFKC", name)
    letters = [character for character in name if character.isalpha()]
    if 2 * sum(_family_with(letter) is None for letter in letters) > len(letters):
        return ""
    return tidy("".join(filter(_family_with, name)))


def drawable(name: str, width: int) -> tuple[str, list[str]]:
    """A legible name cut to a width in letters; and its fonts."""
    kept, used = "", 0.0
    for character in legible(name):
        wide = unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%"
        used += 1.7 if wide else 1.2 if character.isupper() else 1
        if used > width:
            kept = kept.rstrip() + "…"
            break
        kept += character
    return kept, fonts_for(kept)
