"""Subcommands that keep the database safe."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot import store
from bot.cli.session import Flag, check_not_the_database, existing_database, now, opened
from bot.errors import HostError
from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import stored
from bot.ladder.replay import verification
from bot.ladder.staff import erasure
from bot.settings import load_settings
from bot.store.engine import backups, hindsight, schema
from bot.store.engine.connection import Connection
from bot.store.engine.locks import lock_shards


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
        raise HostError(f"{target} exists already. Choose another name.")
    backups.copy_database(database, target)
    print(target)


def restore(file: Path, /) -> None:
    """Replace the database with a backup. The bot must be stopped; the old database is kept.

    Args:
        file: The backup.
    """
    database = load_settings().database
    if file.stat().st_size == 0 or file.resolve() == database:
        raise HostError(f"{file} is not a backup.")
    try:
        with closing(Connection(file, read_only=True)) as db:
            schema.version_of(db)
    except sqlite3.Error as error:
        raise HostError(f"{file} is not a usable backup: {error}.") from None
    with lock_shards(database), backups.working_copy(database, file) as copy:
        complete = _catch_up(copy, database)
        aside = backups.restore(database, copy)
    print(f"Restored {file}." + (f" The database that it replaced is {aside}." if aside else ""))
    if not complete:
        print(
            "There was no sound database of these servers to compare it with. Match numbers skip"
            " ahead, so that none is used twice. Anyone erased since the newest backup may be back."
        )


def _catch_up(copy: Path, database: Path) -> bool:
    """No id is used twice, and nobody erased comes back. Says whether everything was known."""
    with opened(copy) as db:
        known, complete = hindsight.gather(database, db, now(db))
        with db.writing():
            hindsight.skip_used_ids(db, known)
            for server in hindsight.servers_in(db, known):
                ctx = Context(db, now(db), server.id)
                erasure.erase_again(ctx, server.erased)
                erasure.ban_again(ctx, server.banned)
    hindsight.keep(database, known)
    return complete


def check(*, rebuild: Flag = False) -> None:
    """Verify the file, and that the stored ratings equal a fresh replay.

    Args:
        rebuild: Rebuild any ratings that don't.
    """
    faults, checked = [], 0
    with opened(existing_database()) as db:
        if damage := store.integrity.damage(db):
            raise HostError("\n".join(["The database is damaged. Restore a backup.", *damage]))
        for ctx in (Context(db, now(db), guild_id) for guild_id in store.guilds.with_ladders(db)):
            for ladder in ladders.every(ctx):
                where = f"{ladder.name}, in server {ctx.guild_id}"
                found = _faults(ctx, ladder.id)
                if rebuild and (found or ladder.row.stale):
                    verification.rebuild(ctx, ladder.id)
                    print(f"Rebuilt {where}.")
                    found = _faults(ctx, ladder.id)
                elif ladder.row.stale:
                    print(f"{where}, awaits a replay, so its ratings were not compared.")
                faults += [f"{where}: {fault}." for fault in found]
                checked += 1
    if faults:
        raise HostError("\n".join([*faults, "The matches are safe. Run: ladder check --rebuild"]))
    noun = "ladder" if checked == 1 else "ladders"
    print(f"The database is sound, with {checked:,} {noun}.")


def _faults(ctx: Context, ladder_id: int) -> list[str]:
    with ctx.db.reading():
        return [*verification.faults(ctx, stored(ctx, ladder_id))]
