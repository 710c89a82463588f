"""Whatever members read, as data: a whole message and its named arguments.

The rules only make messages. A front renders them, in the language that it has chosen.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

CATALOGUES = Path(__file__).with_name("locale")


@dataclass(frozen=True, slots=True)
class Message:
    """An argument may be a number, people's own text, another message, or a `Joined`."""

    text: str
    arguments: Mapping[str, object]
    plural: str | None = None
    count: int = 1


@dataclass(frozen=True, slots=True)
class Joined:
    """Messages or names in a row. The separator is punctuation, and never a word."""

    separator: str
    parts: tuple[object, ...]


type Words = Message | Joined


def _(text: str, /, **arguments: object) -> Message:
    return Message(text, arguments)


def ngettext(singular: str, plural: str, count: int, /, **arguments: object) -> Message:
    """The texts can use the number as `{count:,}`."""
    return Message(singular, {"count": count, **arguments}, plural, count)


def joined(separator: str, *parts: object) -> Joined:
    """Leaves out each None."""
    return Joined(separator, tuple(part for part in parts if part is not None))


@dataclass(frozen=True, slots=True)
class Language:
    locale: Locale
    catalogue: NullTranslations
    separators: dict[int, str]
    """From Python's comma and point to the language's own."""


@cache
def language(code: str) -> Language:
    locale = Locale.parse(code)
    separators = {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)}
    return Language(locale, translation("ladder", CATALOGUES, [code], fallback=True), separators)


_spoken = ContextVar("language", default="en")


def spoken() -> Language:
    return language(_spoken.get())


@contextmanager
def speaking(code: str) -> Iterator[None]:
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
    return format(value, spec).translate(spoken().separators)


def _render_message(message: Message, escape: Callable[[str], str]) -> str:
    catalogue = spoken().catalogue
    if message.plural is None:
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
