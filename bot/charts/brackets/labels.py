"""Entrants' names and seeds."""

from bot.brackets.model import Entrant
from bot.charts.brackets.sheet import Sheet
from bot.charts.labels import DistinctNames


class Labels(DistinctNames[Entrant]):
    def __init__(self, sheet: Sheet) -> None:
        entrants = [*sheet.seeds, *(placing.entrant for placing in sheet.placings)]
        super().__init__({entrant: sheet.names.get(entrant, "") for entrant in entrants})
        self.seeds = self.numbers
