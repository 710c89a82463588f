"""Creating the database file, and bringing it up to this version."""

from contextlib import closing
from itertools import groupby
from pathlib import Path

from bot.errors import HostError
from bot.store.caches import layouts
from bot.store.engine import versions
from bot.store.engine.backups import backup_folder, copy_database
from bot.store.engine.connection import BULK_CACHE, Connection

APPLICATION_ID = 0x474C4B32  # "GLK2"
MIGRATIONS = Path(__file__).parents[1] / "migrations"


def prepare(path: Path) -> None:
    """Each migration commits together with its number, after a backup of what was there."""
    versions.check_supported()
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
    except OSError as error:
        raise HostError(f"{path} can't be created: {error.strerror}.") from None
    with closing(Connection(path, cache=BULK_CACHE)) as db:
        version = version_of(db)
        if path.stat().st_mode & 0o077:  # SQLite gives its side files the same mode.
            path.chmod(0o600)
        db.all("PRAGMA journal_mode = WAL")
        for number, scripts in enumerate(_migrations()[version:], start=version + 1):
            if number > 1:
                copy_database(path, backup_folder(path) / f"before-format-{number}.db")
            with db.writing():
                if version_of(db) < number:  # Another process may have been quicker.
                    for script in scripts:
                        db.executescript(script.read_text(encoding="utf-8"))
                    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    db.execute(f"PRAGMA user_version = {number}")
        layouts.discard_outdated(db)


def version_of(db: Connection) -> int:
    """Refuses a database that is not ours to read."""
    newest = len(_migrations())
    version, owner, tables = db.one(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if tables and owner != APPLICATION_ID:
        raise HostError(f"{db.path} is another program's database, and was left alone.")
    if version > newest:
        raise HostError(
            f"{db.path} was written by a newer glicko-ladder (format {version}; this one reads up"
            f" to {newest}). Upgrade to open it. It has not been changed."
        )
    return int(version)


def _migrations() -> list[list[Path]]:
    """Files that begin with the same number are the parts of one migration, in order of name."""
    scripts = sorted(MIGRATIONS.glob("*.sql"))
    return [[*parts] for _number, parts in groupby(scripts, key=lambda script: script.name[:4])]
