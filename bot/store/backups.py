"""Consistent copies of a database that is in use."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

from bot.store.connection import lock_file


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
    with (
        lock_file(database, "backup"),
        replacing(target) as partial,
        closing(sqlite3.connect(database)) as old,
        closing(sqlite3.connect(partial)) as new,
    ):
        new.execute("PRAGMA journal_mode = OFF")
        old.backup(new)


def daily_path(database: Path, day: date) -> Path:
    return backup_folder(database) / f"daily-{day}.db"


def back_up_daily(database: Path, day: date, keep: int) -> None:
    """Old copies go by count and not by age, so that a wrong clock can't drop them all."""
    today = daily_path(database, day)
    copy_database(database, today)
    folder = today.parent
    dailies = sorted(folder.glob("daily-*.db"), key=lambda path: path.stat().st_mtime_ns)
    if len(dailies) > keep:
        oldest_kept = dailies[-keep].stat().st_mtime_ns
        for path in [*dailies, *folder.glob("before-format-*.db")]:
            if path != today and path.stat().st_mtime_ns < oldest_kept:
                path.unlink(missing_ok=True)
