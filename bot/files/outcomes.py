"""Who won, from however a row says it. Where it says so twice, the two must agree."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from bot.errors import LadderError
from bot.files.headers import Layout
from bot.files.vocabulary import ENDINGS, RESULTS, ending_in, folded, hints, means, remarked, word
from bot.names import name_key
from bot.scores import Score, Set, parse_score
from bot.words import _

_VALUES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_LABELS = {"a": 1.0, "1": 1.0, "b": 0.0, "2": 0.0}
_NOT_A_WIN = re.compile(r"\b(draw|tie|remis|stalemate|cancel|void|postpon|abandon)", re.IGNORECASE)
_NOT_MATCHES = "bye", "walkover", "dq", "unplayed"

type Said = tuple[str | float, ...]
"""Cells, with the result that it implies in place of each that names a side."""

type Marked = tuple[str | None, ...]


class Outcome(NamedTuple):
    """From the first side's point of view."""

    result: float = 0.5
    score: str | None = None
    left_out: str | None = None
    """Why it is no match: an ending of the vocabulary."""


def number(text: str) -> float | None:
    """With a decimal point or comma. `1,234` could be either, and is neither."""
    text = unicodedata.normalize("NFKC", text.replace("½", ".5").replace("−", "-"))
    if re.fullmatch(r"\d(\.\d+)?[eE][+-]?0?\d", text):
        return float(text)
    readable = re.fullmatch(r"[+-]?(\d{1,9}([.,](\d{1,2}|\d{4,}))?|0?[.,]\d+|\d{3,}\.\d+)", text)
    return float(text.replace(",", ".")) if readable else None


def result_word(text: str) -> float | None:
    return next((_VALUES[k] for k, words in RESULTS.items() if words.fullmatch(word(text))), None)


def _score(text: str) -> Score | None:
    rest, retirements = ENDINGS["retired"].subn("", folded(text))
    if not retirements:
        return parse_score(text)
    score = parse_score(re.sub(r"\(\W*\)", "", rest).strip(" .,;"))
    return Score(score.sets if score else (), retired=True)


@lru_cache(maxsize=4096)
def stated(text: str, is_score: bool = False) -> float | Score | None:
    """Unless the column is one of scores, 1-0 is a result, as in chess."""
    if is_score and (score := _score(text)):
        return score
    if (result := result_word(text)) is not None:
        return result
    return value if (value := number(text)) in (0, 0.5, 1) else _score(text)


class Outcomes:
    def __init__(self, layout: Layout, split: Callable[[str], list[str]]) -> None:
        self._layout, self._split = layout, split
        self._is_chess = hints(layout.heading(layout.players[0]), "chess") and all(
            "score" not in folded(layout.heading(column)) for column in layout.result
        )
        self._plain = layout.sets + layout.points + layout.draw
        self._columns = layout.winner + layout.result + self._plain
        self._decided = lru_cache(8192)(self._decide)

    def of(self, cells: list[str], marked: Marked, stayed: tuple[float, ...] = ()) -> Outcome:
        """`stayed` has the result that each player's retirement implies."""
        layout = self._layout
        said: list[str | float] = []
        for column in layout.winner:
            text = layout.words.get(cells[column], cells[column])
            result = self._side_named(text, cells)
            said.append(text if result is None else result)
        for column in layout.result:
            text = layout.words.get(cells[column], cells[column])
            result = self._side_named(text, cells) if stated(text) is None else None
            said.append(text if result is None else result)
        for column in self._plain:
            said.append(cells[column])
        return self._decided(tuple(said), marked, stayed)

    def _side_named(self, text: str, cells: list[str]) -> float | None:
        """By a player's name, a team's, or the header of its column."""
        if not text:
            return None
        sides = [[cells[column] for column in side] for side in self._layout.sides]
        first, second = text in sides[0], text in sides[1]
        if not (first or second):
            keys = {name_key(text), *map(name_key, [*text.split("+"), *self._split(text)])} - {""}
            first, second = (
                any(name_key(name) in keys for cell in side for name in [cell, *self._split(cell)])
                for side in sides
            )
            if not (first or second):
                headings = (self._layout.heading(side[0]) for side in self._layout.sides)
                first, second = (name_key(heading) in keys for heading in headings)
        return float(first) if first != second else None

    def _decide(self, said: Said, marked: Marked, stayed: tuple[float, ...]) -> Outcome:
        layout = self._layout
        row = dict(zip(self._columns, said, strict=True))
        texts = {column: cell for column, cell in row.items() if isinstance(cell, str)}
        # Within a misspelt winner's name, a short word is no ending.
        endings = {(remarked if c in layout.winner else ending_in)(t) for c, t in texts.items()}
        endings.update(marked)
        if -1 in (number(texts[column]) for column in layout.points):
            endings.add("dq")
        if self._is_chess and any(word(texts.get(c, "")) == "0-0" for c in layout.result):
            endings.add("walkover")  # Neither turned up.
        if why := next((ending for ending in _NOT_MATCHES if ending in endings), None):
            return Outcome(left_out=why)
        if any(means(texts[column], "yes") for column in layout.draw):
            return Outcome(0.5)

        results = _named_results(layout, row)
        winner_named = layout.first_won or bool(results)
        score, unread = _read_results(layout, row, results, winner_named)
        sets = [texts[c].strip("-–") for c in layout.sets if not means(texts[c], "no_result")]
        if sets:
            unread = " ".join(sets)
            score = _score(unread) or score
        if not all(means(texts[column], "no_result") for column in layout.points):
            points = [texts[column] for column in layout.points]
            ours, theirs = map(number, points)
            if ours is not None and theirs is not None and layout.low_wins:
                results.add(0.5 if ours == theirs else float(ours < theirs))
            elif ours is not None and theirs is not None and min(ours, theirs) >= 0:
                score, winner_named = Score((Set(ours, theirs),)), layout.first_won
            elif (result := result_word(points[0])) is not None:
                results.add(result)
            else:
                unread = "–".join(points)
        if winner_named and not score:
            _check_finished([texts.get(c, "") for c in layout.result + layout.sets + layout.points])
        if "draw" in endings and not (score and score.result != 0.5):
            results.add(0.5)
        if layout.first_won and not results:
            results.add(1.0)
        if stayed or "retired" in endings:
            return _retirement(results.union(stayed), score)
        return _agreed(results, score, unread, winner_named)


