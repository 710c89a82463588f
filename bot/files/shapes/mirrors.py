"""Files that list each match twice, once from each side."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np

from bot.files.choices import Choices, ask
from bot.files.contents import Problems
from bot.files.headers import Layout
from bot.files.tables import Row
from bot.files.vocabulary import hints
from bot.names import name_key
from bot.rating.arrays import Bools, Ints, Matches
from bot.scores import seen_from
from bot.words import _

_SURVEYED = 200
_MIXER = 0x5851F42D4C957F2D


def each_match_once(
    layout: Layout,
    rows: Callable[[], Iterable[Row]],
    matches: Matches,
    scores: list[str | None],
    lines: Ints,
    choices: Choices,
    problems: Problems,
) -> tuple[Ints, int]:
    """The positions of the matches to keep, and how many others are only their second views."""
    kept = np.arange(len(matches))
    if layout.first_won or not layout.sides[1]:
        return kept, 0
    top = [cells for _line, cells in islice(rows(), _SURVEYED)]
    mirrors = _second_views(layout, top, matches, scores, choices.answers)
    kept = np.delete(kept, mirrors)
    disputed = _at_odds(layout, top, rows(), lines[kept])
    for line in lines[kept[disputed]].tolist():
        problems.add(line, _("The other side's row for this match disagrees with it."))
    return kept[~disputed], len(mirrors)


def _second_views(
    layout: Layout,
    top: list[list[str]],
    matches: Matches,
    scores: list[str | None],
    answers: dict[str, str],
) -> Ints:
    """The positions of the rows to leave out. A rematch with the sides swapped looks the same."""
    none = np.zeros(0, np.int64)
    if len(scores) < 2:
        return none
    own_view = _own_view(layout)
    if not (own_view or _look_mirrored(matches, scores)):
        return none
    mirrors = _mirrors(matches, scores)
    ids = _id_columns(layout)
    shared = bool(_shared(ids, top))
    if not len(mirrors) or (own_view and shared):
        return mirrors
    if own_view and not ids and 2 * len(mirrors) == len(scores):
        return mirrors
    question = _(
        "Some rows have the same date and outcome, with the sides swapped. Is each such pair one"
        " match, or two?"
    )
    options = {"one": _("One match, from each side"), "two": _("Two matches")}
    return mirrors if ask(answers, question, "mirrored", options) == "one" else none


def _at_odds(layout: Layout, top: list[list[str]], rows: Iterable[Row], lines: Ints) -> Bools:
    """Which of these lines, left after `_second_views`, still share their players and match id."""
    if not (len(lines) and _own_view(layout) and (ids := _shared(_id_columns(layout), top))):
        return np.zeros(len(lines), bool)
    seats = [column for side in layout.sides for column in side]
    keyed = (
        (line, hash((cells[ids[0]], *sorted(name_key(cells[seat]) for seat in seats))))
        for line, cells in rows
    )
    every_line, keys = np.fromiter(keyed, (np.int64, 2)).T
    ours = keys[every_line.searchsorted(lines)]
    _keys, position, counts = np.unique(ours, return_inverse=True, return_counts=True)
    twice: Bools = counts[position] == 2
    return twice


def _own_view(layout: Layout) -> bool:
    return hints(layout.heading(layout.sides[1][0]), "opponent")


def _look_mirrored(matches: Matches, scores: list[str | None]) -> bool:
    """Nearly all of the first rows, or of the file if everyone is on each side equally often."""
    seats = np.bincount(matches.player)
    as_first = np.bincount(matches.player[matches.side % 2 == 0], minlength=len(seats))
    if not np.array_equal(2 * as_first, seats):
        scores = scores[:_SURVEYED]
        matches = next(iter(matches.parts(_SURVEYED)))
    return 2 * len(_mirrors(matches, scores)) >= 0.9 * len(scores)


def _id_columns(layout: Layout) -> list[int]:
    return [column for column, text in enumerate(layout.header) if hints(text, "match")]


def _shared(columns: list[int], rows: list[list[str]]) -> list[int]:
    """Those that number the matches, with two rows to most."""
    sizes = {column: [*Counter(row[column] for row in rows).values()] for column in columns}
    return [c for c, its in sizes.items() if max(its) == 2 and 2 * its.count(2) >= len(its)]


def _mirrors(matches: Matches, scores: list[str | None]) -> Ints:
    """The later row of each pair, one for one."""
    facts, swapped = _fingerprints(matches, scores)
    order = facts.argsort(kind="stable")
    starts = np.append(True, np.diff(facts[order]) != 0)
    # Among equals, a row mirrors an earlier one if it brings the two views nearer to balance.
    steps = np.where(swapped[order], np.int8(1), np.int8(-1))
    before = steps.cumsum(dtype=np.int32) - steps
    before -= before[starts][starts.cumsum() - 1]
    later: Ints = np.sort(order[before * steps < 0])
    return later


def _fingerprints(matches: Matches, scores: list[str | None]) -> tuple[Ints, Bools]:
    """A number that both views of a match share, and which view each row is."""
    # A sum of random numbers identifies a team, in whatever order it is written.
    labels = np.random.default_rng(0).integers(2**62, size=matches.player.max() + 1)
    teams = np.zeros(2 * len(scores), np.int64)
    np.add.at(teams, matches.side, labels[matches.player])
    first, second = teams[::2], teams[1::2]
    swapped = first > second
    views = {score: (hash(score), hash(seen_from(1, score))) for score in {*scores}}
    seen = (views[score][side] for score, side in zip(scores, swapped.tolist(), strict=True))
    facts = np.fromiter(seen, np.int64)
    half_points = (2 * np.where(swapped, 1 - matches.result, matches.result)).astype(np.int64)
    for part in np.minimum(first, second), np.maximum(first, second), half_points:
        facts = facts * _MIXER + part
    return facts * _MIXER + matches.played_at, swapped
