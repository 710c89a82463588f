"""A form that was refused, kept as it was filled in so that its owner can try again."""

from typing import Any

from bot.ladder.core.previews import Pending


class RefusedForm(Pending, kind="refused-form"):
    title: str
    custom_id: str
    fields: list[tuple[str, dict[str, Any]]]
    """Each is a label, and a text box or menu in the front's own format."""
