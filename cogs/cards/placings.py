"""Phrases for matches of many players, which stay short however many there were."""

from collections.abc import Sequence

from bot.records.matches import Outcome
from bot.records.phrases import a_few, ordinal
from bot.records.players import Player
from bot.words import Message, _, ngettext
from cogs.common.text import Markup, md, name, names


def some_names(players: Sequence[Player], most: int = 5) -> Markup:
    if len(players) <= most:
        return names(players)
    return md(a_few([name(player, 14) for player in players], most))


def place(outcome: Outcome, side: int) -> Message:
    own = outcome.places[side]
    if outcome.places.count(own) == 1:
        return ordinal(own)
    if outcome.came_last(side):
        return _("joint last")
    return _("joint {place}", place=ordinal(own))


def finish(outcome: Outcome, side: int) -> Message:
    """As in `joint 2nd of 8 (54 points)`."""
    told = _("{place} of {sides}", place=place(outcome, side), sides=len(outcome.places))
    if not outcome.points or (points := outcome.points[side]) is None:
        return told
    return ngettext(
        "{finish} ({points:,.12g} point)",
        "{finish} ({points:,.12g} points)",
        int(abs(points)) if points.is_integer() else 2,
        finish=told,
        points=points,
    )
