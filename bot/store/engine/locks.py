"""Locks between processes that share a database. A crash releases them."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import HostError

MAX_SHARDS = 64
"""The most for one database. It is enough for 160,000 servers."""


def lock_folder(database: Path) -> Path:
    folder = database.with_name(f"{database.name}.locks")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def lock_file(database: Path, name: str) -> FileLock:
    return FileLock(lock_folder(database) / name, mode=0o600)


@contextmanager
def lock_shards(database: Path, ids: Collection[int] = (0,), count: int = 1) -> Iterator[None]:
    """By default, all of them. Slots beyond the count catch most bots that disagree on it."""
    with ExitStack() as locks:
        try:
            for slot in range(MAX_SHARDS):
                if slot % count in ids:
                    locks.enter_context(lock_file(database, f"shard-{slot}").acquire(timeout=0))
        except Timeout:
            raise HostError(f"A bot is already running on {database}. Stop it first.") from None
        yield
