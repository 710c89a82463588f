"""Who won, from however a row says it. Where it says so twice, the two must agree."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bot.errors import LadderError
from bot.files.headers import Layout
from bot.names import name_key
from bot.scores import Score, Set, parse_score
from bot.words import _

_DRAWS = "d draw drawn drew tie tied remis unentschieden ½ ½-½ 1/2 1/2-1/2 0.5-0.5 ="
_WORDS = (
    dict.fromkeys(["w", "win", "won", "1-0"], 1.0)
    | dict.fromkeys(["l", "loss", "lost", "lose", "0-1"], 0.0)
    | dict.fromkeys(_DRAWS.split(), 0.5)
)


_NOT_A_WIN = re.compile(r"\b(draw|tie|remis|stalemate|cancel|void|postpon|abandon)", re.IGNORECASE)
_LABELS = {"a": 1.0, "1": 1.0, "b": 0.0, "2": 0.0}


def number(text: str) -> float | None:
    """With a decimal point or comma. `1,234` could be either, and is neither."""
    text = unicodedata.normalize("NFKC", text.replace("½", ".5"))
    if re.fullmatch(r"\d(\.\d+)?[eE][+-]?0?\d", text):
        return float(text)
    readable = re.fullmatch(r"[+-]?(\d{1,9}([.,](\d{1,2}|\d{4,}))?|0?[.,]\d+|\d{3,}\.\d+)", text)
    return float(text.replace(",", ".")) if readable else None


def _finished(text: str) -> Score | None:
    """Whoever retired may have been ahead, so that score can't say who won."""
    score = parse_score(text)
    return score if score and not score.retired else None


@lru_cache(maxsize=4096)
def _stated(text: str, is_score: bool) -> float | Score | None:
    """Unless the column is one of scores, 1-0 is a result, as in chess."""
    if is_score and (score := _finished(text)):
        return score
    if (word := name_key(text).replace("–", "-").replace("⁄", "/")) in _WORDS:
        return _WORDS[word]
    return value if (value := number(text)) in (0, 0.5, 1) else _finished(text)


def outcome(
    layout: Layout, cells: list[str], sides: Sequence[Sequence[str]]
) -> tuple[float, Score | None]:
    """The first side's result, and the score from its point of view."""
    if any(name_key(cells[column]) in ("1", "true", "yes", "y", "x") for column in layout.draw):
        return 0.5, None
    results: set[float] = set()
    score, unread = None, None
    winner_named = layout.first_won
    if winners := [cells[column] for column in layout.winner if cells[column]]:
        results = {r for text in winners if (r := _winner(layout, text, sides)) is not None}
        if not results and (label := name_key(winners[0])) in _LABELS and len(winners) == 1:
            results = {_LABELS[label]}
        if not results and _WORDS.get(name_key(winners[0])) != 0.5:
            raise LadderError(_("The winner, “{name}”, is neither player.", name=winners[0][:40]))
        results, winner_named = results or {0.5}, True
    for column in layout.result:
        text = cells[column]
        is_score = bool(layout.header) and "score" in layout.header[column].casefold()
        if isinstance(stated := _stated(text, is_score), Score):
            score = stated
        elif stated is not None:
            # Beside a named winner, 1-0 is a score, and W is someone's own point of view.
            if stated == 0.5 or not winner_named:
                results.add(stated)
        elif (result := _winner(layout, text, sides)) is not None:
            results.add(result)
        elif _NOT_A_WIN.search(text):
            raise LadderError(
                _("“{text}” is not a result. Write a draw as 0.5 or draw.", text=text[:40])
            )
        elif text:
            unread = text
    if layout.sets and (text := " ".join(cells[c].strip("[]-–") for c in layout.sets).strip()):
        score = _finished(text) or score
        unread = text
    if layout.points and any(texts := [cells[column] for column in layout.points]):
        ours, theirs = map(number, texts)
        if ours is None or theirs is None or min(ours, theirs) < 0:
            unread = "–".join(texts)
        else:
            score, winner_named = Score((Set(ours, theirs),)), layout.first_won

    if layout.first_won and not results:
        results.add(1.0)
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
        raise LadderError(_("It has no result."))
    return results.pop(), score


def _winner(layout: Layout, text: str, sides: Sequence[Sequence[str]]) -> float | None:
    """By a player's name, a team's, or the header of its column."""
    keys = {name_key(text), *map(name_key, text.split("+"))}
    by_name = [bool(keys & {*map(name_key, side)}) for side in sides]
    by_header = [
        bool(layout.header) and name_key(layout.header[c[0]]) in keys for c in layout.sides
    ]
    first, second = by_name if any(by_name) else by_header
    return float(first) if first != second else None