def _named_results(layout: Layout, row: dict[int, str | float]) -> set[float]:
    cells = [row[column] for column in layout.winner]
    results = {cell for cell in cells if isinstance(cell, float)}
    others = [cell for cell in cells if isinstance(cell, str) and not means(cell, "no_result")]
    if others and not results:
        if word(others[0]) in _LABELS and len(others) == 1:
            results = {_LABELS[word(others[0])]}
        elif result_word(others[0]) == 0.5:
            results = {0.5}
        else:
            raise LadderError(_("The winner, “{name}”, is neither player.", name=others[0][:40]))
    return {1 - result for result in results} if layout.names_the_loser else results


def _read_results(
    layout: Layout, row: dict[int, str | float], results: set[float], winner_named: bool
) -> tuple[Score | None, str | None]:
    """Adds to `results`. Returns any score, and any text that meant nothing."""
    score, unread = None, None
    for column in layout.result:
        if not isinstance(text := row[column], str):
            results.add(text)
        elif isinstance(value := stated(text, "score" in layout.heading(column).casefold()), Score):
            score = value
        elif value is not None:
            # Beside a named winner, 1-0 is a score, and W is someone's own point of view.
            if value == 0.5 or not winner_named:
                results.add(value)
        elif _NOT_A_WIN.search(text):
            raise LadderError(
                _("“{text}” is not a result. Write a draw as 0.5 or draw.", text=text[:40])
            )
        elif not means(text, "no_result"):
            unread = text
    return score, unread


def _check_finished(scores: list[str]) -> None:
    for text in scores:
        if means(text, "to_come"):
            raise LadderError(_("It names a winner, but its score is “{text}”.", text=text[:40]))


def _retirement(results: set[float], score: Score | None) -> Outcome:
    """Whoever retired may have been ahead, so the score can't say who won."""
    if results >= {0.0, 1.0}:
        raise LadderError(_("Someone retired, and the row gives two different winners."))
    if results not in ({0.0}, {1.0}):
        raise LadderError(_("Someone retired, and the row doesn't say who won."))
    return Outcome(results.pop(), str(Score(score.sets if score else (), retired=True)))


def _agreed(
    results: set[float], score: Score | None, unread: str | None, winner_named: bool
) -> Outcome:
    if score and winner_named and results == {1 - score.result}:
        score = score.flipped()  # A lone score is often written from the winner's side.
    if score:
        results.add(score.result)
    if len(results) > 1:
        raise LadderError(_("The result and the score, or two results, contradict each other."))
    if not results and unread:
        raise LadderError(
            _(
                "“{text}” is not a result. Use 1, 0.5 or 0, a score like 3-1, or the winner's"
                " name.",
                text=unread[:40],
            )
        )
    if not results:
        return Outcome(left_out="unplayed")
    return Outcome(results.pop(), str(score) if score else None)
