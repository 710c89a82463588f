"""Whatever members read, as data: a whole message and its named arguments.

The rules only make messages. A front renders them, in the language that it has chosen.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from gettext import NullTranslations
from string import Formatter
from typing import Literal

from babel import Locale
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

from bot.catalogues import compiled

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[,\s'’]\d{3})+(?:\.\d+)?")

type Code = Literal["en", "de", "es", "fr", "pt_BR"]

LANGUAGES: dict[Code, str] = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "pt_BR": "Português (Brasil)",
}
"""Each by its own name, which those who need it can read."""


@dataclass(frozen=True, slots=True)
class Message:
    """An argument may be a number, people's own text, another message, or a `Joined`."""

    text: str
    arguments: Mapping[str, object]
    plural: str | None = None
    count: int = 1
    context: str | None = None


@dataclass(frozen=True, slots=True)
class Joined:
    """Messages or names in a row. The separator is punctuation, and never a word."""

    separator: str
    parts: tuple[object, ...]


type Words = Message | Joined


def _(text: str, /, **arguments: object) -> Message:
    return Message(text, arguments)


def pgettext(context: str, text: str, /, **arguments: object) -> Message:
    """For a text that has another meaning elsewhere, and so another translation."""
    return Message(text, arguments, context=context)


def ngettext(singular: str, plural: str, count: int, /, **arguments: object) -> Message:
    """The texts can use the number as `{count:,}`."""
    return Message(singular, {"count": count, **arguments}, plural, count)


def joined(separator: str, *parts: object) -> Joined:
    """Leaves out each None."""
    return Joined(separator, tuple(part for part in parts if part is not None))


@dataclass(frozen=True)
class Language:
    code: Code
    locale: Locale
    catalogue: NullTranslations

    @cached_property
    def separators(self) -> dict[int, str]:
        """From Python's comma and point to the language's own. Reading them loads 1.5 MB."""
        return {ord(","): get_group_symbol(self.locale), ord("."): get_decimal_symbol(self.locale)}


def as_in_english(number: str) -> str:
    """Typed in the spoken language, where a comma and a point may have each other's meaning."""
    swaps = spoken().separators[ord(".")] == ","
    return number.translate(str.maketrans(",.", ".,")) if swaps else number


def plain_number(typed: str) -> str:
    """As Python reads one. A comma that can't mark thousands marks decimals, in any language."""
    text = as_in_english(typed)
    return re.sub(r"[,\s'’]", "", text) if _GROUPED.fullmatch(text) else text.replace(",", ".")


def nearest(locale: str) -> Code:
    """To a locale such as `es-419`. It is English for any that has no catalogue."""
    return next((code for code in LANGUAGES if code[:2] == locale[:2]), "en")


@cache
def language(code: Code) -> Language:
    locale = Locale.parse(code)
    return Language(code, locale, compiled(code))


def load_languages() -> None:
    """This is slow, once."""
    for code in LANGUAGES:
        language(code)


_spoken = ContextVar[Code]("language", default="en")


def spoken() -> Language:
    return language(_spoken.get())


def speak(code: Code) -> None:
    """For the rest of this task."""
    _spoken.set(code)


@contextmanager
def speaking(code: Code) -> Iterator[None]:
    with _spoken.set(code):
        yield


def render(value: object, escape: Callable[[str], str] = str, spec: str = "") -> str:
    """`escape` is given each `str` among the arguments. A subclass of `str` is taken as safe."""
    if type(value) is str:
        return escape(format(value, spec))
    if isinstance(value, Message):
        return _render_message(value, escape)
    if isinstance(value, Joined):
        return value.separator.join([render(part, escape) for part in value.parts])
    if isinstance(value, str):
        return value
    if spec == ".0%" and isinstance(value, float | int):
        return _percent(round(100 * value), spoken().locale)
    return format(value, spec).translate(spoken().separators)


@lru_cache(1024)
def _percent(whole: int, locale: Locale) -> str:
    return format_percent(whole / 100, locale=locale)


def _render_message(message: Message, escape: Callable[[str], str]) -> str:
    catalogue = spoken().catalogue
    if message.context:
        text = catalogue.pgettext(message.context, message.text)
    elif message.plural is None:
        text = catalogue.gettext(message.text)
    else:
        text = catalogue.ngettext(message.text, message.plural, message.count)
    rendered = ""
    for literal, name, spec in _parsed(text):
        rendered += literal
        if name is not None:
            rendered += render(message.arguments[name], escape, spec)
    return rendered


@cache
def _parsed(text: str) -> list[tuple[str, str | None, str]]:
    return [(literal, name, spec or "") for literal, name, spec, _ in Formatter().parse(text)]
