"""Fonts for names in any script, and what to write where there is none."""

import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager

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


def drawable(name: str, width: int) -> tuple[str, list[str]]:
    """A name cut to a width in letters and rid of what would be empty boxes; and its fonts."""
    # NFKC turns "fancy" alphabets back into plain letters.
    name = unicodedata.normalize("NFKC", name)
    letters = [character for character in name if character.isalpha()]
    if 2 * sum(_family_with(letter) is None for letter in letters) > len(letters):
        return "", [BASE]
    kept, used = "", 0.0
    for character in tidy("".join(filter(_family_with, name))):
        wide = unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%"
        used += 1.7 if wide else 1.2 if character.isupper() else 1
        if used > width:
            kept = kept.rstrip() + "…"
            break
        kept += character
    return kept, list(dict.fromkeys([BASE, *filter(None, map(_family_with, kept))]))
