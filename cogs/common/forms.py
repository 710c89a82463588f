"""Pop-up forms. Like buttons, they are answered through the router, and so survive a restart."""

from collections.abc import Mapping
from typing import Any

from discord import ui

from cogs.common.call import Call


async def show_form(
    call: Call, title: str, custom_id: str, fields: Mapping[str, ui.Item[Any]]
) -> None:
    form = ui.Modal(title=title, custom_id=custom_id)
    for label, component in fields.items():
        form.add_item(ui.Label(text=label, component=component))
    form.stop()
    await call.interaction.response.send_modal(form)


def answers(call: Call) -> dict[str, Any]:
    """A submitted form's text and choices, by custom id."""
    fields = (label["component"] for label in call.data["components"])
    return {field["custom_id"]: field.get("value", field.get("values")) for field in fields}
