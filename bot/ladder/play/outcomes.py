"""Results and scores as people type them, checked against a ladder."""

from collections.abc import Iterable

from bot.errors import LadderError
from bot.ladder.core.ladders import Ladder
from bot.records.matches import DRAW, LOSS, WIN, Outcome
from bot.scores import Score, parse_score
from bot.words import _, joined

_RESULTS = {WIN: _("a win"), DRAW: _("a draw"), LOSS: _("a loss")}


def _parsed(typed: str) -> Score:
    if score := parse_score(typed):
        return score
    raise LadderError(
        _("“{typed}” is not a score. Write it like 3-1, or 6-4 3-6 7-5.", typed=typed[:60])
    )


def result_of(typed: str | None) -> float:
    if typed is None or _parsed(typed).retired:
        raise LadderError(_("That doesn't say who won. Pick the result too."))
    return _parsed(typed).result


def own(ladder: Ladder, side: int, result: float, typed: str | None) -> Outcome:
    """From what a player says of their own side."""
    return Outcome.for_side(side, result, checked_score(ladder, result, typed, own=True))


def filled_in(said: Outcome, known: Iterable[Outcome | None]) -> Outcome:
    """A result with no score takes the first that was given for the same result."""
    return next((outcome for outcome in known if outcome and outcome.covers(said)), said)


def checked_score(
    ladder: Ladder, result: float, typed: str | None, *, own: bool = False
) -> str | None:
    """The score in its stored spelling, once it and the result make sense on this ladder."""
    if result == DRAW and not ladder.settings.allow_draws:
        raise LadderError(_("{ladder} doesn't allow draws.", ladder=ladder.name))
    if typed is None:
        return None
    score = _parsed(typed)
    if score.fits(result):
        return str(score)
    if score.retired:
        raise LadderError(_("A retirement is a win for the other side, and never a draw."))
    clash = _(
        "{score} is {found}, not {wanted}.",
        score=str(score),
        found=_RESULTS[score.result],
        wanted=_RESULTS[result],
    )
    advice = _("Put your own score first.") if own else _("Put the winner's score first.")
    raise LadderError(joined(" ", clash, advice))
