"""The member picker, which a command opens when its ladder turns out to be for teams."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.ladder.core.context import Person
from bot.ladder.core.players import NeedsTeams
from bot.words import Words, _
from cogs.common.call import Call
from cogs.common.card import route
from cogs.replies.forms import picked_members, show_form


class Picker(NamedTuple):
    label: Words
    first: Person | None
    """None for the caller's own side, in which they are not picked."""


_FIELDS = {"score": _("Score"), "date": _("Date")}


@asynccontextmanager
async def teams_if_needed(
    call: Call, then: str, pickers: Sequence[Picker], **texts: str | None
) -> AsyncIterator[None]:
    """`then` is the form's custom id, to which the ladder's id is added."""
    try:
        yield
    except NeedsTeams as needed:
        size, fields = needed.ladder.settings.team_size, list[tuple[Words, ui.Item[Any]]]()
        for side, (label, first) in enumerate(pickers):
            count = size if first else size - 1
            menu: ui.UserSelect[Any] = ui.UserSelect(
                custom_id=str(side),
                default_values=[discord.Object(first.user_id)] if first else [],
                min_values=1 if first else count,  # Discord wants no fewer defaults than this.
                max_values=count,
                required=True,
            )
            fields.append((_("{side} ({count})", side=label, count=count), menu))
        for name, typed in texts.items():
            box: ui.TextInput[Any] = ui.TextInput(
                custom_id=name, default=typed and typed[:60], required=False, max_length=60
            )
            fields.append((_FIELDS[name], box))
        title = _("Who plays in this {size}v{size}?", size=size)
        await show_form(call, title, route(then, needed.ladder.id), fields)


def picked(call: Call) -> tuple[list[Person], list[Person]]:
    return picked_members(call, "0"), picked_members(call, "1")


def own_pickers(opponent: Person) -> list[Picker]:
    return [Picker(_("Your team-mates"), None), Picker(_("Opponents"), opponent)]
