"""What someone has asked of an import."""

from dataclasses import dataclass, field

from bot.files import dates
from bot.files.choices import Choices, Named
from bot.ladder.core.context import Person


@dataclass(frozen=True, slots=True)
class Request:
    ladder: str | None = None
    columns: Named = field(default_factory=Named)
    date_order: dates.Order | None = None
    date: str | None = None
    skip_problems: bool = False
    time_zone: str | None = None
    """For a ladder that the import creates."""
    links: dict[str, Person] | None = None
    """The members whom names stand for, as previewed. Without it, known members are matched."""
    sheet: str | None = None
    answers: dict[str, str] = field(default_factory=dict)
    keep_likely_repeats: bool = False

    @property
    def choices(self) -> Choices:
        return Choices(self.columns, self.date_order, self.date, self.sheet, self.answers)
