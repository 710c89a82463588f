"""The bot's resident memory, on a ladder of 100,000 matches. Linux only."""

import asyncio
import re
from pathlib import Path
from random import Random

from benchmarks import ladders
from benchmarks.ladders import BOSS
from benchmarks.timing import show, verdict


async def main(folder):
    random, seats, sizes = Random(1), ladders.matches(100_000).player, {}
    async with ladders.running(ladders.copy_of(folder, 100_000, "memory")) as discord:

        def note(when, figure="VmRSS"):
            status = Path(f"/proc/{discord.pid}/status").read_text()
            sizes[when] = int(re.search(rf"{figure}:\s*(\d+)", status)[1]) * 1024 / 1e6

        note("At the start")
        for turn in range(1, 4001):
            one, other = map(ladders.member, seats.reshape(-1, 2)[random.randrange(100_000)])
            card = await discord.report(one, other, "draw")
            await discord.click(other, card, "Confirm")
            for command in "leaderboard", "profile", "history", *["chart"] * (turn % 4 == 0):
                await discord.slash(one, command)
            if turn in (400, 2000, 4000):
                note(f"After {5 * turn:,} commands and {turn // 4:,} charts")
        await discord.slash(BOSS, "mod void", match="1", reason="x")
        while ladders.pending(discord.database, "odds"):
            await asyncio.sleep(0.1)
        note("Then after a full replay")
        await discord.slash(BOSS, "ladder audit")
        note("Then after an audit")
        note("The highest at any moment", "VmHWM")
    rows = [[when, f"{size:.0f}", verdict(size < 150)] for when, size in sizes.items()]
    show("Memory", ["When", "MB", "Target"], rows)
