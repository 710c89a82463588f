"""A row for each player's starting rating."""

import re

from bot.errors import LadderError
from bot.files.outcomes import number
from bot.files.shapes.entrants import TooManyPlayers
from bot.files.shapes.gathering import Gathering
from bot.words import _

MAX_SEED = 10_000


def read(found: Gathering, column: int) -> None:
    for line, cells in found.rows():
        try:
            found.check_width(cells)
            who = found.entrants.side(cells, found.layout.sides[0])
            found.seeds |= _seed(who, cells[column], found.seeds)
        except TooManyPlayers:
            raise
        except LadderError as problem:
            found.problems.add(line, problem.words)


def _seed(who: list[int], text: str, seeds: dict[int, float]) -> dict[int, float]:
    # No rating is near 1, so here 1,234 and 1.234 can only have a thousands separator.
    rating = number(re.sub(r"^(\d)[,.' \xa0\u202f](?=\d{3}([.,]|$))", r"\1", text))
    if not who:
        raise LadderError(_("The player is missing."))
    if rating is None or not 0 <= rating <= MAX_SEED:
        raise LadderError(
            _("“{text}” is not a rating from 0 to {most:,}.", text=text[:40], most=MAX_SEED)
        )
    if who[0] in seeds:
        raise LadderError(_("This player is listed twice."))
    return {who[0]: rating}
