"""`ladder run`."""

import asyncio
import gc
import logging
import os
import signal
from contextlib import ExitStack, suppress

import aiohttp
import discord

from bot.app import LadderBot, create_bot
from bot.cli.restarts import backing_off
from bot.cli.session import Flag
from bot.errors import HostError
from bot.settings import load_settings
from bot.store.engine import allocator
from bot.store.engine.locks import lock_folder, lock_shards
from bot.store.engine.schema import prepare

log = logging.getLogger(__name__)

SHARDING_REQUIRED = 4011


class _Redacting(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


def run(*, back_off: Flag = False) -> None:
    """Connect to Discord and run the ladders, until SIGTERM or Ctrl-C.

    Args:
        back_off: Wait before logging in if the last run failed, longer each time.
    """
    settings = load_settings()
    if not settings.token:
        raise HostError("DISCORD_TOKEN is not set. Put the bot's token in .env; see .env.example.")
    token = settings.token.get_secret_value().strip()
    if not (token.isascii() and token.isprintable()):
        raise HostError("DISCORD_TOKEN has characters that no token has. Copy it again.")
    os.umask(0o077)
    allocator.be_sparing()
    discord.utils.setup_logging(formatter=_Redacting(token))
    logging.getLogger("bot").setLevel(settings.log_level)
    # The libraries' debug output holds members' data, and the bot has no use for voice.
    logging.getLogger().setLevel("INFO" if settings.log_level == "DEBUG" else settings.log_level)
    logging.getLogger("discord.client").setLevel("ERROR")
    with ExitStack() as held:
        held.enter_context(lock_shards(settings.database, settings.shard_ids, settings.shard_count))
        if back_off:
            tally = lock_folder(settings.database) / f"failures-{settings.shard_ids[0]}"
            held.enter_context(backing_off(tally, settings.shard_count))
        prepare(settings.database)
        bot = create_bot(settings)
        _run_until_stopped(bot, token)
    if bot.database.long_jobs.are_running:
        os._exit(0)  # Python would wait for the job, which the next start takes up or discards.


def _run_until_stopped(bot: LadderBot, token: str) -> None:
    try:
        asyncio.run(_serve(bot, token))
    except discord.LoginFailure:
        raise HostError(
            "Discord rejected DISCORD_TOKEN. Reset the token on the Bot page of the developer"
            " portal, and put the new one in .env."
        ) from None
    except discord.ConnectionClosed as error:
        why = f"Discord closed the connection (code {error.code})."
        if error.code == SHARDING_REQUIRED:
            why += " It wants more shards: raise LADDER_SHARD_COUNT."
        raise HostError(why) from None
    except (
        aiohttp.ClientError,
        discord.HTTPException,
        discord.RateLimited,
        discord.GatewayNotFound,
    ) as error:
        raise HostError(f"Could not reach Discord: {error}") from None


async def _start(bot: LadderBot, token: str) -> None:
    await bot.login(token)
    gc.freeze()  # With less to look through, the collector gets round to garbage much sooner.
    await bot.connect()


def _stop(serving: asyncio.Task[None]) -> None:
    """Insists, since discord.py swallows a cancellation that arrives while it is reconnecting."""
    if serving.cancel():
        serving.get_loop().call_later(1, _stop, serving)


async def _serve(bot: LadderBot, token: str) -> None:
    serving = asyncio.create_task(_start(bot, token))
    with suppress(NotImplementedError):  # Windows has no SIGTERM.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, _stop, serving)
    try:
        async with bot:
            await serving
    except asyncio.CancelledError:
        log.info("Stopped")
    finally:
        await bot.database.close()
