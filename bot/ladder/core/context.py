"""The context in which a rule runs."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import LadderError
from bot.records.chores import ChoreKind
from bot.records.players import Player
from bot.store.engine.connection import Connection
from bot.words import _


class Person(NamedTuple):
    """A member, as Discord shows them now."""

    user_id: int
    name: str
    bot: bool = False
    in_server: bool = True
    roles: frozenset[int] | None = None
    """Without @everyone; None where Discord hasn't said."""


class Move(NamedTuple):
    player: Player
    before: float | None
    after: float | None


@dataclass(slots=True)
class Context:
    """One action in one server. Every look-up goes through `guild_id`, so none reaches another."""

    db: Connection
    now: int
    guild_id: int
    channel_id: int | None = None
    user: Person | None = None
    thread_id: int | None = None
    """In a thread, `channel_id` is its parent's."""
    moves: list[Move] = field(default_factory=list)
    """Whom this action's replays moved most; complete once `unrepaired` has been dealt with."""
    unrepaired: set[int] = field(default_factory=set)
    """Ladders whose replay was too long for the transaction, and must follow it."""

    woken: set[ChoreKind] = field(default_factory=set)
    """The chores that this action has asked for, and that should not wait for the tick."""

    @property
    def here(self) -> int | None:
        return self.thread_id or self.channel_id

    @property
    def caller(self) -> Person:
        if self.user is None:
            raise LadderError(_("Only a member of the server can do that."))
        return self.user
