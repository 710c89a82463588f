"""Recording what staff change, and reading it back."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil

from bot.ladder import people
from bot.ladder.act import Act, Move
from bot.ladder.model import Ladder
from bot.store import log, players
from bot.store.players import Player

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
    entries: list[tuple[log.Entry, Player | None]]
    """With names in place, and who did it."""


def mention(*ids: int) -> str:
    return " & ".join(f"{{{player_id}}}" for player_id in ids)


def quoted(ladder: Ladder | str) -> str:
    """A ladder's name, in which nothing can be taken for a player."""
    name = ladder if isinstance(ladder, str) else ladder.name
    return f"“{_PLAYER.sub(r'(\1)', name)}”"


def note(act: Act, what: str, reason: str | None = None) -> Change:
    actor = people.enrol(act, act.user).id if act.user else None
    log.add(act.db, act.guild_id, act.now, actor, what, reason)
    return Change(spelled(act, what), act.moves)


def spelled(act: Act, what: str) -> str:
    return with_names(what, players.by_ids(act.db, act.guild_id, mentioned(what)))


def mentioned(what: str) -> Iterable[int]:
    return map(int, _PLAYER.findall(what))


def with_names(what: str, known: Mapping[int, Player]) -> str:
    return _PLAYER.sub(lambda m: known[int(m[1])].name if int(m[1]) in known else "someone", what)


def log_page(act: Act, page: int) -> LogPage:
    pages = max(1, ceil(log.count(act.db, act.guild_id) / PAGE_SIZE))
    page = min(max(page, 1), pages)
    entries = log.newest(act.db, act.guild_id, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    ids = [i for entry in entries for i in (entry.actor_id or 0, *mentioned(entry.what))]
    known = players.by_ids(act.db, act.guild_id, ids)
    return LogPage(
        page,
        pages,
        [(e._replace(what=with_names(e.what, known)), known.get(e.actor_id or 0)) for e in entries],
    )
