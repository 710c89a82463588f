"""What the user has said about a file, and the questions that are put to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import LadderError
from bot.files.dates import Order
from bot.words import Words


@dataclass(frozen=True, slots=True)
class Named:
    """The user's own word on the columns: each a header, or a number counted from 1."""

    date: Sequence[str] = ()
    first: Sequence[str] = ()
    second: Sequence[str] = ()
    outcome: Sequence[str] = ()


class LadderKind(NamedTuple):
    free_for_all: bool
    low_points_win: bool


@dataclass(frozen=True, slots=True)
class Choices:
    columns: Named = field(default_factory=Named)
    date_order: Order | None = None
    date: str | None = None
    """For the rows that have none."""
    sheet: str | None = None
    """By name, or by number from 1."""
    answers: dict[str, str] = field(default_factory=dict)
    """By each question's key."""
    ladder: LadderKind | None = None
    """None if the import would create it."""


class Question(LadderError):
    """The file can be read in several ways. Each option is an answer, and its label."""

    def __init__(self, words: Words, key: str, options: Sequence[tuple[str, Words]]) -> None:
        super().__init__(words)
        self.key, self.options = key, options


def ask(answers: Mapping[str, str], question: Words, key: str, options: Mapping[str, Words]) -> str:
    """The user's answer, once there is one."""
    if answers.get(key) not in options:
        raise Question(question, key, [*options.items()])
    return answers[key]
