"""Keeps what was entered in a form that is refused."""

from typing import Any

from discord import ComponentType

from bot.ladder.core.refused_forms import RefusedForm
from cogs.common.call import Call

MOST_OPEN = 1000


def answers(call: Call) -> dict[str, Any]:
    """A submitted form's text and choices, by custom id."""
    fields = (label["component"] for label in call.data["components"])
    return {field["custom_id"]: field.get("value", field.get("values")) for field in fields}


class OpenForms:
    """The form that each member last opened, as Discord sends back only the answers.

    It is in memory because a form can't be deferred, and so can't wait for the database.
    """

    def __init__(self) -> None:
        self._forms: dict[tuple[int, int], RefusedForm] = {}

    def opened(self, call: Call, form: RefusedForm) -> None:
        key = call.guild_id, call.user.user_id
        self._forms.pop(key, None)
        self._forms[key] = form
        if len(self._forms) > MOST_OPEN:  # One that is closed unanswered sends no word.
            del self._forms[next(iter(self._forms))]

    def submitted(self, call: Call) -> RefusedForm | None:
        form = self._forms.pop((call.guild_id, call.user.user_id), None)
        if not form or form.custom_id != call.data["custom_id"]:
            return None
        given = answers(call)
        fields = [
            (label, _filled(field, given.get(field["custom_id"]))) for label, field in form.fields
        ]
        return form.model_copy(update={"fields": fields})


def _filled(field: dict[str, Any], answer: Any) -> dict[str, Any]:
    chosen = answer or []
    match ComponentType(field["type"]):
        case ComponentType.text_input:
            return field | {"value": answer or None}
        case ComponentType.user_select:
            return field | {"default_values": [{"id": one, "type": "user"} for one in chosen]}
    options = [option | {"default": option["value"] in chosen} for option in field["options"]]
    return field | {"options": options}
