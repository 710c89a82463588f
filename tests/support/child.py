"""The real `ladder` command, pointed at loopback.py, with a clock and a death that can be set."""

import os
import signal
import sqlite3
import sys
from datetime import timedelta
from pathlib import Path
from pkgutil import resolve_name

from bot.cli import main
from bot.store.engine import schema
from bot.store.engine.connection import Connection


def die_mid_work(statement, commits):
    """SIGKILL just before a commit, counted from the first SQL that contains `statement`."""
    begun, connect = False, Connection.__init__

    def watch(sql):
        nonlocal begun, commits
        begun = begun or statement in sql
        if begun and sql == "COMMIT":
            commits -= 1
            if not commits:
                os.kill(os.getpid(), signal.SIGKILL)

    def watched(db, *args, **kwargs):
        connect(db, *args, **kwargs)
        db.set_trace_callback(watch)

    Connection.__init__ = watched


if "DIE_AFTER" in os.environ:
    die_mid_work(os.environ["DIE_AFTER"], int(os.environ["DIE_AT_COMMIT"]))


def never_finish(*args):
    print("calculating", flush=True)
    while True:
        sum(range(1000))


if "WAL_RESET_BUG" in os.environ:
    sqlite3.sqlite_version_info = 3, 46, 1

if "ENDLESS" in os.environ:
    owner, _, name = os.environ["ENDLESS"].rpartition(".")
    setattr(resolve_name(owner), name, never_finish)

if sys.argv[1] == "run":
    import discord
    import yarl

    from bot.app import LadderBot

    url, utcnow = yarl.URL(os.environ["URL"]), discord.utils.utcnow
    discord.http.Route.BASE = str(url / "api/v10")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "ws"
    discord.utils.utcnow = lambda: utcnow() + timedelta(weeks=int(os.getenv("WEEKS_FAST", "0")))
    setup_hook = LadderBot.setup_hook

    async def nothing(interaction: discord.Interaction):
        """The benchmarks' yardstick."""
        await interaction.response.send_message("Done")

    async def with_extras(bot):
        await setup_hook(bot)
        bot.tree.command()(nothing)
        bot._connection.guild_ready_timeout = 0.1

    LadderBot.setup_hook = with_extras

    if "LADDER_WEB_PORT" in os.environ:
        from aiohttp import web

        from bot.web.site import Site

        async def no_page(request):
            return web.Response(text="Done")

        def with_a_yardstick(site, application=Site.application):
            (app := application(site)).router.add_get("/nothing", no_page)
            return app

        Site.application = with_a_yardstick
else:
    import bot.cli.transfer  # noqa: F401  So that kills land in the work, and not in imports.

schema.MIGRATIONS = Path(os.getenv("MIGRATIONS", schema.MIGRATIONS))
print("started", flush=True)
main()
