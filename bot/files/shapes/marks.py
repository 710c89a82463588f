"""What a row's other columns say of its match: a status, a note, or a yes or no."""

import re
from functools import lru_cache

from bot.files.choices import ask
from bot.files.headers import Layout
from bot.files.outcomes import result_word
from bot.files.vocabulary import ending_in, folded, means, noted, plain, remarked
from bot.words import _

_WHO_RETIRED = re.compile(
    r"(.+?),? (?:(?:was|got|is) )?(?:(?:injured|hurt|ill|sick),? (?:and |so )?)?"
    r"(?:retire[ds]|had to retire)\b"
)


class Marks:
    def __init__(self, layout: Layout, answers: dict[str, str]) -> None:
        self._layout, self._answers = layout, answers
        self.exist = bool(layout.status or layout.remarks or layout.flags or layout.required)
        self._status = lru_cache(4096)(self._read_status)

    def of(self, cells: list[str]) -> tuple[str | None, ...]:
        """Endings of the vocabulary, or "draw"."""
        layout = self._layout
        found = [self._status(column, cells[column]) for column in layout.status]
        found += [noted(cells[column]) for column in layout.remarks]
        found += [ending for c, ending in layout.flags.items() if means(cells[c], "yes")]
        found += [self._requirement(column, cells[column]) for column in layout.required]
        return tuple(found)

    def retired(self, cells: list[str]) -> list[int]:
        """The columns of the players who retired, if a note names them."""
        notes = (folded(cells[c]) for c in self._layout.remarks + self._layout.status)
        names = {found[1] for note in notes if (found := _WHO_RETIRED.match(note))}
        return [column for column in self._layout.players if folded(cells[column]) in names]

    def _requirement(self, column: int, text: str) -> str | None:
        if means(text, "no"):
            return "unplayed"
        if text:
            return None if means(text, "yes") else self._status(column, text)
        question = _(
            "Some rows have nothing under “{column}”. Do those matches count?",
            column=self._layout.title(column),
        )
        options = {"yes": _("Rate them"), "no": _("Leave them out")}
        answer = ask(self._answers, question, f"empty{column + 1}", options)
        return None if answer == "yes" else "unplayed"

    def _read_status(self, column: int, text: str) -> str | None:
        if mark := ending_in(text) or remarked(text):
            return mark
        for mark in ("unplayed", "walkover"):
            if means(text, f"status_{mark}"):
                return mark
        if means(text, "status_played") or means(text, "no_result"):
            return None
        prefix = f"status{column + 1}-"
        ignored = any(k.startswith(prefix) and v == "ignore" for k, v in self._answers.items())
        if ignored or result_word(text) is not None:
            return None
        question = _(
            "Do the matches with “{text}” under “{column}” count?",
            text=text[:40],
            column=self._layout.title(column),
        )
        options = {
            "yes": _("Rate them"),
            "no": _("Leave them out"),
            "ignore": _("Ignore unknown words in this column"),
        }
        key = prefix + (plain(text) or text.encode().hex())[:40]
        return "unplayed" if ask(self._answers, question, key, options) == "no" else None
