"""Team-mates in one cell. A plus sign always joins them; other marks do if the file shows it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

from bot.files.choices import Question
from bot.files.headers import Layout
from bot.files.tables import Row
from bot.files.vocabulary import JOINS_ALSO_IN_NAMES, USUAL_JOINS, ending_in, hints, means
from bot.names import name_key
from bot.words import _

ROWS_SURVEYED = 20_000

_PLUS = re.compile(r"(?<=[^+\s])(?:\+|\s+\+\s*)(?=[^+\s])")
_JOINS = [re.compile(join, re.IGNORECASE) for join in USUAL_JOINS + JOINS_ALSO_IN_NAMES]
_ANY_JOIN = re.compile("|".join(join.pattern for join in _JOINS), re.IGNORECASE)
_LONGEST_TEAM = 400


class Pairs:
    def __init__(
        self, layout: Layout, rows: Callable[[], Iterator[Row]], answers: dict[str, str]
    ) -> None:
        self._layout, self._rows, self._answers = layout, rows, answers
        self._verdicts: dict[re.Pattern[str], bool] = {}

    def split(self, cell: str) -> list[str]:
        if len(cell) > _LONGEST_TEAM:
            return [cell]
        names = _PLUS.split(cell)
        if len(names) > 1 or not _ANY_JOIN.search(cell) or self._has_own_columns:
            return names
        for join in _JOINS:
            names = [part for name in names for part in self._split_at(join, name)]
        return names

    def _split_at(self, join: re.Pattern[str], cell: str) -> list[str]:
        if len(parts := _parts(join, cell)) == 1:
            return parts
        if join not in self._verdicts:
            self._verdicts[join] = self._joins_players(join, cell)
        return parts if self._verdicts[join] else [cell]

    @cached_property
    def _has_own_columns(self) -> bool:
        return len(self._layout.players) != 2 or bool(self._layout.ids) or self._layout.across

    @cached_property
    def _meetings(self) -> set[tuple[str, str]]:
        first, second = self._layout.players
        return {(row[first], row[second]) for _line, row in islice(self._rows(), ROWS_SURVEYED)}

    def _joins_players(self, join: re.Pattern[str], example: str) -> bool:
        key = f"pairs{_JOINS.index(join) + 1}"
        if (answer := self._answers.get(key)) in ("split", "whole"):
            return answer == "split"
        if (shown := self._shown(join, example)) is not None:
            return shown
        raise Question(
            _("Is “{name}” a team of players, or one name?", name=example[:60]),
            key,
            [("split", _("Rate each player")), ("whole", _("Rate it as one name"))],
        )

    def _shown(self, join: re.Pattern[str], example: str) -> bool | None:
        """Pairs meet other pairs, and their players turn up alone or with other partners."""
        cells = {example, *(cell for meeting in self._meetings for cell in meeting)} - {""}
        names = {cell: tuple(map(name_key, _parts(join, cell))) for cell in cells}
        pairs = {parts for parts in names.values() if len(parts) > 1}
        teams_of = Counter(name for team in {*map(frozenset, names.values())} for name in team)
        seated = {cell for cell, parts in names.items() if len(parts) > 1}
        games = [(one in seated) + (other in seated) for one, other in self._meetings]
        meet = _half([count == 2 for count in games if count])
        mix = _half([all(teams_of[name] > 1 for name in pair) for pair in pairs])
        some_mix = _half([any(teams_of[name] > 1 for name in pair) for pair in pairs])
        common = len(pairs) > 1 and 2 * len(seated) >= len(cells)
        if join.pattern in USUAL_JOINS:
            if mix and meet:
                return True
            return None if meet or some_mix or common else False

        heading = self._layout.heading(self._layout.players[0])
        if hints(heading, "chess"):
            return False
        # Surnames and first names recur as well, but each keeps to its own end.
        firsts, lasts = ({parts[end] for parts in names.values()} for end in (0, -1))
        either_end = firsts & lasts
        cross = _half([not either_end.isdisjoint(pair) for pair in pairs])
        if mix and meet and cross:
            return True
        of_teams = hints(heading, "several") and (meet or common)
        return None if of_teams or (meet and (mix or cross)) else False


def _half(facts: list[bool]) -> bool:
    return any(facts) and 2 * sum(facts) >= len(facts)


def _parts(join: re.Pattern[str], cell: str) -> list[str]:
    parts = [part.strip() for part in join.split(cell[: _LONGEST_TEAM + 1])]
    if len(parts) == 1 or means(cell, "nobody") or (len(cell) < 5 and ending_in(cell)):
        return [cell]
    return parts if all(any(map(str.isalpha, p)) or p.startswith("<@") for p in parts) else [cell]
