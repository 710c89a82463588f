"""A row for each match."""

import re
from functools import lru_cache

from bot.errors import LadderError
from bot.files.outcomes import Outcomes
from bot.files.shapes.gathering import ABOUT_THE_WHOLE_FILE, Gathering
from bot.files.vocabulary import means, remarked
from bot.words import ngettext

# "(def)" is more often a position than a default.
_ASIDE = re.compile(r"[(\[](?!def\b)([^()\[\]]{2,20})[)\]]$|^(w/o|w\.o\.?|walkover|forfeit)$")


def read(found: Gathering) -> None:
    layout, side = found.layout, found.entrants.side
    outcomes, columns = Outcomes(layout, found.pairs.split), layout.players
    excuse_in = lru_cache(1 << 16)(_excuse_in)
    alone = 0
    for row in found.rows():
        line, cells = row
        try:
            found.check_width(cells)
            why = None
            for column in columns:
                why = why or excuse_in(cells[column])
            if not why:
                result, score, why = outcomes.of(cells)
            if why or (layout.first_won and not any(cells[column] for column in columns)):
                found.left_out[why or "unplayed"] += 1
                continue
            first, second = side(cells, layout.sides[0]), side(cells, layout.sides[1])
            # Where a form has two columns for a side, someone who played alone fills in both.
            if len(columns) > 2 and (_one_twice(first) or _one_twice(second)):
                first, second = ([t[0]] if _one_twice(t) else t for t in (first, second))
                alone += 1
            found.add(row, first, second, result, score)
        except ABOUT_THE_WHOLE_FILE:
            raise
        except LadderError as problem:
            found.problems.add(line, problem.words)
    if alone:
        layout.notes.append(
            ngettext(
                "In {count:,} row, a name written twice on a side is one player.",
                "In {count:,} rows, a name written twice on a side is one player.",
                alone,
            )
        )


def _one_twice(team: list[int]) -> bool:
    return len(team) == 2 and team[0] == team[1]


def _excuse_in(name: str) -> str | None:
    """As in "BYE", "Walkover" or "Ann (DQ)"."""
    if means(name, "bye"):
        return "bye"
    aside = _ASIDE.search(name.lower())
    ending = remarked(aside[1] or aside[2]) if aside else None
    return ending if ending in ("bye", "walkover", "dq") else None
