"""The database as the event loop sees it: whole transactions, handed to other threads."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

import aiosqlite

from bot.store.engine.connection import Connection
from bot.store.engine.long_jobs import LongJobs
from bot.store.engine.schema import prepare

type Work[T] = Callable[[Connection], T]


class _Thread(aiosqlite.Connection):
    """Runs a whole function on the connection's thread: one hop, not one for each query."""

    def __init__(self, path: Path, stop: Event, *, read_only: bool) -> None:
        super().__init__(
            partial(Connection, path, read_only=read_only, stop=stop), iter_chunk_size=64
        )

    async def call[T](self, work: Work[T]) -> T:
        answer: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return answer


class Database:
    """Reads never wait for writes, and neither waits for long jobs."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stop = Event()
        self._reader = _Thread(path, self._stop, read_only=True)
        self._writer = _Thread(path, self._stop, read_only=False)
        self.long_jobs = LongJobs(path, self._stop)

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self.path)
        await self._reader
        await self._writer

    async def close(self) -> None:
        if not self._stop.is_set():
            self._stop.set()
            await asyncio.to_thread(self.long_jobs.finish)
        await self._reader.close()
        await self._writer.close()

    async def read[T](self, work: Work[T]) -> T:
        return await self._reader.call(work)

    async def write[T](self, work: Work[T]) -> T:
        """The work opens its own transaction."""
        return await self._writer.call(work)

    async def long_job[T](self, work: Work[T], guild_id: int | None = None) -> T:
        """Slow work, which gets a connection of its own and opens its own transactions."""
        return await self.long_jobs.run(work, guild_id)
