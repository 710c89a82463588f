"""What every event has."""

import re
from abc import abstractmethod
from collections.abc import Callable

from bot.ladder.core.saved import Saved
from bot.words import Words, joined

type NameOf = Callable[[int], object]


class Event(Saved):
    @property
    def players(self) -> list[int]:
        """Whom it is about."""
        return []

    @property
    def numbers(self) -> list[int]:
        """The matches that it lists without their players."""
        return []

    @abstractmethod
    def told(self, name_of: NameOf) -> Words: ...


class Sentence(Event, kind="sentence"):
    """As format 1 wrote every event: in English, with players as {12}."""

    text: str

    @property
    def players(self) -> list[int]:
        return [int(player) for player in re.findall(r"\{(\d+)\}", self.text)]

    @property
    def numbers(self) -> list[int]:
        return [int(number) for number in re.findall(r"#(\d+)", self.text)]

    def told(self, name_of: NameOf) -> Words:
        parts = enumerate(re.split(r"\{(\d+)\}", self.text))
        return joined("", *(name_of(int(part)) if index % 2 else part for index, part in parts))
