"""A player, who belongs to one server and may have no Discord account."""

from typing import NamedTuple


class Player(NamedTuple):
    id: int
    user_id: int | None
    name: str
    absent: bool
    banned: bool
    erased: bool
