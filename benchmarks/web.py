"""Each page, afresh after a write and then kept; and Discord's commands under a flood."""

import asyncio
import re
import sys
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from statistics import median
from time import perf_counter

import aiohttp

from benchmarks import ladders, neighbours
from benchmarks.ladders import BOSS, GUILD, SIZES
from benchmarks.timing import milliseconds, show, verdict

ROUNDS, CONNECTIONS, FLOOD_SECONDS = 100, 100, 10
NOTHING = "/nothing"
_unseen = count()


@asynccontextmanager
async def serving(database, guilds=(GUILD,), per_minute=10**6):
    settings = {"LADDER_WEB_PORT": "0", "LADDER_WEB_REQUESTS_PER_MINUTE": str(per_minute)}
    async with ladders.running(database, guilds, **settings) as discord:
        await discord.slash(BOSS, "ladder publish", address="bench")
        log = database.with_name("bot.log").read_text()
        discord.web = re.findall(r"published ladders at (\S+)", log)[-1]
        yield discord


def pages(size, random):
    seats = ladders.matches(size).player
    players = SIZES[size]
    one, other = random.sample(range(1, players // 2), 2)
    week = datetime.now(UTC) - timedelta(weeks=random.randint(1, 90))
    return {
        "The board": "",
        "The board, any page": f"?page={random.randint(1, players // 50)}",
        "Search": f"?q=p{ladders.member(random.choice(seats)).id}",
        "A player": f"players/{one}",
        "Head to head": f"versus?a={one}&b={other}",
        "Matches": f"matches?before={random.randint(100, size)}",
        "Embed": "embed",
        "api/standings": "api/standings",
        "api/matches": "api/matches",
        "api/players": f"api/players/{one}",
        "A past week": f"?week={week:%Y-%m-%d}",
    }


async def timed(session, path):
    start = perf_counter()
    async with session.get(path) as response:
        await response.read()
    assert response.status == 200, path
    return perf_counter() - start


async def page_costs(folder):
    times, random = defaultdict(lambda: defaultdict(list)), Random(1)
    async with AsyncExitStack() as stack:
        sessions, discords = {}, {}
        for size in SIZES:
            discord = await stack.enter_async_context(serving(ladders.copy_of(folder, size, "web")))
            discords[size] = discord
            sessions[size] = await stack.enter_async_context(aiohttp.ClientSession(discord.web))
        for turn in range(ROUNDS):
            for size, session in sessions.items():
                for name, page in pages(size, random).items():
                    if name == "A past week" and turn % 10:
                        continue
                    path = f"/l/bench/{page}"
                    await discords[size].slash(BOSS, "reminders", on=bool(next(_unseen) % 2))
                    await timed(session, NOTHING)
                    times[name][size].append(await timed(session, path))
                    times["Any page, again"][size].append(await timed(session, path))
                    times[NOTHING][size].append(await timed(session, NOTHING))
    nothing, rows = median(times[NOTHING][1_000]), []
    for name, by_size in times.items():
        took = [*map(median, by_size.values())]
        cost, growth = max(took) / nothing, took[-1] / took[0]
        met = verdict(cost <= 10 and growth <= 2)
        rows.append([name, *map(milliseconds, took), f"{cost:.1f}×", f"{growth:.1f}×", met])
    header = ["Median, ms", *(f"{size:,}" for size in SIZES), "÷ nothing", "Growth", "Target"]
    show("Pages", header, rows)


async def flood(address, visitors):
    """In a process of its own. It asks for more pages than are kept."""

    async def connection(session, number):
        while True:
            headers = {"X-Forwarded-For": f"192.0.2.{number % visitors}"}
            path = f"/l/bench/players/{1 + next(_unseen) % 900}"
            async with session.get(path, headers=headers) as response:
                await response.read()

    async with aiohttp.ClientSession(address) as session:
        tasks = [asyncio.create_task(connection(session, n)) for n in range(CONNECTIONS)]
        await asyncio.wait(tasks, timeout=FLOOD_SECONDS)
        for task in tasks:
            task.cancel()


async def main(folder):
    await page_costs(folder)
    database, rows = ladders.copy_of(folder, 100_000, "flood"), []
    async with serving(database, [GUILD, neighbours.QUIET], per_minute=600) as discord:
        idle = await neighbours.playing(discord, asyncio.ensure_future(asyncio.sleep(5)))
        for name, visitors in {"one visitor": 1, f"{CONNECTIONS} visitors": CONNECTIONS}.items():
            arguments = "-m", "benchmarks.web", discord.web, str(visitors)
            flooder = await asyncio.create_subprocess_exec(sys.executable, *arguments)
            during = f"A flood from {name}"
            rows.append(await neighbours.row(during, discord, idle, flooder.wait(), target=10))
    show("Commands in Discord", neighbours.HEADER, rows)


if __name__ == "__main__":
    asyncio.run(flood(sys.argv[1], int(sys.argv[2])))
