"""The messages that the bot keeps current: a ladder's live board, and its queue."""

from typing import Literal, NamedTuple

type PanelKind = Literal["board", "queue"]


class Panel(NamedTuple):
    kind: PanelKind
    channel_id: int
    message_id: int
    digest: str
