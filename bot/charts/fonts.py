"""Fonts for names in any script, and what to write where there is none."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from os.path import expanduser
from pathlib import Path

from PIL import ImageFont

from bot.names import tidy

type FontFile = Path

FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
)
NOTO_SANS = "NotoSans*-Regular.*", "NotoSans*[[]*].*", "NotoSans*-V*.*"
"""Plain, and the two ways of naming a variable font."""
IN_NO_FONT = "\U0010fffd"


@cache
def _base() -> FontFile:
    """It comes with matplotlib, which is found without being loaded."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    return Path(matplotlib.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"


@cache
def _fallbacks() -> list[FontFile]:
    """The host's Noto Sans, with that for Chinese, Japanese and Korean first."""
    folders = [Path(expanduser(folder)) for folder in FOLDERS]  # noqa: PTH111  A host may have no home.
    files = {file for folder in folders for name in NOTO_SANS for file in folder.rglob(name)}
    return sorted(files, key=lambda file: ("CJK" not in file.name, file.name))


def _open(file: FontFile, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


sized_font = lru_cache(32)(_open)


def _has(file: FontFile, character: str) -> bool:
    """Whether it draws anything but its sign for a missing letter."""
    with suppress(OSError):  # One unreadable font must not stop the charts.
        font = _open(file, 16)
        drawn, missing = (
            (font.getlength(each), font.getbbox(each), bytes(font.getmask(each)))
            for each in (character, IN_NO_FONT)
        )
        return drawn != missing
    return False


@cache
def _font_with(character: str) -> FontFile | None:
    if _has(_base(), character):
        return _base()
    return next((file for file in _fallbacks() if _has(file, character)), None)


@cache
def _advance(character: str) -> float:
    """In ems."""
    return sized_font(_font_with(character) or _base(), 100).getlength(character) / 100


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


def font_runs(text: str) -> list[tuple[FontFile, str]]:
    """Each stretch of the text that is in one font, after that font."""
    return [(file or _base(), "".join(run)) for file, run in groupby(text, _font_with)]


def legible(name: str) -> str:
    """A name rid of what would be empty boxes. Empty if that is most of it."""
    # NFKC turns "fancy" alphabets back into plain letters.
    name = unicodedata.normalize("NFKC", name)
    letters = [character for character in name if character.isalpha()]
    if 2 * sum(_font_with(letter) is None for letter in letters) > len(letters):
        return ""
    return tidy("".join(filter(_font_with, name)))


def drawable(name: str, width: int) -> str:
    """A legible name cut to a width in letters."""
    kept, used = "", 0.0
    for character in legible(name):
        wide = unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%"
        used += 1.7 if wide else 1.2 if character.isupper() else 1
        if used > width:
            kept = kept.rstrip() + "…"
            break
        kept += character
    return kept
