"""Deadlines and background work."""

from enum import StrEnum, auto
from typing import NamedTuple


class ChoreKind(StrEnum):
    """In the order in which a server's due chores are done. Comments name the subject."""

    DEADLINE = auto()  # A game.
    CLOSE = auto()  # A ladder.
    REPAIR = auto()  # A ladder.
    QUEUE = auto()  # A ladder.
    TOURNAMENT = auto()  # A tournament.
    CARD = auto()  # A game.
    REMINDER = auto()  # A game.
    NOTICE = auto()  # A notice.
    HELLO = auto()  # A server that has just added the bot.
    BRACKET = auto()  # A tournament, whose messages may be out of date.
    PANELS = auto()  # A ladder.
    PREVIEW = auto()  # A preview.
    LEFTOVERS = auto()  # A server, where a deleted ladder has messages or roles.
    SWEEP = auto()  # A server, with rows of a deleted ladder, or an undone or abandoned import.
    MEMBERS = auto()  # A server.
    ODDS = auto()  # A ladder.
    ROLES = auto()  # A ladder.
    RESULT_ROLES = auto()  # A ladder, on which results have moved some players.
    FARMING = auto()  # A game that has counted.
    FORGET = auto()  # A server, in which someone was erased.
    NEWS = auto()  # A recap, a podium or a claim that has been posted.
    PURGE = auto()  # A server.


class Chore(NamedTuple):
    kind: ChoreKind
    subject: int
    guild_id: int
    ticket: int
    failures: int
