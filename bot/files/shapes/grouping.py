"""With a row for each player, which rows make up one match."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import batched

import numpy as np

from bot.errors import LadderError
from bot.files import dates
from bot.files.choices import ask
from bot.files.placings import totals
from bot.files.shapes.gathering import ABOUT_THE_WHOLE_FILE, Gathering
from bot.files.tables import Row
from bot.names import name_key
from bot.words import _

type _Key = tuple[str, str]

_CLOCK = re.compile(r"\d\d?:\d\d.*")
_LONGEST_WAIT = 3600
"""Seconds between two players' rows of one match, on either side of midnight."""


def grouped(found: Gathering) -> Iterator[list[Row]]:
    """A match's rows need not be together. Each is let go at its last row, to save memory."""
    keys = np.fromiter((hash(key) for key, _row in _keyed(found, found.quiet_rows())), np.int64)
    is_last = np.zeros(len(keys), bool)
    is_last[len(keys) - 1 - np.unique(keys[::-1], return_index=True)[1]] = True
    waiting: dict[_Key, list[Row]] = {}
    for (key, row), last in zip(_keyed(found, found.rows()), is_last, strict=True):
        if key is None:
            found.left_out["totals"] += 1
        elif not row[1][found.layout.match[0]]:
            found.problems.add(row[0], _("It doesn't say which match it belongs to."))
        else:
            waiting.setdefault(key, []).append(row)
        if last and key in waiting:
            yield from _games_in(found, waiting.pop(key))
    yield from waiting.values()


def _keyed(found: Gathering, rows: Iterable[Row]) -> Iterator[tuple[_Key | None, Row]]:
    """With what was written only in a match's first row filled in. A row of totals has no key."""
    layout = found.layout
    column, key = layout.match[0], ("", "")
    above: list[str] = []
    seated: set[str] = set()
    for line, written in rows:
        if totals.is_labelled(found, written):
            yield None, (line, written)
            continue
        cells, before = written.copy(), key
        if above and layout.match_written_once and not cells[column]:
            cells[column] = above[column]
        follows = bool(above) and cells[column] == above[column]
        if follows and not any(written[c] for c in layout.date):
            for c in layout.date:
                cells[c] = above[c]
        date, player = found.date_cell(cells), cells[layout.players[0]]
        # Numbers may start again each day.
        key = (date, "") if column in layout.date else (cells[column], _CLOCK.sub("", date))
        if key != before:
            if follows and column not in layout.date and player not in seated:
                key = before if _one_sitting(found, found.date_cell(above), date) else key
            seated = seated if key == before else set()
        seated.add(player)
        above = cells
        yield key, (line, cells)


def _one_sitting(found: Gathering, *both: str) -> bool:
    """Whether neighbouring rows with one match number belong together, though their days differ."""
    if any(map(dates.is_missing, both)):
        return False
    try:
        earlier, later = sorted(found.time_of(text).instant for text in both)
    except ABOUT_THE_WHOLE_FILE:
        raise
    except LadderError:
        return True  # So that the whole match is reported, and none of it is imported.
    return later - earlier <= _LONGEST_WAIT


def _games_in(found: Gathering, rows: list[Row]) -> list[list[Row]]:
    """One name, such as “Catan”, may stand for several games in a day."""
    if len(rows) < 4 or found.layout.exported:
        return [rows]

    def players(game: Iterable[Row]) -> set[str]:
        return {name_key(cells[found.layout.players[0]]) for _line, cells in game}

    match, count = rows[0][1][found.layout.match[0]], len(players(rows))
    if count == len(rows) and any(map(str.isdecimal, match)):
        return [rows]
    by_time = defaultdict[str, list[Row]](list)
    for row in rows:
        by_time[found.date_cell(row[1])].append(row)
    in_turn = [[*game] for game in batched(rows, count, strict=False)]
    for games in [*by_time.values()], in_turn if len(rows) % count == 0 else []:
        if len(games) > 1 and all(1 < len(game) == len(players(game)) for game in games):
            question = _(
                "“{match}”, from line {line}, seems to be several games. Is each a match?",
                match=match[:40],
                line=rows[0][0],
            )
            options = {"yes": _("Yes"), "no": _("No")}
            if ask(found.choices.answers, question, "several", options) == "yes":
                return games
    return [rows]
