"""What differs between the versions of SQLite that a host may have."""

import sqlite3

from bot.errors import HostError


def check_supported() -> None:
    if sqlite3.sqlite_version_info < (3, 38):  # For STRICT tables and `->>`.
        raise HostError(
            f"This Python uses SQLite {sqlite3.sqlite_version}, and the bot needs 3.38 or later."
            " Upgrade the system's SQLite, or use the Docker image."
        )


def has_wal_reset_bug() -> bool:
    """Whether a checkpoint beside another connection's write can corrupt the file.

    See "The WAL-Reset Bug" in https://sqlite.org/wal.html.
    """
    version = sqlite3.sqlite_version_info
    backports = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version < backports.get(version[:2], (3, 51, 3))
