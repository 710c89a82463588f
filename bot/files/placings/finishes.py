"""From how each side finished to a match's places and points, whatever the file's shape."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from statistics import fmean
from typing import NamedTuple

from bot.errors import LadderError
from bot.files.choices import ask
from bot.files.placings.figures import UNFINISHED
from bot.files.shapes.gathering import ABOUT_THE_WHOLE_FILE, Gathering, line_of
from bot.files.tables import Row
from bot.records.matches import Outcome, places_by
from bot.scores import Score, Set
from bot.words import _

SURVEYED = 1000
"""So many matches show what kind of file it is."""


class Finish(NamedTuple):
    """One side's."""

    players: list[int]
    place: float
    """Lower is better. Where a file gives no places, all but a named winner are level."""
    points: float | None = None


class Written(NamedTuple):
    """A match, as its file has it."""

    row: Row
    sides: list[Finish]
    score: str | None = None
    """Such as `6–4, 6–2`, in place of points."""


def gather(
    found: Gathering, matches: Iterable[list[Row]], read: Callable[[list[Row]], Written | str]
) -> None:
    """`read` is given a match's rows, and may say instead why they are left out."""
    written = _readable(found, matches, read)
    top = [*islice(written, SURVEYED)]
    found.free_for_all |= any(len(match.sides) > 2 for match in top)
    scoring = _Scoring(found, top)
    for match in chain(top, written):
        try:
            found.add_placings(match.row, [side.players for side in match.sides], scoring.of(match))
        except ABOUT_THE_WHOLE_FILE:
            raise
        except LadderError as problem:
            found.problems.add(match.row[0], problem.words)


def _readable(
    found: Gathering, matches: Iterable[list[Row]], read: Callable[[list[Row]], Written | str]
) -> Iterator[Written]:
    for rows in matches:
        try:
            for _line, cells in rows:
                found.check_width(cells)
            match = read(rows)
            if isinstance(match, str):
                found.left_out[match] += 1
                continue
            found.check_dates(rows)
            if len(match.sides) < 2:
                raise LadderError(_("Its match has only one side."))
            yield match
        except ABOUT_THE_WHOLE_FILE:
            raise
        except LadderError as problem:
            found.problems.add(line_of(problem, rows), problem.words)


class _Scoring:
    def __init__(self, found: Gathering, top: list[Written]) -> None:
        self._found, layout = found, found.layout
        self._placed = bool(layout.place or layout.first_won)
        votes = Counter(_winner_is_low(match.sides) for match in top)
        for low in (False, True):
            if votes[low] > 4 * votes[not low]:
                found.low_points_win = low

    def of(self, match: Written) -> Outcome:
        places = [side.place for side in match.sides]
        points = tuple(side.points for side in match.sides)
        if all(own is None for own in points):
            return Outcome(places_by(places), match.score)
        ranks = places_by(places if self._placed else self._order(match.sides))
        if any(own is None and rank < max(ranks) for own, rank in zip(points, ranks, strict=True)):
            return Outcome(ranks)  # On record, having no points means not having finished.
        if len(points) > 2 or self._found.free_for_all:
            return Outcome(ranks, Outcome.by_points(points).score)
        ours, theirs = points
        if ours is None or theirs is None or min(ours, theirs) < 0:
            return Outcome(ranks)
        score = Score((Set(ours, theirs),))
        return Outcome(ranks, str(score) if score.fits(Outcome(ranks).result) else None)

    def _order(self, sides: list[Finish]) -> list[float]:
        """By points, among which a named winner breaks a tie."""
        sign = 1 if self._low_wins() else -1
        keys = []
        for side in sides:
            if side.place == UNFINISHED:
                keys.append((UNFINISHED, UNFINISHED))
            elif side.points is None:
                raise LadderError(_("A player has no points. Write DNF if they didn't finish."))
            else:
                keys.append((sign * side.points, side.place))
        if min(keys)[1] > min(side.place for side in sides):
            raise LadderError(_("The winner doesn't have the best points."))
        return [*map(sorted(keys).index, keys)]

    def _low_wins(self) -> bool:
        found, ladder = self._found, self._found.choices.ladder
        if found.low_points_win is not None:
            return found.low_points_win
        if ladder and "wins" not in found.choices.answers:
            return ladder.low_points_win
        question = _("The file gives points, but no places. Which wins?")
        options = {"high": _("The most points"), "low": _("The fewest points")}
        found.low_points_win = ask(found.choices.answers, question, "wins", options) == "low"
        return found.low_points_win


def _winner_is_low(sides: list[Finish]) -> bool | None:
    scored = [(s.place, s.points) for s in sides if s.points is not None and s.place != UNFINISHED]
    best = min((place for place, _points in scored), default=0)
    winners = [points for place, points in scored if place == best]
    others = [points for place, points in scored if place > best]
    if not others or fmean(winners) == fmean(others):
        return None
    return fmean(winners) < fmean(others)
