"""Tier roles."""

from typing import Literal, NamedTuple

type Holding = Literal["granting", "ours", "theirs"]
"""Asked of Discord; granted by the bot; or held already, and so never taken away."""


class Tier(NamedTuple):
    role_id: int
    by_rank: bool
    threshold: int
