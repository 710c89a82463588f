"""`ladder demo`: the real bot, in simcord's browser preview."""

import asyncio
import signal
import webbrowser
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib.util import find_spec
from io import StringIO
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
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
from bot.rating.arrays import Matches
from bot.rating.simulation import generate, generate_tables
from bot.settings import Settings
from bot.web.site import serving

if TYPE_CHECKING:
    from simcord import ChannelHandle, Env, MemberActor

# Made-up players. The visitor is the first four, and the organiser.
NAMES = "Alice Bob Carol Dave Lynx Heron Badger Gecko Puffin Marten Ibis Newt Wren Tapir".split()  # noqa: SIM905
GUEST = "Grandma"

type People = list[tuple[str, str]]
"""Each one's name, and their mention if they are a member."""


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

    settings = Settings.model_construct(database=database, shard_ids=[0])
    bot = create_bot(settings)
    pages = serving(settings.model_copy(update={"web_port": 0}), lambda: int(time()))
    try:
        async with simcord.run(bot, check_errors=False, settle_timeout=60) as env, pages as address:
            await bot.link_cards_to(address)
            channel, viewers = await set_the_scene(env, bot)
            async with env.preview(channel, viewers=viewers, layout="channel") as preview:
                print(
                    f"The demo is at {preview.url}\n"
                    f"Its web pages are at {address}/l/table-tennis/\n"
                    "You can be Alice, Bob, Carol, Dave or the Organiser, who has /mod and"
                    " /ladder.\n"
                    "Type / in the message box. Try /challenge as Alice, then view as Bob to"
                    " accept.\n"
                    "For a 2v2, give /challenge the ladder Doubles.\n"
                    "For a free-for-all, give /table the ladder Game night, where Grandma is a"
                    " guest.\n"
                    "The Winter cup is under way: tap My match.\n"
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
    people = [(name, member.mention) for name, member in zip(NAMES, members, strict=True)]
    with env.time_context():
        service = bot.service(guild.id)
    await service.long_job(
        importing.run, _duels(people, now), Request("Table tennis"), lambda *_: None
    )
    await organiser.slash(channel, "ladder create", name="Doubles", team_size=2)
    await organiser.slash(channel, "ladder create", name="Game night", kind="free-for-all")
    tables = _tables([*people[:8], (GUEST, "")], now)
    await service.long_job(importing.run, tables, Request("Game night"), lambda *_: None)
    await organiser.slash(channel, "ladder settings", announcements_channel=channel)
    await organiser.slash(channel, "ladder settings", ladder="Game night", weekly_recap=False)
    for name in "Table tennis", "Game night":
        await organiser.slash(
            channel, "ladder publish", address=name.replace(" ", "-"), ladder=name
        )
    await _tick(env, bot)
    await members[0].slash(channel, "leaderboard")
    await _start_a_tournament(env, bot, channel, organiser, members[:6])
    return channel, [*members[:4], organiser]


async def _start_a_tournament(
    env: Env,
    bot: LadderBot,
    channel: ChannelHandle,
    organiser: MemberActor,
    entrants: list[MemberActor],
) -> None:
    await organiser.slash(channel, "tournament create", name="Winter cup", format="knockout")
    for member in entrants:
        await organiser.slash(channel, "tournament add", player=member)
    await organiser.slash(channel, "tournament start")
    await _tick(env, bot)
    await organiser.slash(channel, "tournament show")


def _duels(people: People, now: int) -> Source:
    played, _ = generate(len(people), 300, now - 20 * WEEK, now, seed=5, spread=140)
    pairs = batched(_seated(people, played), 2, strict=True)
    rows = (
        (time, result, *one, *other)
        for time, result, (one, other) in zip(
            played.played_at.tolist(), played.result, pairs, strict=True
        )
    )
    return _file(["date", "result", "player_a", "player_a_id", "player_b", "player_b_id"], rows)


def _tables(people: People, now: int) -> Source:
    played, _ = generate_tables(len(people), 80, 5, now - 20 * WEEK, now, seed=5, spread=140)
    rows = (
        (match + 1, played.played_at[match], *person, place)
        for match, person, place in zip(
            played.match_of_seat(), _seated(people, played), played.place, strict=True
        )
    )
    return _file(["match", "played_at", "player", "player_id", "place"], rows)


def _seated(people: People, played: Matches) -> People:
    by_activity = (-np.bincount(played.player)).argsort().argsort()  # The visitor plays the most.
    return [people[number] for number in by_activity[played.player]]


def _file(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Source:
    file = StringIO()
    write(file, "csv", header, rows)
    return Source(file.getvalue().encode())
