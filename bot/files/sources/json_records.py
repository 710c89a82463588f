"""JSON: one list of records, bare or inside an object, or a bracket site's answer."""

import re
from collections.abc import Iterator
from typing import Any, TextIO

from bot.errors import LadderError
from bot.files.sources import brackets, json_stream, startgg
from bot.files.sources.challonge import Challonge
from bot.files.sources.json_stream import FORM_THAT_WORKS, MAX_DEPTH, Keys, refusal, too_deep
from bot.files.sources.rows import (
    MAX_COLUMNS,
    MAX_ROWS,
    Opened,
    Packed,
    Row,
    as_text,
    too_many_columns,
    too_many_rows,
)
from bot.words import Words, _, joined

_NESTING = {dict, list}


def is_json(opening: str) -> bool:
    return bool(re.match(r'\[\s*([\[{\]"]|[-\d.]+\s*,|\d{20})|\{\s*["}]', opening))


def open_json(file: TextIO) -> Opened:
    records, challonge, sets = _Records(), Challonge(), list[brackets.Pairing]()
    api_error = ""
    for count, (keys, item) in enumerate(json_stream.items(file)):
        if count == MAX_ROWS:
            raise too_many_rows()
        if keys == ("errors",) and (message := _error_message(item)):
            api_error = api_error or message
        for key, found in _objects(keys[-1] if keys else "", item, len(keys) + 1):
            challonge.notice(key, found)
            if startgg.is_set(key, found):
                sets.append(startgg.pairing(found))
        if isinstance(item, dict):
            records.add(keys, item)
        elif not keys:
            raise refusal(_("The JSON is a list of lists or values, where I need one of objects."))
    if api_error:  # Any matches that came with it may be only some of them.
        raise LadderError(
            _(
                "The file holds an error from the API: “{error}”. Fix the request and save its"
                " answer again.",
                error=api_error[:200],
            )
        )
    if pairings := [*challonge.pairings(), *sets]:
        return brackets.opened(pairings)
    return records.opened()


def _error_message(error: object) -> str:
    """As GraphQL and both of Challonge's versions give it."""
    texts = (brackets.text_at(error, *keys) for keys in (["message"], ["detail"], ["title"], []))
    return next(filter(None, texts), "")


def _objects(key: str, value: object, depth: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object at any depth, with the key that it or its list is under."""
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, dict):
        yield key, value
        if not _NESTING.isdisjoint(map(type, value.values())):
            for inner_key, inner in value.items():
                yield from _objects(inner_key, inner, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            yield from _objects(key, inner, depth + 1)


class _Records:
    def __init__(self) -> None:
        self._lists: list[Keys] = []
        self._header: dict[str, None] = {}
        self._nested: set[str] = set()
        self._packed = Packed()

    def add(self, keys: Keys, record: dict[str, object]) -> None:
        if keys not in self._lists and len(self._lists) < 3:
            self._lists.append(keys)
        if len(self._lists) > 1:
            return
        if not record.keys() <= self._header.keys():
            self._header |= dict.fromkeys(record)
            if len(self._header) > MAX_COLUMNS:
                raise too_many_columns()
        cells = [self._cell(key, record.get(key)) for key in self._header]
        self._packed.add(self._packed.count + 1, cells)

    def _cell(self, key: str, value: object) -> str:
        if not isinstance(value, dict | list):
            return as_text(value)
        if isinstance(value, list) and _NESTING.isdisjoint(map(type, value)):
            return " + ".join(map(as_text, value))  # A team.
        self._nested.add(key)
        return ""

    def opened(self) -> Opened:
        if not self._lists:
            raise refusal(_("The JSON holds no list of matches."))
        if len(self._lists) > 1:
            names = _listed([".".join(keys) for keys in self._lists])
            raise refusal(
                _("The JSON has several lists, such as {names}. I need one.", names=names)
            )
        caveat = None
        if self._nested:
            seen = _(
                "I can't read the objects or lists nested under {names}.",
                names=_listed([key for key in self._header if key in self._nested]),
            )
            caveat = joined(" ", seen, FORM_THAT_WORKS)
            if len(self._header) - len(self._nested) < 2:
                raise LadderError(caveat)
        return Opened(self._rows, self._packed.count + 1, caveat)

    def _rows(self) -> Iterator[Row]:
        header = [*self._header]
        kept = [column for column, key in enumerate(header) if key not in self._nested]
        yield 0, [as_text(header[column]) for column in kept]
        for number, cells in self._packed:
            if len(cells) < len(header) or self._nested:
                cells = [cells[column] if column < len(cells) else "" for column in kept]
            yield number, cells


def _listed(keys: list[str]) -> Words:
    return joined(", ", *(f"“{as_text(key[:40])}”" for key in keys[:5]))
