"""Pop-up forms. Like buttons, they are answered through the router, and so survive a restart."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ComponentType, ui
from discord.ui.select import BaseSelect

from bot.ladder.core import previews
from bot.ladder.core.context import Person
from bot.ladder.core.refused_forms import RefusedForm
from bot.words import Words, _, render
from cogs.common.call import Call
from cogs.common.card import Card, button, route
from cogs.common.open_forms import answers
from cogs.common.router import Router
from cogs.common.text import escape

__all__ = ["answers", "picked_members", "reopen_form", "show_form"]


async def show_form(
    call: Call, title: Words, custom_id: str, fields: Sequence[tuple[Words, ui.Item[Any]]]
) -> None:
    described = [(render(label), item.to_component_dict()) for label, item in fields]
    await reopen_form(call, RefusedForm(title=render(title), custom_id=custom_id, fields=described))


async def reopen_form(call: Call, refused: RefusedForm) -> None:
    if call.interaction.response.is_done():  # A form can only be the first answer.
        again = route("pick-again", await call.service.jot(previews.keep, refused))
        opener = button(_("Open the form"), again, discord.ButtonStyle.primary)
        await call.send(Card(content=escape(refused.title), rows=[[opener]]), private=True)
        return
    form = ui.Modal(title=refused.title, custom_id=refused.custom_id)
    for label, field in refused.fields:
        form.add_item(ui.Label(text=label, component=_item(field)))
    form.stop()
    router = call.bot.get_cog("Router")
    assert isinstance(router, Router)
    router.forms.opened(call, refused)
    await call.interaction.response.send_modal(form)


def _item(field: Any) -> ui.Item[Any]:
    if field["type"] == ComponentType.text_input.value:
        return ui.TextInput.from_component(discord.TextInput(field))
    menu: BaseSelect[Any] = ui.Select.from_component(discord.SelectMenu(field))
    menu.required = field["required"]  # discord.py leaves it behind.
    return menu


def picked_members(call: Call, field: str) -> list[Person]:
    users, members = (call.data.get("resolved", {}).get(kind, {}) for kind in ("users", "members"))

    def person(user_id: str) -> Person:
        user, nick = users[user_id], members.get(user_id, {}).get("nick")
        name = nick or user.get("global_name") or user["username"]
        roles = frozenset(map(int, members.get(user_id, {}).get("roles", [])))
        return Person(int(user_id), name, user.get("bot", False), user_id in members, roles)

    return [*map(person, answers(call).get(field) or [])]
