"""A row for each match."""

import re
from functools import lru_cache

from bot.errors import LadderError
from bot.files.outcomes import Outcome, Outcomes
from bot.files.shapes.doubts import Doubts
from bot.files.shapes.gathering import ABOUT_THE_WHOLE_FILE, Gathering
from bot.files.vocabulary import ending_in, means, remarked
from bot.words import ngettext

_NO_MATCH = "bye", "walkover", "dq"
# "(def)" is more often a position than a default.
_ASIDE = re.compile(r"[(\[](?!def\b)([^()\[\]]{2,20})[)\]]$|^(w/o|w\.o\.?|walkover|forfeit)$")
_RETIRED = re.compile(
    r"\s*[(\[](?:ret(?:'?d|ired)?|rtd|dnf|aufg(?:abe)?|ab|rit)\.?[)\]]|\s+(?:ret\.|retired)$",
    re.IGNORECASE,
)


def read(found: Gathering) -> None:
    layout, side = found.layout, found.entrants.side
    outcomes, columns = Outcomes(layout, found.pairs.split), layout.players
    excuse_in = lru_cache(1 << 16)(_excuse_in)
    marks, doubts = found.marks, Doubts(found)
    alone = 0
    for row in found.rows():
        line, cells = row
        try:
            found.check_width(cells)
            why = None
            for column in columns:
                why = why or excuse_in(cells[column])
            marked = marks.of(cells) if marks.exist else ()
            if why or "retired" in marked:
                cells, outcome = _with_asides(found, outcomes, cells)
            else:
                outcome = outcomes.of(cells, marked)
            if outcome.result == 0.5:
                if not outcome.left_out:
                    outcome = doubts.drawn(outcome)
                elif outcome.left_out == "unplayed" and not any(marked):
                    outcome = Outcome(0.5) if doubts.is_blank_draw(row) else outcome
            result, score, why = outcome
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
    doubts.settle()
    if alone:
        layout.notes.append(
            ngettext(
                "In {count:,} row, a name written twice on a side is one player.",
                "In {count:,} rows, a name written twice on a side is one player.",
                alone,
            )
        )


def _with_asides(
    found: Gathering, outcomes: Outcomes, cells: list[str]
) -> tuple[list[str], Outcome]:
    """For a row with more than names in its players' cells, or a retirement. Returns bare names."""
    layout, bare = found.layout, cells.copy()
    excuses = {column: _excuse_in(cells[column]) for column in layout.players}
    for why in excuses.values():
        if why in _NO_MATCH:
            return cells, Outcome(left_out=why)
    retired = [column for column, why in excuses.items() if why == "retired"]
    for column in retired:
        bare[column] = _RETIRED.sub("", cells[column])
    if_beaten = {column: float(column in layout.sides[1]) for column in layout.players}
    stayed = tuple(if_beaten[column] for column in retired + found.marks.retired(bare))
    outcome = outcomes.of(bare, found.marks.of(cells), stayed)
    # Someone who wins as "DQ" goes by those initials.
    for column, why in excuses.items():
        if why == "ruled_out" and outcome.result == if_beaten[column]:
            return cells, Outcome(left_out=ending_in(cells[column]) or "dq")
    return bare, outcome


def _one_twice(team: list[int]) -> bool:
    return len(team) == 2 and team[0] == team[1]


def _excuse_in(name: str) -> str | None:
    """As in "BYE", "Walkover" or "Ann (DQ)"."""
    if means(name, "bye"):
        return "bye"
    if means(name, "ruled_out"):
        return "ruled_out"
    if _RETIRED.search(name[-100:]):
        return "retired"
    aside = _ASIDE.search(name.lower())
    ending = remarked(aside[1] or aside[2]) if aside else None
    return ending if ending in _NO_MATCH else None
