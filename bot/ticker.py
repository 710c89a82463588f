"""Doing whatever is due. Catching up after an outage is an ordinary tick."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord

from bot import store
from bot.ladder.core.calendar import HOUR
from bot.ladder.service import Service
from bot.rate_limits import LongRateLimit
from bot.records.chores import Chore, ChoreKind
from bot.store.engine.connection import Connection, Stopping

log = logging.getLogger(__name__)

TICK_SECONDS = 20
SERVERS_AT_ONCE = 4
"""Few, so that a player's write never queues behind many closes."""
MOST_RATE_LIMITS = 5
"""In a row, after which the rest of a batch waits too: Discord blocks a bot that gets too many."""

type Handler = Callable[[Service, int], Awaitable[object]]
"""Takes the chore's subject. It may be run twice, and is tried again later if it raises."""


@dataclass(slots=True)
class _Round:
    """One pass over a server's chores."""

    guild_id: int
    kinds: set[ChoreKind]
    done: dict[ChoreKind, set[int]] = field(default_factory=dict)

    def wake(self, kinds: set[ChoreKind], by: ChoreKind) -> None:
        self.kinds |= kinds
        # A chore that wakes its own kind waits for the tick, or it might never end.
        for kind in kinds - {by}:
            self.done.pop(kind, None)


class Ticker:
    """A round claims one kind of chore at a time, and a later round takes whatever is left.

    So nothing waits for longer than a tick behind a backlog, a replay or a rate limit.
    """

    def __init__(self, service_for: Callable[[int], Service]) -> None:
        self.handlers: dict[ChoreKind, Handler] = {}
        self._service_for = service_for
        self._waiting: dict[int, None] = {}
        self._claimed: set[Chore] = set()
        self._turns: WeakValueDictionary[tuple[ChoreKind, int], asyncio.Lock]
        self._turns = WeakValueDictionary()
        self._workers: set[asyncio.Task[None]] = set()
        self._extras: set[asyncio.Task[None]] = set()

    def start(self, guild_ids: Collection[int]) -> None:
        """Workers still busy from the last tick carry on beside the new ones, and block nobody."""
        self._waiting |= dict.fromkeys(guild_ids)
        room = 4 * SERVERS_AT_ONCE - len(self._workers)
        for _ in range(min(SERVERS_AT_ONCE, room, len(self._waiting))):
            _hold(self._workers, asyncio.create_task(self._work()))

    def add(self, kind: ChoreKind, handler: Handler) -> None:
        if kind in self.handlers:
            raise ValueError(f"The {kind} chore has two handlers")
        self.handlers[kind] = handler

    def check_handlers(self) -> None:
        if missing := set(ChoreKind) - self.handlers.keys():
            raise ValueError(f"These chores have no handler: {', '.join(sorted(missing))}")

    def wake(self, guild_id: int, kinds: Collection[ChoreKind]) -> None:
        """Do a server's chores of these kinds now, rather than at the next tick."""
        self.beside(self._tend(_Round(guild_id, set(kinds))))

    def beside(self, work: Coroutine[None, None, None]) -> None:
        # A context of its own, or it would speak the language of whoever woke it.
        _hold(self._extras, asyncio.create_task(work, context=Context()))

    async def finish(self) -> None:
        while tasks := self._workers | self._extras:
            await asyncio.wait(tasks)

    async def stop(self) -> None:
        for task in self._workers | self._extras:
            task.cancel()
        await self.finish()

    async def _work(self) -> None:
        while self._waiting:
            guild_id = next(iter(self._waiting))
            del self._waiting[guild_id]
            tending = asyncio.create_task(self._tend(_Round(guild_id, set(self.handlers))))
            _hold(self._extras, tending)
            await asyncio.wait([tending], timeout=TICK_SECONDS)  # A slow server goes on alone.

    async def _tend(self, this: _Round) -> None:
        try:
            while batch := await self._next_batch(this):
                self._claimed.update(batch)
                try:
                    await self._do_batch(this, batch)
                finally:
                    self._claimed.difference_update(batch)
        except Stopping:
            pass
        except Exception:
            log.exception("Could not tend server %d", this.guild_id)

    async def _next_batch(self, this: _Round) -> list[Chore]:
        """All that is left of the most urgent kind."""
        service = self._service_for(this.guild_id)
        due = await service.database.read(
            lambda db: store.chores.due(db, this.guild_id, service.now, this.kinds)
        )
        left = [
            chore
            for chore in due
            if chore not in self._claimed and chore.subject not in this.done.get(chore.kind, ())
        ]
        first = min({chore.kind for chore in left}, key=list(ChoreKind).index, default=None)
        return [chore for chore in left if chore.kind is first]

    async def _do_batch(self, this: _Round, batch: list[Chore]) -> None:
        pauses: list[int] = []
        for chore in batch:
            this.done.setdefault(chore.kind, set()).add(chore.subject)
            if len(pauses) == MOST_RATE_LIMITS:
                await _postpone(self._service_for(this.guild_id), chore, min(pauses))
                continue
            async with self._turns.setdefault((chore.kind, chore.subject), asyncio.Lock()):
                service = self._service_for(this.guild_id)
                if pause := await self._do(service, chore.kind, chore.subject):
                    pauses.append(pause)
                else:
                    pauses.clear()
            this.wake(service.woken, by=chore.kind)

    async def _do(self, service: Service, kind: ChoreKind, subject: int) -> int:
        """If it is still due. Returns the seconds for which Discord said to wait, if it did."""
        chore = await service.database.read(
            lambda db: store.chores.get(db, kind, subject, due_by=service.now)
        )
        if not chore:
            return 0
        try:
            with suppress(Stopping):
                await self.handlers[kind](service, subject)
                await service.jot(lambda ctx: store.chores.finish(ctx.db, chore))
        except Exception as error:
            asked = math.ceil(error.retry_after) if isinstance(error, LongRateLimit) else 0
            pause = asked or min(TICK_SECONDS * 2**chore.failures, HOUR)
            text = "The %s chore failed in server %d, and will be tried again in %d s: %s"
            trace = None if isinstance(error, discord.HTTPException | OSError) else error
            level = logging.ERROR if trace else logging.WARNING
            log.log(level, text, kind, chore.guild_id, pause, error, exc_info=trace)
            await _postpone(service, chore, pause)
            return asked
        return 0


async def _postpone(service: Service, chore: Chore, pause: int) -> None:
    def postpone(db: Connection) -> None:
        with db.writing(durable=False):
            store.chores.postpone(db, chore, service.now + pause)

    await service.database.write(postpone)


def _hold(tasks: set[asyncio.Task[None]], task: asyncio.Task[None]) -> None:
    tasks.add(task)
    task.add_done_callback(tasks.discard)
