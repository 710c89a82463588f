"""Recording what staff change, and reading it back."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import ceil

from bot import store
from bot.ladder.core import players
from bot.ladder.core.context import Context, Move
from bot.ladder.core.events import Event, NameOf
from bot.records.players import Player
from bot.words import Words, _

PAGE_SIZE = 5


@dataclass(frozen=True, slots=True)
class Change:
    what: Words
    moves: list[Move]


@dataclass(frozen=True, slots=True)
class Entry:
    at: int
    actor: Player | None
    what: Words
    reason: str | None
    about: list[int]


@dataclass(frozen=True, slots=True)
class LogPage:
    page: int
    pages: int
    entries: list[Entry]


def note(ctx: Context, event: Event, reason: str | None = None) -> Change:
    actor = players.enrol(ctx, ctx.user).id if ctx.user else None
    return note_by(ctx, actor, event, reason)


def note_by(ctx: Context, actor: int | None, event: Event, reason: str | None = None) -> Change:
    details = event.model_dump_json()
    store.log.add(ctx.db, ctx.guild_id, ctx.now, actor, event.kind, details, reason)
    return Change(event.told(names(ctx, event.players)), ctx.moves)


def names(ctx: Context, ids: Collection[int]) -> NameOf:
    return _naming(store.players.by_ids(ctx.db, ctx.guild_id, ids) if ids else {})


def _naming(known: dict[int, Player]) -> NameOf:
    return lambda player_id: known[player_id].name if player_id in known else _("someone")


def entries(ctx: Context, offset: int = 0, limit: int = -1) -> list[Entry]:
    """Newest first."""
    rows = store.log.newest(ctx.db, ctx.guild_id, offset, limit)
    events = [Event.load(row.kind, row.details) for row in rows]
    ids = {player for event in events for player in event.players}
    actors = {row.actor_id for row in rows if row.actor_id}
    known = store.players.by_ids(ctx.db, ctx.guild_id, ids | actors)
    name_of = _naming(known)
    return [
        Entry(
            row.at,
            known.get(row.actor_id or 0),
            event.told(name_of),
            row.reason,
            event.players,
        )
        for row, event in zip(rows, events, strict=True)
    ]


def page(ctx: Context, number: int) -> LogPage:
    pages = max(1, ceil(store.log.count(ctx.db, ctx.guild_id) / PAGE_SIZE))
    number = min(max(number, 1), pages)
    return LogPage(number, pages, entries(ctx, (number - 1) * PAGE_SIZE, PAGE_SIZE))


def without(reason: str, user_id: int | None, their_names: Iterable[str]) -> str:
    """A reason with an account and its names taken out."""
    if user_id:
        reason = re.sub(rf"<@!?{user_id}>|\b{user_id}\b", "[erased]", reason)
    longest_first = sorted(filter(None, their_names), key=len, reverse=True)
    spellings = "|".join(r"\s*".join(map(re.escape, name)) for name in longest_first)
    mention = rf"\[erased\]|(?<![a-z0-9])(?:{spellings})(?![a-z0-9])"
    return re.sub(mention, "[erased]", reason, flags=re.IGNORECASE) if spellings else reason
