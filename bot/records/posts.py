"""The message of a recap or a podium."""

from typing import NamedTuple


class Post(NamedTuple):
    channel_id: int
    message_id: int
    digest: str
    """Of what it shows."""
