"""The players that a file names."""

import re

from bot.errors import LadderError
from bot.files.contents import Entrant
from bot.files.headers import Layout
from bot.files.shapes.pairs import Pairs
from bot.files.vocabulary import means
from bot.files.writing import unguarded
from bot.names import MAX_NAME, tidy
from bot.words import _, joined, ngettext

MAX_PLAYERS = 100_000

_ACCOUNT = re.compile(r"<@!?(\d{1,19})>|(\d{17,19})")
_ROUNDED_ACCOUNT = re.compile(r"\d[.,]\d+[eE]\+?1[6-8]")


class TooManyPlayers(LadderError):
    def __init__(self) -> None:
        why = ngettext(
            "The file names over {count:,} player.",
            "The file names over {count:,} players.",
            MAX_PLAYERS,
        )
        super().__init__(joined(" ", why, _("Check which columns hold the names.")))


class Entrants:
    def __init__(self, layout: Layout, pairs: Pairs) -> None:
        self.all: list[Entrant] = []
        self._layout, self._pairs = layout, pairs
        self._holds_teams = bool(layout.sides[1]) or layout.across
        self._by_key: dict[str, int] = {}
        self._ids: dict[str, str] = {}
        self._by_cells: dict[str | tuple[str, str], list[int]] = {}

    def side(self, cells: list[str], columns: list[int]) -> list[int]:
        team = []
        for column in columns:
            name, id_column = cells[column], self._layout.ids.get(column)
            account = None if id_column is None else cells[id_column]
            written = name if account is None else (name, account)
            if (players := self._by_cells.get(written)) is None:
                if len(self._by_cells) > MAX_PLAYERS:  # Teams can far outnumber players.
                    self._by_cells.clear()
                players = self._by_cells[written] = self._in_cell(name, account, columns)
            team += players
        return team

    def _in_cell(self, text: str, account: str | None, columns: list[int]) -> list[int]:
        if rounded := _ROUNDED_ACCOUNT.search(account or text):
            raise LadderError(_("A spreadsheet has rounded the Discord id {id}.", id=rounded[0]))
        names = [text]
        if account is None:
            # With a column for each player, a plus sign is part of a name.
            if len(columns) == 1 and self._holds_teams:
                names = self._pairs.split(text)
            names = [name for name in names if not (means(name, "nobody") or means(name, "bye"))]
        found = (self._find(name, account or "") for name in names)
        return [index for index in found if index is not None]

    def _find(self, name: str, account: str) -> int | None:
        name = tidy(unguarded(name))
        if len(name) > MAX_NAME:
            raise LadderError(
                ngettext(
                    "The name “{name}…” is over {count} character long.",
                    "The name “{name}…” is over {count} characters long.",
                    MAX_NAME,
                    name=name[:20],
                )
            )
        entrant = Entrant(name, None)
        if found := _ACCOUNT.fullmatch(account.lstrip("'") or name):
            if not 0 < (user_id := int(found[1] or found[2])) < 2**63:
                raise LadderError(_("{text} is not a Discord id.", text=found[0]))
            entrant = Entrant(name if account else "", user_id)
        elif not name:
            return None
        elif account and self._ids.setdefault(entrant.key, account) != account:
            raise LadderError(
                _("Two players with different ids are called “{name}”. Rename one.", name=name)
            )
        index = self._by_key.setdefault(entrant.key, len(self.all))
        if index == len(self.all):
            if index == MAX_PLAYERS:
                raise TooManyPlayers
            self.all.append(entrant)
        return index
