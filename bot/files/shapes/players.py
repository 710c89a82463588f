"""A row for each player, grouped by a column that names the match, in matches of two sides."""

import re
from collections.abc import Iterable

from bot.errors import LadderError
from bot.files.choices import ask
from bot.files.headers import Layout
from bot.files.outcomes import Outcome, number, stated
from bot.files.placings.figures import UNFINISHED, is_unfinished
from bot.files.shapes.doubts import Doubts
from bot.files.shapes.gathering import ABOUT_THE_WHOLE_FILE, Gathering, line_of
from bot.files.tables import Row
from bot.files.vocabulary import ending_in, means, word
from bot.names import name_key
from bot.scores import Score, Set
from bot.words import Words, _

type Side = list[list[str]]


class _FreeForAll(LadderError):
    pass


def read(found: Gathering, groups: Iterable[list[Row]]) -> None:
    layout, doubts, ladder = found.layout, Doubts(found), found.choices.ladder
    layout.low_wins = bool(ladder and ladder.low_points_win)
    for rows in groups:
        group = [cells for _line, cells in rows]
        try:
            for cells in group:
                found.check_width(cells)
            if why := _no_match(found, group):
                found.left_out[why] += 1
                continue
            found.check_dates(rows)
            sides = _sides(layout, group)
            outcome = _outcome(found, doubts, group, *sides)
            if outcome.result == 0.5 and not outcome.left_out:
                outcome = doubts.drawn(outcome)
            if outcome.left_out:
                found.left_out[outcome.left_out] += 1
                continue
            first, second = (
                [who for cells in side for who in found.entrants.side(cells, layout.players)]
                for side in sides
            )
            found.add(rows[0], first, second, outcome.result, outcome.score)
        except ABOUT_THE_WHOLE_FILE:
            raise
        except LadderError as problem:
            if isinstance(problem, _FreeForAll) and not ladder:
                _ask_about_sides(found, rows[0][0])
            found.problems.add(line_of(problem, rows), problem.words)
    doubts.settle()


def _ask_about_sides(found: Gathering, line: int) -> None:
    question = _(
        "Most matches have two sides, but the one on line {line} has more. Is that right?",
        line=line,
    )
    options = {"many": _("These are free-for-alls"), "two": _("No, that is a mistake")}
    ask(found.choices.answers, question, "sides", options)


def _no_match(found: Gathering, group: Side) -> str | None:
    layout = found.layout
    if any(means(cells[layout.players[0]], "bye") for cells in group):
        return "bye"
    columns = layout.result + layout.place + layout.points
    said = [layout.words.get(cells[c], cells[c]) for cells in group for c in columns]
    endings = {*map(ending_in, said), *(mark for cells in group for mark in found.marks.of(cells))}
    if all(means(text, "no_result") for text in said):
        endings.add("unplayed")
    return next((why for why in ("bye", "walkover", "dq", "unplayed") if why in endings), None)


def standing(layout: Layout, cells: list[str], group: Side) -> float:
    """Higher is better."""
    column = (layout.result or layout.place or layout.points)[0]
    text = layout.words.get(cells[column], cells[column])
    if not layout.result:
        value = number(re.sub(r"(?<=\d)(?:st|nd|rd|th|\.|o)$", "", word(text)))
        if value is not None:
            return -value if layout.place or layout.low_wins else value
        if is_unfinished(text):
            return -UNFINISHED
    elif (won := _named_as_winner(layout, name_key(text), cells, group)) is not None:
        return float(won)
    elif isinstance(result := stated(text), float):
        return result
    elif means(text, "yes"):
        return 1
    elif means(text, "no") or not text or ending_in(text) == "retired":
        return 0
    raise LadderError(_("“{text}” is not a result, a place or a score.", text=text[:40]))


def _named_as_winner(layout: Layout, winner: str, cells: list[str], group: Side) -> bool | None:
    """None unless every row of the match names the same player or team."""
    if len({row[layout.result[0]] for row in group}) > 1:
        return None
    for column in layout.team or layout.players:
        if winner in (name_key(row[column]) for row in group):
            return winner == name_key(cells[column])
    return None


def _sides(layout: Layout, group: Side) -> list[Side]:
    by_team = bool(layout.team) and all(cells[layout.team[0]] for cells in group)
    if len(group) == 2 and not by_team:
        return [group[:1], group[1:]]
    sides: dict[str | float, Side] = {}
    for cells in group:
        side = name_key(cells[layout.team[0]]) if by_team else standing(layout, cells, group)
        sides.setdefault(side, []).append(cells)
    # With no teams named, one winner and several losers are not two sides.
    if len(sides) > 2 or (not by_team and len({*map(len, sides.values())}) > 1):
        raise _FreeForAll(_("Its match has more than two sides."))
    if len(sides) < 2:
        raise LadderError(_("Its match has only one side."))
    return [*sides.values()]


def _adds_up(found: Gathering, group: Side, first: Side, second: Side) -> bool:
    """Whether the rows hold each player's own points. One match that shows it speaks for all."""
    layout, answers = found.layout, found.choices.answers
    if layout.result or layout.place or not layout.team:
        return False
    points = ({standing(layout, cells, group) for cells in side} for side in (first, second))
    if "add" not in answers and all(len(values) == 1 for values in points):
        return False
    return ask(answers, whether_to_add(layout), "add", {"yes": _("Yes"), "no": _("No")}) == "yes"


def whether_to_add(layout: Layout) -> Words:
    return _(
        "Team-mates have different numbers under “{column}”. Is a side's score their sum?",
        column=layout.title(layout.points[0]),
    )


def _outcome(found: Gathering, doubts: Doubts, group: Side, first: Side, second: Side) -> Outcome:
    layout = found.layout
    if _adds_up(found, group, first, second):
        totals = [sum(standing(layout, c, group) for c in side) for side in (first, second)]
        score = Score((Set(totals[0], totals[1]),))
        return Outcome(score.result, str(score) if min(totals) >= 0 else None)
    ours, theirs = ({standing(layout, cells, group) for cells in side} for side in (first, second))
    if len(ours) > 1 or len(theirs) > 1:
        raise LadderError(_("Team-mates in its match have different results."))
    one, other = ours.pop(), theirs.pop()
    if layout.result and all(means(cells[layout.result[0]], "no") for cells in group):
        if not doubts.is_draw(_("In some matches, neither side won. What does that mean?"), "none"):
            return Outcome(left_out="unplayed")
    elif layout.result and one + other != 1:
        raise LadderError(_("The two sides' results in its match contradict each other."))
    result = 0.5 if one == other else float(one > other)
    # Points that differ among team-mates are their own, and not the match's score.
    points = [
        {number(cells[c]) for cells in side for c in layout.points} for side in (first, second)
    ]
    match [*points[0]], [*points[1]]:
        case [float(scored)], [float(conceded)] if min(scored, conceded) >= 0:
            score = Score((Set(scored, conceded),))
            return Outcome(result, str(score) if score.fits(result) else None)
    return Outcome(result)
