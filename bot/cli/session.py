"""What the subcommands that open the database share."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from bot import store
from bot.errors import HostError
from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import verification
from bot.ladder.upkeep import host_clock
from bot.settings import load_settings
from bot.store.engine.backups import files_of
from bot.store.engine.connection import BULK_CACHE, Connection
from bot.store.engine.schema import prepare

GuildId = Annotated[
    int | None,
    Parameter(
        help="The server's id. Not needed where there is only one.",
        validator=validators.Number(gt=0, lt=2**63),
    ),
]
LadderName = Annotated[
    str | None, Parameter(help="The ladder's name. Not needed where there is only one.")
]
Flag = Annotated[bool, Parameter(negative=())]


def existing_database() -> Path:
    path = load_settings().database
    if not path.exists():
        raise HostError(
            f"There is no database at {path}. Set LADDER_DATABASE to its path, or make one with"
            " `ladder import`."
        )
    if not path.stat().st_size:
        raise HostError(f"{path} is empty. If it once held a ladder, restore a backup.")
    return path


def now(db: Connection) -> int:
    return host_clock.corrected(db, int(time.time()))


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    prepare(path)
    with closing(Connection(path, cache=BULK_CACHE)) as db:
        verification.refill(db, now(db))
        yield db


@contextmanager
def acting(path: Path, guild_id: int | None) -> Iterator[Context]:
    with opened(path) as db:
        yield Context(db, now(db), guild_id or _only_guild(db))


def _only_guild(db: Connection) -> int:
    known = store.guilds.with_ladders(db)
    if len(known) != 1:
        choices = f" The database has: {', '.join(map(str, known[:10]))}." if known else ""
        raise HostError(f"Say which server, with --guild and its id.{choices}")
    return known[0]


def check_ladder_is_clear(ctx: Context, name: str | None) -> None:
    if name is None and len(every := ladders.every(ctx)) > 1:
        names = ", ".join(ladder.name for ladder in every)
        raise HostError(f"Say which ladder, with --ladder. This server has: {names}.")


def only_or_named(ctx: Context, name: str | None) -> Ladder:
    check_ladder_is_clear(ctx, name)
    only = next((ladder.name for ladder in ladders.every(ctx)), None)
    return ladders.named(ctx, name or only)


@contextmanager
def reading_ladder(guild_id: int | None, name: str | None) -> Iterator[tuple[Context, Ladder]]:
    with acting(existing_database(), guild_id) as ctx, ctx.db.reading():
        yield ctx, only_or_named(ctx, name).at(ctx.now)


def check_not_the_database(target: Path) -> None:
    if target.resolve() in files_of(existing_database()):
        raise HostError(f"{target} is the database itself. Choose another name.")
    if target.is_file():
        with target.open("rb") as file:
            if file.read(15) == b"SQLite format 3":
                raise HostError(f"{target} is a database, and was left alone.")
