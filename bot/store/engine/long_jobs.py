"""Sharing the machine between servers' slow work."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Condition, Event
from weakref import WeakValueDictionary

from bot.store.engine import allocator
from bot.store.engine.connection import BULK_CACHE, Connection, Stopping

AT_ONCE = 4
"""Each may hold a whole ladder in memory."""
KEPT_FREE = 2
"""Of those, the places that no server's second job may take."""
THREADS = 256
THREADS_FOR_A_SERVER = 8
"""Most of them only wait."""
SECONDS_TO_STOP = 2.0


@dataclass(eq=False, slots=True)
class _Job:
    guild_id: int | None


class LongJobs:
    """A few run at once, and a server that has none running goes first."""

    def __init__(self, path: Path, stop: Event) -> None:
        self._path, self._stop = path, stop
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="long-job")
        self._shares: WeakValueDictionary[int | None, asyncio.Semaphore] = WeakValueDictionary()
        self._change = Condition()
        self._waiting: list[_Job] = []
        self._running: set[_Job] = set()

    @property
    def are_running(self) -> bool:
        return bool(self._running)

    async def run[T](self, work: Callable[[Connection], T], guild_id: int | None) -> T:
        async with self._shares.setdefault(guild_id, asyncio.Semaphore(THREADS_FOR_A_SERVER)):
            if self._stop.is_set():
                raise Stopping
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, self._do, _Job(guild_id), work)

    def finish(self) -> None:
        """Once `stop` is set. A job deep in a calculation is left: any can survive being killed."""
        self._threads.shutdown(wait=False)
        with self._change:
            self._change.notify_all()
            self._change.wait_for(lambda: not self._running, SECONDS_TO_STOP)

    def _do[T](self, job: _Job, work: Callable[[Connection], T]) -> T:
        self._take_place(job)
        try:
            allocator.be_quick()
            idle = partial(self._standing_aside, job)
            with closing(
                Connection(self._path, cache=BULK_CACHE, stop=self._stop, idle=idle)
            ) as db:
                return work(db)
        finally:
            self._leave_place(job)
            if not self._running:
                allocator.be_sparing()

    @contextmanager
    def _standing_aside(self, job: _Job) -> Iterator[None]:
        self._leave_place(job)
        yield
        self._take_place(job)

    def _take_place(self, job: _Job) -> None:
        with self._change:
            self._waiting.append(job)
            self._change.wait_for(lambda: self._stop.is_set() or self._next() is job)
            self._waiting.remove(job)
            if self._stop.is_set():
                raise Stopping
            self._running.add(job)
            self._change.notify_all()

    def _leave_place(self, job: _Job) -> None:
        with self._change:
            self._running.discard(job)
            self._change.notify_all()

    def _next(self) -> _Job | None:
        running = Counter(job.guild_id for job in self._running)
        first = min(self._waiting, key=lambda job: running[job.guild_id])
        room = AT_ONCE - KEPT_FREE if running[first.guild_id] else AT_ONCE
        return first if len(self._running) < room else None
