"""The real `ladder` command, pointed at tests/loopback.py, and with a clock that can be set."""

import os
import sys
from datetime import timedelta
from pathlib import Path

from bot.cli import main
from bot.store.engine import schema

if sys.argv[1] == "run":
    import discord
    import yarl

    from bot.app import LadderBot

    url, utcnow = yarl.URL(os.environ["URL"]), discord.utils.utcnow
    discord.http.Route.BASE = str(url / "api/v10")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "ws"
    discord.utils.utcnow = lambda: utcnow() + timedelta(weeks=int(os.getenv("WEEKS_AHEAD", "0")))
    setup_hook = LadderBot.setup_hook

    async def nothing(interaction: discord.Interaction):
        """The benchmarks' yardstick."""
        await interaction.response.send_message("Done")

    async def with_extras(bot):
        await setup_hook(bot)
        bot.tree.command()(nothing)
        bot._connection.guild_ready_timeout = 0.1

    LadderBot.setup_hook = with_extras
else:
    import bot.cli.transfer  # noqa: F401  So that kills land in the work, and not in imports.

schema.MIGRATIONS = Path(os.getenv("MIGRATIONS", schema.MIGRATIONS))
print("started", flush=True)
main()
