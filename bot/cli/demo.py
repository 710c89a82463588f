"""`ladder demo`: the real bot, in simcord's browser preview."""

import asyncio
import signal
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import discord
import numpy as np

from bot.app import LadderBot, create_bot
from bot.cli.session import Flag
from bot.errors import HostError
from bot.files.apart import Source
from bot.files.writing import write
from bot.ladder.core.calendar import WEEK
from bot.ladder.transfer import importing
from bot.ladder.transfer.request import Request
from bot.rating.simulation import generate
from bot.settings import Settings

if TYPE_CHECKING:
    from simcord import ChannelHandle, Env, MemberActor

# Made-up players. The visitor is the first four, and the organiser.
NAMES = "Alice Bob Carol Dave Lynx Heron Badger Gecko Puffin Marten Ibis Newt Wren Tapir".split()  # noqa: SIM905


def demo(*, no_browser: Flag = False) -> None:
    """Try the bot in your browser, with no token, on a throwaway ladder of made-up play.

    Args:
        no_browser: Only print the address.
    """
    if not (find_spec("simcord") and find_spec("av")):
        raise HostError('The demo is an optional extra. In a checkout: pip install ".[demo]"')
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        asyncio.run(_show(Path(folder, "demo.db"), browser=not no_browser))


async def _show(database: Path, *, browser: bool) -> None:
    import simcord

    bot = create_bot(Settings.model_construct(database=database, shard_ids=[0]))
    try:
        async with simcord.run(bot, check_errors=False, settle_timeout=60) as env:
            channel, viewers = await set_the_scene(env, bot)
            async with env.preview(channel, viewers=viewers, layout="channel") as preview:
                print(
                    f"The demo is at {preview.url}\n"
                    "You can be Alice, Bob, Carol, Dave or the Organiser, who has /mod and"
                    " /ladder.\n"
                    "Type / in the message box. Try /challenge as Alice, then view as Bob to"
                    " accept.\n"
                    "For a 2v2, give /challenge the ladder Doubles.\n"
                    "Refresh preview shows what the bot has posted by itself.\n"
                    "Ctrl-C ends the demo, and nothing is kept.",
                    flush=True,
                )
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                closed = asyncio.create_task(preview.wait_closed())
                while not (await asyncio.wait([closed], timeout=5))[0]:
                    await _tick(env, bot)
    finally:
        await bot.close()


async def _tick(env: Env, bot: LadderBot) -> None:
    """simcord's clock stands still, and `advance_time` would collide with the visitor's clicks."""
    env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
    with env.time_context():
        await bot.tick()


async def set_the_scene(env: Env, bot: LadderBot) -> tuple[ChannelHandle, list[MemberActor]]:
    bot.ticking.cancel()
    await _tick(env, bot)
    guild = env.create_guild("Demo server")
    channel = guild.create_text_channel("ladder")
    members = [guild.add_member(env.create_user(name)) for name in NAMES]
    powers = discord.Permissions(manage_guild=True, manage_messages=True, manage_roles=True)
    role = guild.create_role("Organisers", permissions=powers)
    organiser = guild.add_member(env.create_user("Organiser"), roles=[role])
    await env.settle()

    now = int(env.now().timestamp())
    played, _ = generate(len(NAMES), 300, now - 20 * WEEK, now, seed=5, spread=140)
    by_activity = (-np.bincount(played.player)).argsort().argsort()  # The visitor plays the most.
    pairs = by_activity[played.player].reshape(-1, 2).tolist()
    rows = (
        (time, result, *(text for p in pair for text in (NAMES[p], members[p].mention)))
        for time, result, pair in zip(played.played_at.tolist(), played.result, pairs, strict=True)
    )
    file = StringIO()
    write(
        file, "csv", ["date", "result", "player_a", "player_a_id", "player_b", "player_b_id"], rows
    )
    with env.time_context():
        service = bot.service(guild.id)
    source = Source(file.getvalue().encode())
    await service.long_job(importing.run, source, Request("Table tennis"), lambda *_: None)
    await organiser.slash(channel, "ladder create", name="Doubles", team_size=2)
    await _tick(env, bot)
    await members[0].slash(channel, "leaderboard")
    return channel, [*members[:4], organiser]
