"""Rows that could be draws, or fixtures that were never played."""

from functools import cached_property

from bot.errors import LadderError
from bot.files.choices import ask
from bot.files.outcomes import Outcome
from bot.files.shapes.gathering import ABOUT_THE_WHOLE_FILE, Gathering
from bot.files.tables import Row
from bot.files.vocabulary import means, role_of
from bot.words import Words, _


class Doubts:
    def __init__(self, found: Gathering) -> None:
        self._found, layout = found, found.layout
        outcome = layout.winner + layout.result
        self._winner = [c for c in outcome if role_of(layout.heading(c)) in ("winner", "loser")]
        self._nil_alls = self._other_draws = 0

    def is_draw(self, question: Words, key: str) -> bool:
        options = {"draw": _("A draw"), "unplayed": _("Not played")}
        return ask(self._found.choices.answers, question, key, options) == "draw"

    def drawn(self, outcome: Outcome) -> Outcome:
        """Whether 0–0 is in doubt is known only once every draw has been seen."""
        if not outcome.score or outcome.score.strip("0–, "):
            self._other_draws += 1
            return outcome
        self._nil_alls += 1
        unplayed = self._found.choices.answers.get("nil") == "unplayed"
        return Outcome(left_out="unplayed") if unplayed else outcome

    def settle(self) -> None:
        if 0 < self._nil_alls < self._found.count and not self._other_draws:
            self.is_draw(_("The file's only draws are 0–0. What does that score mean?"), "nil")

    def is_blank_draw(self, row: Row) -> bool:
        """Of a row with no result. After the last result, it is a fixture still to come."""
        cells, layout = row[1], self._found.layout
        names = [cells[side[0]] for side in layout.sides]
        if not self._winner or any(not name or means(name, "nobody") for name in names):
            return False
        if any(cells[c].strip("-–—") for c in layout.winner + layout.result + layout.points):
            return False
        when, last = self._when(row), self._last_played
        if when is None or last is None or when > last:
            return False
        question = _("Some rows among the played matches name no winner. What does that mean?")
        return self.is_draw(question, "blank")

    @cached_property
    def _last_played(self) -> int | None:
        rows = self._found.looking_ahead()
        played = (row for row in rows if not means(row[1][self._winner[0]], "no_result"))
        return max((when for when in map(self._when, played) if when is not None), default=None)

    def _when(self, row: Row) -> int | None:
        if not self._found.layout.date:
            return row[0]
        try:
            return self._found.time_of(self._found.date_cell(row[1])).instant
        except ABOUT_THE_WHOLE_FILE:
            raise
        except LadderError:
            return None
