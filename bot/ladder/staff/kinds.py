"""The three kinds of ladder, and the sizes that each starts with."""

from typing import Literal

from bot.errors import LadderError
from bot.ladder.core.settings import LadderSettings
from bot.records.matches import MOST_AT_A_TABLE
from bot.words import _

type Kind = Literal["duels", "teams", "free-for-all"]

USUAL_TEAM = 2
USUAL_SMALLEST_TABLE = 3
USUAL_LARGEST_TABLE = 8


def first_settings(kind: Kind | None, sizes: dict[str, int]) -> LadderSettings:
    """`sizes` are the settings that the organiser gave. Without a kind, they imply one."""
    given = LadderSettings().changed(sizes)
    if kind == "free-for-all" or (kind is None and given.free_for_all):
        return _for_tables(given.team_size, sizes)
    if given.free_for_all:
        raise LadderError(
            _("Duels and team matches have two sides. For tables, choose the kind free-for-all.")
        )
    if kind == "duels" and given.team_size > 1:
        raise LadderError(_("Duels are 1 against 1. For a team size, choose the kind teams."))
    if kind == "teams" and given.team_size == 1:
        if "team_size" in sizes:
            raise LadderError(_("A team has 2 players or more. For 1 against 1, choose duels."))
        return given.changed({"team_size": USUAL_TEAM})
    return given


def _for_tables(team_size: int, sizes: dict[str, int]) -> LadderSettings:
    room = MOST_AT_A_TABLE // team_size
    if room < USUAL_SMALLEST_TABLE:
        raise LadderError(
            _(
                "A table seats {most} players, so a free-for-all's teams have up to {size}.",
                most=MOST_AT_A_TABLE,
                size=MOST_AT_A_TABLE // USUAL_SMALLEST_TABLE,
            )
        )
    usual = LadderSettings(
        smallest_table=USUAL_SMALLEST_TABLE, largest_table=min(USUAL_LARGEST_TABLE, room)
    )
    settings = usual.changed(sizes)
    if not settings.free_for_all:
        raise LadderError(_("A free-for-all needs a largest table of 3 or more."))
    return settings
