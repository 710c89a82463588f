"""Recording what staff change, and reading it back."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil

from bot import store
from bot.ladder.core import players
from bot.ladder.core.context import Context, Move
from bot.ladder.core.ladders import Ladder
from bot.records.players import Player

PAGE_SIZE = 8

_PLAYER = re.compile(r"\{(\d+)\}")


@dataclass(frozen=True, slots=True)
class Change:
    what: str
    moves: list[Move]


@dataclass(frozen=True, slots=True)
class LogPage:
    page: int
    pages: int
    entries: list[tuple[store.log.Entry, Player | None]]
    """With names in place, and who did it."""


def mention(*ids: int) -> str:
    return " & ".join(f"{{{player_id}}}" for player_id in ids)


def quoted(ladder: Ladder | str) -> str:
    """A ladder's name, in which nothing can be taken for a player."""
    name = ladder if isinstance(ladder, str) else ladder.name
    return f"“{_PLAYER.sub(r'(\1)', name)}”"


def note(ctx: Context, what: str, reason: str | None = None) -> Change:
    actor = players.enrol(ctx, ctx.user).id if ctx.user else None
    store.log.add(ctx.db, ctx.guild_id, ctx.now, actor, what, reason)
    return Change(spelled(ctx, what), ctx.moves)


def spelled(ctx: Context, what: str) -> str:
    return with_names(what, store.players.by_ids(ctx.db, ctx.guild_id, mentioned(what)))


def mentioned(what: str) -> Iterable[int]:
    return map(int, _PLAYER.findall(what))


def with_names(what: str, known: Mapping[int, Player]) -> str:
    return _PLAYER.sub(lambda m: known[int(m[1])].name if int(m[1]) in known else "someone", what)


def log_page(ctx: Context, page: int) -> LogPage:
    pages = max(1, ceil(store.log.count(ctx.db, ctx.guild_id) / PAGE_SIZE))
    page = min(max(page, 1), pages)
    entries = store.log.newest(ctx.db, ctx.guild_id, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    ids = [i for entry in entries for i in (entry.actor_id or 0, *mentioned(entry.what))]
    known = store.players.by_ids(ctx.db, ctx.guild_id, ids)
    return LogPage(
        page,
        pages,
        [(e._replace(what=with_names(e.what, known)), known.get(e.actor_id or 0)) for e in entries],
    )
