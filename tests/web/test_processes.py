"""The real process, serving pages with Discord and without."""

import asyncio
import json
import re
import signal

import aiohttp

from tests.support.cli import ladder, load
from tests.support.loopback import Discord, Member

RESULTS = "date,winner,loser\n2025-01-01,Ann,Ben\n"


async def fetched(address):
    async with aiohttp.ClientSession() as session, session.get(address) as response:
        assert response.status == 200
        return await response.text()


async def test_a_spreadsheet_is_browsed_with_no_token(database):
    load(RESULTS)
    path = ladder("publish").strip()
    async with Discord([]).serving() as discord:
        process = await discord.spawn(database, "web", "--port", 0, DISCORD_TOKEN="")
        while path not in (line := (await process.stdout.readline()).decode()):
            assert line
        address = line.split()[-1]
        assert address.startswith("http://127.0.0.1:")
        board = json.loads(await fetched(f"{address}api/standings"))
        process.send_signal(signal.SIGTERM)
        assert await asyncio.wait_for(process.wait(), 10) == 0
    [ours, theirs] = board["items"][0], json.loads(ladder("standings", "--json"))[0]
    assert theirs.items() <= ours.items()


async def test_the_bot_serves_them_and_links_to_them(database):
    load(RESULTS)
    settings = {"LADDER_WEB_PORT": "0", "LADDER_WEB_URL": "https://ladder.example"}
    async with Discord([1]).serving() as discord, discord.bot(database, **settings):
        card = await discord.slash(Member(1, 99), "ladder publish", address="club")
        assert "https://ladder.example/l/club/" in card["embeds"][0]["description"]
        log = database.with_name("bot.log").read_text()
        address = re.search(r"published ladders at (\S+)", log)[1]
        assert "Ann" in await fetched(f"{address}/l/club/api/standings")
