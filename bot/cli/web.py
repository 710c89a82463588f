"""Subcommands for the web pages, which need no token."""

import asyncio
import signal
import time
from contextlib import suppress
from typing import Annotated

from cyclopts import Parameter, validators

from bot import store
from bot.cli import session
from bot.cli.session import GuildId, LadderName, acting, existing_database, only_or_named, opened
from bot.ladder.core import ladders
from bot.ladder.core.context import Context
from bot.ladder.staff import publishing
from bot.settings import Settings, load_settings
from bot.words import render


def publish(
    *, guild: GuildId = None, ladder: LadderName = None, address: str | None = None
) -> None:
    """Make a ladder's page public, and print its path.

    Args:
        address: One to remember, like chess-club. Otherwise nobody can guess it.
    """
    with acting(existing_database(), guild) as ctx, ctx.db.writing():
        published = publishing.publish(ctx, only_or_named(ctx, ladder).id, address)
    print(published.path)


def unpublish(*, guild: GuildId = None, ladder: LadderName = None) -> None:
    """Take a ladder's page down."""
    with acting(existing_database(), guild) as ctx, ctx.db.writing():
        change = publishing.unpublish(ctx, only_or_named(ctx, ladder).id)
    print(f"{render(change.what)}.")


def web(
    *, port: Annotated[int | None, Parameter(validator=validators.Number(gte=0, lte=65535))] = None
) -> None:
    """Serve the pages of published ladders, without Discord, until SIGTERM or Ctrl-C.

    Args:
        port: Otherwise LADDER_WEB_PORT, or 8080.
    """
    settings = load_settings()
    settings.web_port = next(one for one in (port, settings.web_port, 8080) if one is not None)
    with opened(existing_database()) as db:
        lead = session.now(db) - int(time.time())
        guilds = store.guilds.with_ladders(db)[:10]
        every = [one for guild in guilds for one in ladders.every(Context(db, 0, guild))]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(settings, lead, {one.path: one.name for one in every if one.path}))


async def _serve(settings: Settings, lead: int, published: dict[str, str]) -> None:
    from bot.web.site import serving  # Slow to import.

    async with serving(settings, lambda: int(time.time()) + lead) as address:
        lines = [f"{name}: {address}{path}" for path, name in published.items()]
        nothing = "Nothing is published yet. `ladder publish` prints a ladder's path."
        print(f"Serving at {address}", *(lines or [nothing]), sep="\n", flush=True)
        await asyncio.Event().wait()
