"""Pop-up forms. Like buttons, they are answered through the router, and so survive a restart."""

from collections.abc import Sequence
from typing import Any

from discord import ui

from bot.ladder.core.context import Person
from bot.words import Words, render
from cogs.common.call import Call


async def show_form(
    call: Call, title: Words, custom_id: str, fields: Sequence[tuple[Words, ui.Item[Any]]]
) -> None:
    form = ui.Modal(title=render(title), custom_id=custom_id)
    for label, component in fields:
        form.add_item(ui.Label(text=render(label), component=component))
    form.stop()
    await call.interaction.response.send_modal(form)


def answers(call: Call) -> dict[str, Any]:
    """A submitted form's text and choices, by custom id."""
    fields = (label["component"] for label in call.data["components"])
    return {field["custom_id"]: field.get("value", field.get("values")) for field in fields}


def picked_members(call: Call, field: str) -> list[Person]:
    users, members = (call.data["resolved"].get(kind, {}) for kind in ("users", "members"))

    def person(user_id: str) -> Person:
        user, nick = users[user_id], members.get(user_id, {}).get("nick")
        name = nick or user.get("global_name") or user["username"]
        return Person(int(user_id), name, user.get("bot", False), user_id in members)

    return [*map(person, answers(call)[field])]
