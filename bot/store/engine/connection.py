"""One SQLite connection, and its transactions."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any

from filelock import FileLock, Timeout

from bot.errors import LadderError, TooLate
from bot.store.engine import versions
from bot.store.engine.locks import lock_file
from bot.words import Words, _

LOCK_PATIENCE = 20.0
"""Seconds to wait for another program's write."""
SMALL_CACHE, BULK_CACHE = 256, 2000
"""In KiB. A connection that stays open relies on the system's cache, which they all share."""


class Stopping(LadderError):
    def __init__(self) -> None:
        super().__init__(_("The bot is shutting down. Nothing was lost; try again in a minute."))


class Connection(sqlite3.Connection):
    def __init__(
        self,
        path: Path,
        *,
        read_only: bool = False,
        cache: int = SMALL_CACHE,
        stop: Event | None = None,
        idle: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        versions.check_supported()
        super().__init__(path, timeout=LOCK_PATIENCE, autocommit=True, cached_statements=256)
        self.path = path
        self.idle = idle
        """Surrounds a long job's wait, during which another job may have its place."""
        self._stop = stop or Event()
        try:
            self.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                "PRAGMA fullfsync = ON;"  # On macOS, a plain fsync stops at the drive's cache.
                f"PRAGMA cache_size = -{cache};"
                f"PRAGMA journal_size_limit = 33554432; PRAGMA query_only = {int(read_only)};"
            )
        except sqlite3.Error:
            self.close()
            raise

    def one(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return self.execute(sql, values).fetchone()

    def all(self, sql: str, *values: object) -> list[Any]:
        return self.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first row's first column, or None."""
        row = self.one(sql, *values)
        return row and row[0]

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.execute(sql, values)]

    def run(self, sql: str, *values: object) -> int:
        """Execute, and count the rows changed."""
        if self.in_transaction:
            return self.execute(sql, values).rowcount
        with self.sole_writer():
            return self.execute(sql, values).rowcount

    @contextmanager
    def reading(self) -> Iterator[None]:
        """See one unchanging state of the database."""
        self.execute("BEGIN")
        try:
            yield
        finally:
            self._finish("ROLLBACK")

    @contextmanager
    def writing(self, *, durable: bool = True) -> Iterator[None]:
        """All or nothing. A power cut may take back a commit that was not durable."""
        self.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        with self.sole_writer():
            self._begin_writing()
            try:
                yield
                self._finish("COMMIT")
            except TooLate:
                self._finish("COMMIT")
                raise
            finally:
                self._finish("ROLLBACK")

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Surrounds every write and checkpoint, where SQLite can't safely do both at once.

        Its own lock is not enough: a commit releases that before it makes its checkpoint.
        """
        with ExitStack() as held:
            if versions.has_wal_reset_bug():
                try:
                    held.enter_context(
                        self._writers_lock.acquire(
                            LOCK_PATIENCE, poll_interval=0.001, cancel_check=self._stop.is_set
                        )
                    )
                except Timeout:
                    raise (Stopping() if self._stop.is_set() else _busy()) from None
            yield

    @cached_property
    def _writers_lock(self) -> FileLock:
        return lock_file(self.path, "writer")

    @contextmanager
    def writing_a_part(self) -> Iterator[None]:
        """One short step of a long job, after which others get their turn to write."""
        if self._stop.is_set():
            raise Stopping
        with self.writing(durable=False):
            yield
        time.sleep(0.003)

    @contextmanager
    def sole_long_job(self, guild_id: int, sort: str = "guild") -> Iterator[None]:
        """Keep out this server's other long jobs of a sort, in any process."""
        lock = lock_file(self.path, f"{sort}-{guild_id}")
        with ExitStack() as held:
            try:
                held.enter_context(lock.acquire(blocking=False))
            except Timeout:
                try:
                    with self.idle():
                        held.enter_context(lock.acquire(cancel_check=self._stop.is_set))
                except Timeout:
                    raise Stopping from None
            yield

    def flush_log(self) -> bool:
        """Try to empty the write-ahead log, which still holds whatever was just deleted.

        It hardly waits for a reader, since every writer would wait with it.
        """
        self.execute("PRAGMA busy_timeout = 20")
        try:
            with self.sole_writer():
                return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.execute(f"PRAGMA busy_timeout = {LOCK_PATIENCE * 1000:.0f}")

    def _begin_writing(self) -> None:
        # SQLite's own wait backs off to 100 ms, and would sleep through a long job's pauses.
        self.execute("PRAGMA busy_timeout = 1")
        give_up = time.perf_counter() + LOCK_PATIENCE
        try:
            while not self.in_transaction:
                try:
                    self.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    if code_of(error) != sqlite3.SQLITE_BUSY or time.perf_counter() > give_up:
                        raise
                    if self._stop.is_set():
                        raise Stopping from None
        finally:
            self.execute(f"PRAGMA busy_timeout = {LOCK_PATIENCE * 1000:.0f}")

    def _finish(self, statement: str) -> None:
        if self.in_transaction:  # After some errors, SQLite has rolled back by itself.
            self.execute(statement)


def _busy() -> sqlite3.OperationalError:
    error = sqlite3.OperationalError("database is locked")
    error.sqlite_errorcode = sqlite3.SQLITE_BUSY
    return error


def as_json(values: Iterable[object]) -> str:
    """A list for `json_each`, or for a column."""
    return json.dumps(list(values), separators=(",", ":"))


def code_of(error: sqlite3.Error) -> int:
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF


def storage_trouble(error: BaseException) -> Words | None:
    """What to tell people about an error that lies with the disk or the file, not with the code."""
    if not isinstance(error, sqlite3.Error):
        return None
    match code_of(error):
        case sqlite3.SQLITE_BUSY:
            return _("Another program has the database locked. Try again shortly.")
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return _("The database's disk is full or failing. The host needs to free some space.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return _(
                "The database is damaged, or is not a database. The host can restore a backup."
            )
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
            return _(
                "The database can't be opened for writing. The host should check its permissions."
            )
    return None
