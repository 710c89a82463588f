"""The Discord client."""

import asyncio
import hashlib
import json
import logging
import sqlite3
import sys
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot import rate_limits, store
from bot.clock import Clock, by_the_host
from bot.errors import HostError, LadderError
from bot.ladder.core.calendar import DAY, HOUR, MINUTE, WEEK
from bot.ladder.core.context import Person
from bot.ladder.core.saved import Saved
from bot.ladder.replay import verification
from bot.ladder.service import Service
from bot.ladder.upkeep import host_clock
from bot.settings import Settings, load_settings
from bot.store.engine import allocator
from bot.store.engine.backups import back_up_daily
from bot.store.engine.database import Database
from bot.ticker import TICK_SECONDS, Ticker
from bot.translator import Translator
from bot.words import Code, load_languages, speaking

log = logging.getLogger(__name__)

EXTENSIONS = [
    "routing",
    "players.play",
    "players.results",
    "players.tables",
    "players.times",
    "players.tournaments",
    "players.forms",
    "players.standings",
    "players.charts",
    "players.rivals",
    "players.queue",
    "players.claims",
    "players.help",
    "players.privacy",
    "staff.groups",
    "staff.previews",
    "staff.referees",
    "staff.tables",
    "staff.tournaments",
    "background.tournaments",
    "background.deadlines",
    "background.live_messages",
    "background.announcements",
    "background.membership",
    "background.roles",
    "background.leftovers",
]

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    manage_roles=True,  # For tier roles.
    create_public_threads=True,  # For match rooms.
    read_message_history=True,  # To see whether a post went out before a crash.
)


class LadderBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        self.clock = Clock()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=rate_limits.LONGEST_SLEEP,
            http_trace=self.clock.reading_answers(),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
        )
        self.settings = settings
        self.database = Database(settings.database)
        self.ticker = Ticker(self.service)
        self.in_flight: Counter[tuple[str, int]] = Counter()
        """How much of each sort each member is waiting for."""
        self.serving_at: str | None = None
        self._web = AsyncExitStack()
        self._hour: int | None = None
        self._hosts_lead: int | None = None
        # matplotlib's fonts must not be used from two threads at once.
        self._painter = ThreadPoolExecutor(1, thread_name_prefix="charts")

    def service(
        self,
        guild_id: int,
        channel_id: int | None = None,
        user: Person | None = None,
        seen: Collection[Person] = (),
    ) -> Service:
        return Service(self.database, self.clock.now(), guild_id, channel_id, user, seen)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        if event_name == "interaction":  # A listener would run after the command had begun.
            self.clock.has_reached(args[0].created_at.timestamp())
        super().dispatch(event_name, *args, **kwargs)

    async def paint(self, draw: Callable[[], bytes], language: Code) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(
            self._painter, speaking(language)(draw)
        )

    async def setup_hook(self) -> None:
        # A busy thread otherwise keeps the GIL for 5 ms at each of a command's many hand-overs.
        sys.setswitchinterval(0.0002)
        rate_limits.raise_as_http_errors(self.http)
        await self.database.open()
        await self._check_hosts_clock()
        now = self.clock.now()
        await self.database.long_job(lambda db: verification.refill(db, now))
        await asyncio.to_thread(load_languages)
        await self.tree.set_translator(Translator())
        await self._serve_pages()
        await self.load_cogs()
        self.ticker.check_handlers()
        Saved.build_all()
        await self._sync_commands_if_changed()
        assert self.application_id
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info("Invite the bot with %s", invite)
        self.ticking.start()

    async def load_cogs(self) -> None:
        for name in EXTENSIONS:
            await self.load_extension(f"cogs.{name}")

    async def _serve_pages(self) -> None:
        if self.settings.web_port is not None:
            from bot.web.site import serving  # A bot without pages is spared their memory.

            site = serving(self.settings, self.clock.now, self._is_connected)
            self.serving_at = await self._web.enter_async_context(site)
            log.info("Serving the pages of published ladders at %s", self.serving_at)
        await self.link_cards_to(self.settings.web_url)

    async def link_cards_to(self, url: str) -> None:
        await self.database.write(lambda db: store.guilds.remember(db, "web_url", url.rstrip("/")))

    def _is_connected(self) -> bool:
        shards = self.shards.values()
        return self.is_ready() and not any(shard.is_closed() for shard in shards)

    async def _sync_commands_if_changed(self) -> None:
        definitions = [
            await command.get_translated_payload(self.tree, Translator())
            for command in self.tree.get_commands()
        ]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        synced = f"{self.application_id}:{digest}"
        if synced != await self.database.read(lambda db: store.guilds.recall(db, "commands")):
            await self.tree.sync()
            await self.database.write(lambda db: store.guilds.remember(db, "commands", synced))
            log.info("Synced %d commands", len(definitions))

    async def tick(self) -> None:
        """Do all that is due, and wait for it."""
        await self.ticker.finish()
        await self._start_what_is_due()
        await self.ticker.finish()

    async def _start_what_is_due(self) -> None:
        now = self.clock.now()
        shards = self.settings.shard_count, self.settings.shard_ids
        if 0 in self.settings.shard_ids and self._hour != now // HOUR:
            self._hour = now // HOUR
            self.ticker.beside(self._each_hour(now))
        self.ticker.start(
            await self.database.read(lambda db: store.chores.guilds_due(db, now, *shards))
        )

    async def _check_hosts_clock(self) -> None:
        if self.clock.needs_setting:
            with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                await self.application_info()  # Any answer has the time on it.
        reading = host_clock.Reading(discord=self.clock.now(), host=by_the_host())
        lead = reading.host - reading.discord
        if self._hosts_lead is None or abs(lead - self._hosts_lead) > 2:
            await self.database.write(lambda db: host_clock.note(db, reading))
            self._hosts_lead = lead
            if abs(lead) > MINUTE:
                log.warning("This machine's clock is out by %+d s. Discord's is used instead", lead)

    async def _each_hour(self, now: int) -> None:
        today, keep = datetime.fromtimestamp(now, UTC).date(), self.settings.backups_kept
        try:
            await self.database.write(lambda db: store.chores.recall_strays(db, now + WEEK + DAY))
            await self.database.long_job(lambda db: back_up_daily(db.path, today, keep))
        except (HostError, LadderError, OSError, sqlite3.Error) as error:
            log.error("The daily backup failed: %s", error)

    @tasks.loop(seconds=TICK_SECONDS)
    async def ticking(self) -> None:
        try:
            await self._start_what_is_due()
            await self._check_hosts_clock()
            if not self.database.long_jobs.are_running:
                await asyncio.to_thread(allocator.be_sparing)
        except Exception:  # Escaping would end the loop for good.
            log.exception("Could not look for due work")

    @ticking.before_loop
    async def _wait_for_servers(self) -> None:
        await self.wait_until_ready()

    async def close(self) -> None:
        self.ticking.cancel()
        await self._web.aclose()
        await self.ticker.stop()
        try:
            await super().close()
        finally:
            await self.database.close()
            self._painter.shutdown(wait=False)


def create_bot(settings: Settings | None = None) -> LadderBot:
    return LadderBot(settings or load_settings())
