"""The threads on which pages are read and drawn, so that no command in Discord waits behind one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property
from pathlib import Path

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.replay import catching_up, ratings
from bot.store.engine.connection import Connection


class Busy(Exception):
    pass


class Reader:
    """One thread, with a connection that can't write and sees only what may be public."""

    def __init__(self, path: Path, most_waiting: int) -> None:
        self._path, self._room = path, most_waiting
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="pages")

    @cached_property
    def _db(self) -> Connection:
        db = Connection(self._path)
        store.public.mask_players(db)
        return db

    async def run[T](self, work: Callable[[Connection], T]) -> T:
        if not self._room:
            raise Busy
        self._room -= 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, lambda: work(self._db))
        finally:
            self._room += 1

    async def close(self) -> None:
        if "_db" in vars(self):
            await asyncio.wrap_future(self._thread.submit(self._db.close))
        self._thread.shutdown(wait=False)


def catch_up(path: Path, now: int, guild_id: int, ladder_id: int) -> None:
    """Close any week that has ended, since no bot may be running to do so."""
    with closing(Connection(path)) as db:
        ctx = Context(db, now, guild_id)
        with catching_up.writing(ctx):
            pass
        ratings.repair(ctx, ladder_id)
