"""Members with another Discord language, and two made-up languages that show who wrote a text."""

import re
from dataclasses import replace
from functools import cache, partial
from gettext import NullTranslations
from string import ascii_letters

from babel import Locale
from simcord import interactions

from bot import words
from bot.ladder.staff import set_up
from cogs.common import card
from scripts.catalogues import TRANSLATED

CYRILLIC, GREEK = "абвгдежзийклмнопрстуфхцчшщ", "αβγδεζηθικλμνξοπρστυφχψωϊϋ"
MEMBERS, LADDERS = "de", "fr"
"""Made up, the first is in Cyrillic letters and the second in Greek."""


def use_locale(monkeypatch, locale):
    """For every member."""
    usual = getattr(interactions.base_payload, "usual", interactions.base_payload)

    def payload(*args, **kwargs):
        record, sent = usual(*args, **kwargs)
        return record, sent | {"locale": locale}

    payload.usual = usual
    monkeypatch.setattr(interactions, "base_payload", payload)


async def set_language(world, code, ladder=None):
    with world.env.time_context():
        await world.bot.service(world.guild.id).write(set_up.configure, ladder, {"language": code})


class _Longest(NullTranslations):
    """Each message is as long as in any real language. `disguise` gets the English and that."""

    def __init__(self, disguise):
        super().__init__()
        self._real = [words.language(code).catalogue for code in ("en", *TRANSLATED)]
        self._disguise = disguise

    def _longest(self, method, *arguments):
        texts = [getattr(real, method)(*arguments) for real in self._real]
        return self._disguise(texts[0], max(texts, key=len))

    def gettext(self, message):
        return self._longest("gettext", message)

    def ngettext(self, singular, plural, count):
        return self._longest("ngettext", singular, plural, count)

    def pgettext(self, context, message):
        return self._longest("pgettext", context, message)


def _in_letters(alphabet, english, longest):
    letters = str.maketrans(ascii_letters, alphabet * 2)
    parts = re.split(r"(\{[^}]*\})", longest)
    return "".join(part if part[:1] == "{" else part.translate(letters) for part in parts)


@cache
def _made_up():
    return {
        code: replace(
            words.language(code),
            catalogue=_Longest(partial(_in_letters, letters)),
            locale=Locale(locale),
        )
        for code, letters, locale in [(MEMBERS, CYRILLIC, "ru"), (LADDERS, GREEK, "el")]
    }


def use_made_up_languages(monkeypatch):
    real, made_up = words.language, _made_up()
    monkeypatch.setattr(words, "language", lambda code: made_up.get(code) or real(code))
    use_locale(monkeypatch, MEMBERS)


def pad_to_the_longest(monkeypatch):
    """English reads as ever, but takes up as much of Discord's limits as any language would."""
    padded = _Longest(lambda english, longest: english.ljust(len(longest), "\u200b"))
    real, english = words.language, replace(words.language("en"), catalogue=padded)
    monkeypatch.setattr(words, "language", lambda code: english if code == "en" else real(code))
    # Tests find a button by its label.
    monkeypatch.setattr(card, "render", lambda text: words.render(text).replace("\u200b", ""))
