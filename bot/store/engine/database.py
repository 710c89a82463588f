"""The database as the event loop sees it: whole transactions, handed to other threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event

import aiosqlite

from bot.store.engine.connection import Connection
from bot.store.engine.schema import prepare

type Work[T] = Callable[[Connection], T]


class _Thread(aiosqlite.Connection):
    """Runs a whole function on the connection's thread: one hop, not one for each query."""

    def __init__(self, path: Path, *, read_only: bool) -> None:
        super().__init__(partial(Connection, path, read_only=read_only), iter_chunk_size=64)

    async def call[T](self, work: Work[T]) -> T:
        answer: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return answer


class Database:
    """Reads never wait for writes, and neither waits for long jobs."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._reader = _Thread(path, read_only=True)
        self._writer = _Thread(path, read_only=False)
        self._long_jobs = ThreadPoolExecutor(4, thread_name_prefix="long-job")
        self._stop = Event()

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self.path)
        await self._reader
        await self._writer

    async def close(self) -> None:
        self._stop.set()
        await asyncio.to_thread(self._long_jobs.shutdown)
        await self._reader.close()
        await self._writer.close()

    async def read[T](self, work: Work[T]) -> T:
        return await self._reader.call(work)

    async def write[T](self, work: Work[T]) -> T:
        """The work opens its own transaction."""
        return await self._writer.call(work)

    async def long_job[T](self, work: Work[T]) -> T:
        """Slow work, which gets a connection of its own and opens its own transactions."""

        def job() -> T:
            with closing(Connection(self.path, stop=self._stop)) as db:
                return work(db)

        return await asyncio.get_running_loop().run_in_executor(self._long_jobs, job)
