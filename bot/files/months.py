"""Dates that name their month in any language, by the Unicode locale data that Babel carries."""

import pickle
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import Any

from babel import localedata

type _Phrase = tuple[str, ...]

_LONGEST_NAME = 4
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_CLOCK = re.compile(r"(?<!\d)(\d\d?)[:h](\d\d(?!\d).*)")
# Babel leaves out the words for "at" before a time, and the endings of ordinal numbers.
_JOINING = {"a", "alle", "as", "er", "kl", "klo", "la", "las", "o", "om", "ore", "um", "v", "в"}


class AmbiguousMonth(ValueError):
    pass


@dataclass(eq=False, slots=True)
class _Language:
    day_before_year: bool = True
    other_words: set[str] = field(default_factory=set)
    """Weekdays, and what its ways of writing a date put between the parts."""


def in_figures(text: str) -> str:
    """`4 de março de 2025 às 21:15` is `2025-03-04 21:15`. One language must explain every word."""
    time = ""
    if clock := _CLOCK.search(text):
        text, time = text[: clock.start()], f" {clock[1]:0>2}:{clock[2]}"
    tokens = _tokens(text)
    numbers = sum(map(str.isdecimal, tokens))
    if numbers not in (2, 3) or numbers == len(tokens):
        raise ValueError(text)
    readings = set(_readings(tokens))
    if len(readings) > 1:
        raise AmbiguousMonth(text)
    if not readings:
        raise ValueError(text)
    return readings.pop() + time


def full_year(year: str) -> str:
    if len(year) == 4:
        return year
    return f"{19 if int(year) > 68 else 20}{year:0>2}"


def _readings(tokens: _Phrase) -> Iterator[str]:
    plain = tuple(token.lstrip("0") for token in tokens)
    for start in range(len(tokens)):
        for stop in range(start + 1, min(start + _LONGEST_NAME, len(tokens)) + 1):
            for language, month in _months().get(plain[start:stop], ()):
                rest = tokens[:start] + tokens[stop:]
                numbers = [token for token in rest if token.isdecimal()]
                unknown = set(rest).difference(numbers, language.other_words, _JOINING)
                if len(numbers) == 2 and not unknown:
                    day, year = numbers
                    if len(day) == 4 or (len(year) != 4 and not language.day_before_year):
                        year, day = numbers
                    if len(year) in (2, 4):
                        yield f"{int(full_year(year))}-{month:02}-{int(day):02}"


def _tokens(text: str) -> _Phrase:
    """Without case or accents, which people leave out."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    spaced = bare.replace("日", "日 ")  # A weekday follows it without a space.
    return tuple("".join(run) for kind, run in groupby(spaced, _kind) if kind)


def _kind(character: str) -> str | None:
    if character.isdecimal():
        return "number"
    return "word" if unicodedata.category(character)[0] in "LM" else None


@cache
def _months() -> dict[_Phrase, set[tuple[_Language, int]]]:
    """What each name means, and in which language. Only those with a two-letter code count."""
    months: defaultdict[_Phrase, set[tuple[_Language, int]]] = defaultdict(set)
    languages: defaultdict[str, _Language] = defaultdict(_Language)
    for locale in localedata.locale_identifiers():
        if len(code := locale.partition("_")[0]) > 2:
            continue
        # Babel's own loader would keep all of every locale, which takes 140 MB.
        with open(localedata.resolve_locale_filename(locale), "rb") as file:  # noqa: PTH123
            data = pickle.load(file)
        language = languages[code]
        for month, name in _names(data.get("months", {})):
            if not all(map(str.isdecimal, phrase := _tokens(name))):
                months[phrase].add((language, month))
        for _day, name in _names(data.get("days", {})):
            language.other_words.update(_tokens(name))
        for length, form in data.get("date_formats", {}).items():
            language.other_words.update(_tokens(re.sub(r"%\(\w+\)s", " ", form.format)))
            if locale == code and length == "long":
                language.day_before_year = form.format.find("%(d") < form.format.find("%(y")
    english = languages["en"]
    for phrase, meanings in months.items():  # As in a date that is all English.
        if own := {month for language, month in meanings if language is english}:
            months[phrase] = {(language, month) for language, month in meanings if month in own}
    return dict(months)


def _names(table: dict[str, Any]) -> Iterator[tuple[int, str]]:
    for widths in table.values():
        for width in "wide", "abbreviated":
            if isinstance(names := widths.get(width), dict):
                yield from names.items()
