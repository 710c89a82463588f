"""Consistent copies of a database that is in use."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from bot.errors import HostError
from bot.store.engine.locks import lock_file


def files_of(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", "-wal", "-shm")]


def backup_folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A private file to write, which becomes the target whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def copy_database(database: Path, target: Path) -> None:
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with lock_file(database, "backup"), replacing(target) as partial:
        _copy(database, partial)


def _copy(source: Path, target: Path) -> None:
    """A damaged database is refused, or its copies would push out the good ones."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        new.execute("PRAGMA journal_mode = OFF")
        old.backup(new)
        if new.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise HostError(f"{source} is damaged, so it was not copied.")


def stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}"


def restore(database: Path, ready: Path) -> Path | None:
    """Returns where the old database went. Its log goes with it, or would corrupt the new one."""
    backup_folder(database).mkdir(mode=0o700, exist_ok=True)
    with replacing(database) as partial:
        ready.replace(partial)
        if not (old := [path for path in files_of(database) if path.exists()]):
            return None
        aside = Path(mkdtemp(prefix=f"replaced-{stamp()}-", dir=backup_folder(database)))
        for path in old:
            path.move_into(aside)
    return aside / database.name


def back_up_daily(database: Path, day: date, keep: int) -> None:
    """Old copies go by count and not by age, so that a wrong clock can't drop them all."""
    folder = backup_folder(database)
    if (today := folder / f"daily-{day}.db").exists():
        return
    for abandoned in folder.glob("daily-*.partial"):
        abandoned.unlink()
    copy_database(database, today)
    dailies = sorted(folder.glob("daily-*.db"), key=lambda path: path.stat().st_mtime_ns)
    if len(dailies) > keep:
        oldest_kept = dailies[-keep].stat().st_mtime_ns
        for path in [*dailies, *folder.glob("before-format-*.db")]:
            if path != today and path.stat().st_mtime_ns < oldest_kept:
                path.unlink(missing_ok=True)


@contextmanager
def working_copy(database: Path, backup: Path) -> Iterator[Path]:
    """Of a backup, beside the database, to be made ready before it takes its place."""
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f"{database.name}.restoring-", dir=database.parent) as folder:
        with replacing(Path(folder, database.name)) as partial:
            _copy(backup, partial)
        yield Path(folder, database.name)
