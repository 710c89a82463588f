"""A player, who belongs to one server and may have no Discord account."""

from typing import NamedTuple


class Player(NamedTuple):
    id: int
    user_id: int | None
    name: str
    absent: bool
    banned: bool
    erased: bool
    away_until: int = 0
    muted: bool = False
    """They want no reminders."""
    hidden: bool = False
    """Their name is on no public page."""

    @property
    def is_guest(self) -> bool:
        """Known only by a name, which a member typed or a file gave."""
        return self.user_id is None and not self.erased
