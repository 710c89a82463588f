"""The picker of members and guests, which opens when a ladder turns out to be for teams."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.ladder.core.context import Person
from bot.ladder.core.players import Guest, Guests, NeedsTeams, Picked
from bot.words import Words, _, pgettext, render
from cogs.common.call import Call
from cogs.common.card import route
from cogs.replies.forms import answers, picked_members, show_form

MOST_TYPED = 1000
_TEXTS = {"score": pgettext("of a match", "Score")}

type Field = tuple[Words, ui.Item[Any]]


class Picker(NamedTuple):
    members: Words
    guests: Words
    """The labels of a side's two fields."""
    first: Person | Guest | None
    """None for the caller's own side, in which they are not picked."""


@asynccontextmanager
async def teams_if_needed(
    call: Call, then: str, pickers: Sequence[Picker], *rest: str, **texts: str | None
) -> AsyncIterator[None]:
    """`then` is the form's custom id, to which the ladder's id and `rest` are added.

    A form has five fields, so there is room for one text.
    """
    try:
        yield
    except NeedsTeams as needed:
        size, fields = needed.ladder.settings.team_size, list[Field]()
        for side, picker in enumerate(pickers):
            fields += _fields(side, picker, size if picker.first else size - 1)
        for name, typed in texts.items():
            box: ui.TextInput[Any] = ui.TextInput(
                custom_id=name, default=typed and typed[:60], required=False, max_length=60
            )
            fields.append((_TEXTS[name], box))
        title = _("Who plays in this {size}v{size}?", size=size)
        await show_form(call, title, route(then, needed.ladder.id, *rest), fields)


async def ask_for_a_team(call: Call, then: str, picker: Picker, count: int) -> None:
    """One side alone, which `picked` gives as the first."""
    await show_form(call, _("Who is on the team?"), then, _fields(0, picker, count))


def _fields(side: int, picker: Picker, count: int) -> list[Field]:
    first = picker.first
    menu: ui.UserSelect[Any] = ui.UserSelect(
        custom_id=str(side),
        default_values=[discord.Object(first.user_id)] if isinstance(first, Person) else [],
        min_values=0,  # They may all be guests.
        max_values=count,
        required=False,
    )
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=f"guests{side}",
        default=first.typed[:MOST_TYPED] if isinstance(first, Guest) else None,
        placeholder=render(_("Not on Discord? Their names, with commas")),
        required=False,
        max_length=MOST_TYPED,
    )
    return [(_("{side} ({count})", side=picker.members, count=count), menu), (picker.guests, box)]


def picked(call: Call) -> tuple[list[Picked], list[Picked]]:
    def team(side: int) -> list[Picked]:
        return [*picked_members(call, str(side)), Guests(answers(call).get(f"guests{side}") or "")]

    return team(0), team(1)


def own_pickers(opponent: Person | Guest) -> list[Picker]:
    return [
        Picker(_("Your team-mates"), _("Guests on your team"), None),
        Picker(_("Opponents"), _("Guests on their team"), opponent),
    ]
