"""The line of a member's own profile that says what they need next, and its buttons."""

from typing import Any

from discord import ButtonStyle, ui

from bot.ladder.views.next_step import AnyMatch, Climb, Gap, NextStep
from bot.words import Message, _, ngettext
from cogs.common.card import button, route
from cogs.common.text import clipped, name, role


def next_step_line(step: NextStep) -> Message:
    match step:
        case AnyMatch():
            return _("One match, won or lost, puts you on the board.")
        case Gap(0, rank):
            return _("Your score is less than a point behind number {rank:,}.", rank=rank)
        case Gap(points, rank):
            return ngettext(
                "Your score is {count:,} point behind number {rank:,}.",
                "Your score is {count:,} points behind number {rank:,}.",
                points,
                rank=rank,
            )
        case _:
            return _climb(step)


def _climb(climb: Climb) -> Message:
    wins, (rank, tier) = _wins(climb), climb.prize
    if not tier:
        return _("{wins} would make you number {rank:,}.", wins=wins, rank=rank)
    if not rank:
        return _("{wins} would earn you {tier}.", wins=wins, tier=role(tier.role_id))
    return _(
        "{wins} would make you number {rank:,} and earn you {tier}.",
        wins=wins,
        rank=rank,
        tier=role(tier.role_id),
    )


def _wins(climb: Climb) -> Message:
    one, *others = map(name, dict.fromkeys(climb.wins))
    if climb.instead:
        return _("One win against {one} or {other}", one=one, other=name(climb.instead))
    match others, len(climb.wins):
        case [other], _:
            return _("Wins against {one} and {other}", one=one, other=other)
        case [other, third], _:
            return _("Wins against {one}, {other} and {third}", one=one, other=other, third=third)
        case [], 1:
            return _("One win against {one}", one=one)
        case [], 2:
            return _("Two wins against {one}", one=one)
        case _:
            return _("Three wins against {one}", one=one)


def challenge_buttons(ladder_id: int, climb: Climb) -> list[ui.Button[Any]]:
    return [
        button(
            _("Challenge {player}", player=clipped(rival.name, 24)),
            route("challenge", ladder_id, rival.id),
            ButtonStyle.primary,
        )
        for rival in dict.fromkeys([*climb.wins, climb.instead])
        if rival
    ]
