"""The items of a JSON document's lists, one at a time: whole, it can take 40 times its size."""

import json
import re
from collections.abc import Iterator
from typing import TextIO

from bot.errors import LadderError
from bot.words import Words, _, joined, ngettext

MAX_DEPTH = 32
MAX_ITEM = 2_000_000
"""In characters. An item may be a whole tournament."""
FORM_THAT_WORKS = _(
    "This form works: {example}",
    example='[{"date": "2026-03-31", "winner": "Ann", "loser": "Ben"}]',
)

type Keys = tuple[str, ...]

_SPACE = re.compile(r"[\s\ufeff]*")
_decode = json.JSONDecoder().raw_decode


def refusal(seen: Words) -> LadderError:
    return LadderError(joined(" ", seen, FORM_THAT_WORKS))


def too_deep() -> LadderError:
    return refusal(
        ngettext(
            "The JSON is nested over {count} level deep.",
            "The JSON is nested over {count} levels deep.",
            MAX_DEPTH,
        )
    )


def items(file: TextIO) -> Iterator[tuple[Keys, object]]:
    """Each item of each outermost list, with the keys that lead to the list."""
    scanner = _Scanner(file)
    yield from scanner.items(())
    if scanner.peek():
        raise scanner.broken()


class _Scanner:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text, self._at = "", 0
        self._lines_before = 0
        self._ended = False

    def items(self, keys: Keys) -> Iterator[tuple[Keys, object]]:
        if len(keys) > MAX_DEPTH:
            raise too_deep()
        if self._took("["):
            for _item in self._until("]"):
                yield keys, self._value()
        elif self._took("{"):
            for _member in self._until("}"):
                if not isinstance(key := self._value(), str) or not self._took(":"):
                    raise self.broken()
                yield from self.items((*keys, key))
        else:
            self._value()

    def peek(self) -> str:
        """The next character that isn't a space, with room for a whole item behind it."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._ended or len(self._text) - self._at > MAX_ITEM:
                return self._text[self._at : self._at + 1]
            more = self._file.read(MAX_ITEM // 2)
            self._lines_before += self._text.count("\n", 0, self._at)
            self._text, self._at, self._ended = self._text[self._at :] + more, 0, not more

    def broken(self) -> LadderError:
        line = self._lines_before + self._text.count("\n", 0, self._at) + 1
        return refusal(_("The JSON is broken on line {line}.", line=line))

    def _took(self, character: str) -> bool:
        if found := self.peek() == character:
            self._at += 1
        return found

    def _until(self, closing: str) -> Iterator[None]:
        if self._took(closing):
            return
        yield
        while self._took(","):
            yield
        if not self._took(closing):
            raise self.broken()

    def _value(self) -> object:
        self.peek()
        try:
            value, self._at = _decode(self._text, self._at)
        except json.JSONDecodeError as error:
            cut_short = error.msg.startswith("Unterminated") or error.pos - self._at > MAX_ITEM - 10
            if self._ended or not cut_short:
                self._at = error.pos
                raise self.broken() from None
            raise refusal(
                ngettext(
                    "One item in the JSON is over {count:,} character long.",
                    "One item in the JSON is over {count:,} characters long.",
                    MAX_ITEM,
                )
            ) from None
        except ValueError:
            raise refusal(_("The JSON has a number with thousands of digits.")) from None
        except RecursionError:
            raise too_deep() from None
        return value
