"""Subcommands that keep the database safe."""

import sqlite3
from contextlib import closing
from pathlib import Path
from time import time

from bot.cli.session import Flag, check_not_the_database, existing_database, opened
from bot.errors import LadderError
from bot.ladder import checking, ladders
from bot.ladder.act import Act
from bot.ladder.model import stored
from bot.names import counted
from bot.settings import load_settings
from bot.store import backups, guilds, integrity, schema
from bot.store.connection import Connection
from bot.store.locks import lock_shards


def backup(target: Path | None = None, /) -> None:
    """Take a consistent copy of the database, even while the bot runs.

    Args:
        target: A new file, or a folder. By default, the folder of backups beside the database.
    """
    database = existing_database()
    if target is None or target.is_dir():
        target = (target or backups.backup_folder(database)) / f"backup-{backups.stamp()}.db"
    check_not_the_database(target)
    if target.exists():
        raise LadderError(f"{target} exists already. Choose another name.")
    backups.copy_database(database, target)
    print(target)


def restore(file: Path, /) -> None:
    """Replace the database with a backup. The bot must be stopped; the old database is kept.

    Args:
        file: The backup.
    """
    database = load_settings().database
    if file.stat().st_size == 0 or file.resolve() == database:
        raise LadderError(f"{file} is not a backup.")
    try:
        with closing(Connection(file, read_only=True)) as db:
            schema.version_of(db)
    except sqlite3.Error as error:
        raise LadderError(f"{file} is not a usable backup: {error}.") from None
    with lock_shards(database):
        aside = backups.restore(database, file)
    print(f"Restored {file}." + (f" The database that it replaced is {aside}." if aside else ""))


def check(*, rebuild: Flag = False) -> None:
    """Verify the file, and that the stored ratings equal a fresh replay.

    Args:
        rebuild: Rebuild any ratings that don't.
    """
    faults, checked = [], 0
    with opened(existing_database()) as db:
        if damage := integrity.damage(db):
            raise LadderError("\n".join(["The database is damaged. Restore a backup.", *damage]))
        for act in (Act(db, int(time()), guild_id) for guild_id in guilds.with_ladders(db)):
            for ladder in ladders.every(act):
                where = f"{ladder.name}, in server {act.guild_id}"
                found = _faults(act, ladder.id)
                if rebuild and (found or ladder.row.stale):
                    checking.rebuild(act, ladder.id)
                    print(f"Rebuilt {where}.")
                    found = _faults(act, ladder.id)
                elif ladder.row.stale:
                    print(f"{where}, awaits a replay, so its ratings were not compared.")
                faults += [f"{where}: {fault}." for fault in found]
                checked += 1
    if faults:
        raise LadderError("\n".join([*faults, "The matches are safe. Run: ladder check --rebuild"]))
    print(f"The database is sound, with {counted(checked, 'ladder')}.")


def _faults(act: Act, ladder_id: int) -> list[str]:
    with act.db.reading():
        return [*checking.faults(act, stored(act, ladder_id))]
