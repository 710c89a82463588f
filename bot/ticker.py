"""Doing whatever is due. Catching up after an outage is an ordinary tick."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot import store
from bot.ladder.core.calendar import HOUR
from bot.ladder.service import Service
from bot.records.chores import Chore, ChoreKind
from bot.store.engine.connection import Stopping

log = logging.getLogger(__name__)

TICK_SECONDS = 20
SERVERS_AT_ONCE = 4
"""Few, so that a player's write never queues behind many closes."""

type Handler = Callable[[Service, int], Awaitable[object]]
"""Takes the chore's subject. It may be run twice, and is tried again later if it raises."""


class Ticker:
    def __init__(self, service_for: Callable[[int], Service]) -> None:
        self.handlers: dict[ChoreKind, Handler] = {}
        self._service_for = service_for
        self._waiting: dict[int, None] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._workers: set[asyncio.Task[None]] = set()
        self._extras: set[asyncio.Task[None]] = set()

    def start(self, guild_ids: Collection[int]) -> None:
        """Workers still busy from the last tick carry on beside the new ones, and block nobody."""
        self._waiting |= dict.fromkeys(guild for guild in guild_ids if guild not in self._turns)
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
        self.beside(self._tend(guild_id, kinds))

    def beside(self, work: Coroutine[None, None, None]) -> None:
        _hold(self._extras, asyncio.create_task(work))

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
            await self._tend(guild_id, self.handlers)

    async def _tend(self, guild_id: int, kinds: Collection[ChoreKind]) -> None:
        async with self._turns.setdefault(guild_id, asyncio.Lock()):
            done, kinds = set[tuple[ChoreKind, int]](), set(kinds)
            try:
                while chore := await self._next(guild_id, kinds, done):
                    done.add((chore.kind, chore.subject))
                    woken = await self._do(chore)
                    kinds |= woken
                    # A chore that wakes its own kind waits for the tick, or it might never end.
                    done = {
                        (kind, subject)
                        for kind, subject in done
                        if kind is chore.kind or kind not in woken
                    }
            except Exception:  # Escaping would stop the other servers.
                log.exception("Could not tend server %d", guild_id)

    async def _next(
        self, guild_id: int, kinds: Collection[ChoreKind], done: Collection[tuple[ChoreKind, int]]
    ) -> Chore | None:
        service = self._service_for(guild_id)
        due = await service.database.read(lambda db: store.chores.due(db, guild_id, service.now))
        return next((c for c in due if c.kind in kinds and (c.kind, c.subject) not in done), None)

    async def _do(self, chore: Chore) -> set[ChoreKind]:
        """Returns the kinds of chore that it woke."""
        service = self._service_for(chore.guild_id)
        try:
            with suppress(Stopping):
                await self.handlers[chore.kind](service, chore.subject)
                await service.jot(lambda ctx: store.chores.finish(ctx.db, chore))
        except Exception as error:
            pause = min(TICK_SECONDS * 2**chore.failures, HOUR)
            text = "The %s chore failed in server %d, and will be tried again in %d s: %s"
            trace = None if isinstance(error, discord.HTTPException | OSError) else error
            level = logging.ERROR if trace else logging.WARNING
            log.log(level, text, chore.kind, chore.guild_id, pause, error, exc_info=trace)
            await service.database.write(
                lambda db: store.chores.postpone(db, chore, service.now + pause)
            )
        return service.woken


def _hold(tasks: set[asyncio.Task[None]], task: asyncio.Task[None]) -> None:
    tasks.add(task)
    task.add_done_callback(tasks.discard)
