"""One small server's commands, while the bot does something enormous for others."""

import asyncio
from collections import defaultdict
from contextlib import closing
from itertools import count
from statistics import median
from time import perf_counter, time

import numpy as np

from benchmarks import ladders
from benchmarks.ladders import BOSS, GUILD
from benchmarks.timing import milliseconds, show, verdict
from bot.ladder.core.context import Context, Person
from bot.ladder.staff import rulings
from bot.store.engine.connection import Connection
from tests.support.loopback import File, Member

QUIET = 8
SERVERS = 10_000
HEADER = "During", "Lasting", "Commands", "Median ÷ idle", "99% ÷ idle", "Slowest, ms", "Target"
_rounds = count()


async def playing(discord, busy):
    """Each command's times, for as long as `busy` runs."""
    times = defaultdict(list)

    async def timed(name, answering):
        answer = await answering
        assert answer["embeds"], answer
        times[name].append((answer["took"], answer["first"]))
        await asyncio.sleep(0.01)
        return answer

    while not busy.done():
        turn = next(_rounds)
        one, other = Member(QUIET, 100 + turn % 41), Member(QUIET, 200 + turn % 43)
        card = await timed("report", discord.slash(one, "report", opponent=other, result="draw"))
        card = await discord.new_game(one, card)
        await timed("confirm", discord.click(other, card, "Confirm"))
        for command in "leaderboard", "profile":
            await timed(command, discord.slash(one, command))
    await busy
    return times


async def row(name, discord, idle, work, target=50):
    start = perf_counter()
    loaded = await playing(discord, asyncio.ensure_future(work))
    usual = {command: median(took for took, _ in times) for command, times in idle.items()}
    ratios = [took / usual[command] for command, times in loaded.items() for took, _ in times]
    worst, p99 = max(first for t in loaded.values() for _, first in t), np.percentile(ratios, 99)
    figures = f"{median(ratios):.1f}×", f"{p99:.1f}×", milliseconds(worst)
    return [
        name,
        f"{perf_counter() - start:.0f} s",
        len(ratios),
        *figures,
        verdict(p99 <= target and worst < 3),
    ]


async def importing(discord, file):
    card = await discord.slash(BOSS, "ladder import", file=file, ladder="New", until="Import into")
    await discord.click(BOSS, card, "Import", until="Imported")


async def flooding(discord):
    flooder = ladders.member(1)
    for _ in range(100):
        burst = (discord.slash(flooder, command) for command in ["chart", "history"] * 5)
        await asyncio.gather(*burst, asyncio.sleep(0.1))


async def closing_weeks(database):
    while ladders.pending(database, "notice") or ladders.pending(database, "close", weeks_ahead=1):
        await asyncio.sleep(1)


def small_servers(database):
    with closing(Connection(database)) as db, db.writing():
        for guild in range(100, 100 + SERVERS):
            ctx = Context(db, int(time()), guild)
            for pair in (1, 2), (2, 3), (3, 4):
                rulings.record(ctx, None, *([Person(p, f"p{p}")] for p in pair))
        db.run("UPDATE ladder SET last_channel_id = guild_id")
        db.run("DELETE FROM chore WHERE kind IN ('card', 'deadline')")  # Only closes are timed.


async def main(folder):
    played, rows = ladders.matches(1_000_000), []
    lines = zip(played.played_at.tolist(), played.teams(), strict=True)
    text = "".join(f"{at},g{one:x},g{other:x}\n" for at, ([one], [other]) in lines)
    file = File(f"date,winner,loser\n{text}".encode())

    async with ladders.running(
        ladders.copy_of(folder, 1_000_000, "neighbours"), [GUILD, QUIET]
    ) as discord:
        idle = await playing(discord, asyncio.ensure_future(asyncio.sleep(5)))
        for name, work in {
            "A million-match replay": lambda: discord.slash(
                BOSS, "mod void", match="1", reason="x"
            ),
            "A million-match import": lambda: importing(discord, file),
            "A million-match audit": lambda: discord.slash(BOSS, "ladder audit"),
            "A member sending 100 commands a second": lambda: flooding(discord),
        }.items():
            rows.append(await row(name, discord, idle, work()))

    small_servers(database := ladders.copy_of(folder, 1_000, "closes"))
    async with ladders.running(
        database, [QUIET, *range(100, 100 + SERVERS)], weeks_ahead=1
    ) as discord:
        name = f"{SERVERS:,} closes, each with its recap"
        rows.append(await row(name, discord, idle, closing_weeks(database)))
        assert sum(map(len, discord.posts.values())) >= SERVERS
    show("Another server's commands", HEADER, rows)
