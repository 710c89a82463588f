"""The bot's resident memory, with a ladder of 100,000 matches and its pages in use. Linux only."""

import re
from pathlib import Path

import aiohttp

from benchmarks import ladders, tournaments, web
from benchmarks.ladders import BOSS
from benchmarks.scripts import duels, screens
from benchmarks.timing import show, verdict
from benchmarks.visitor import Visitor

SIZE, ROUNDS = 100_000, 100
IN_USE, AT_ANY_MOMENT = 150, 200
SCRIPTS = duels.challenge, duels.evening, screens.board, screens.profile, screens.charts


async def main(folder):
    rows = []
    async with (
        web.serving(ladders.copy_of(folder, SIZE, "memory")) as discord,
        aiohttp.ClientSession(discord.web) as browser,
    ):

        def size(figure="VmRSS"):
            status = Path(f"/proc/{discord.pid}/status").read_text()
            return int(re.search(rf"{figure}:\s*(\d+)", status)[1]) * 1024 / 1e6

        def note(when):
            now = size()
            rows.append([when, f"{now:.0f}", f"{IN_USE}: {verdict(now < IN_USE)}"])

        v, pages = Visitor(discord, SIZE), 0
        note("At the start")
        for turn in range(1, ROUNDS + 1):
            for script in SCRIPTS:
                await script(v)
            for page in web.pages(SIZE, v.random).values():
                await web.timed(browser, f"/l/bench/{page}")
                pages += 1
            if turn in (ROUNDS // 10, ROUNDS // 2, ROUNDS):
                note(f"After {sum(map(len, v.times.values())):,} commands and {pages:,} pages")
        await tournaments.evening(v, "double_knockout")
        note("Then a knockout")
        await tournaments.evening(v, "swiss")
        note("Then a Swiss")
        await v.configure(match_times=True)
        await duels.appointment(v)
        note("Then a typed time and a calendar file")
        await v.staff("mod void", match="1", reason="x")
        note("Then a full replay")
        await v.slash(BOSS, "ladder audit")
        note("Then an audit")
        met = f"{AT_ANY_MOMENT}: {verdict((peak := size('VmHWM')) < AT_ANY_MOMENT)}"
        rows.append(["The highest at any moment", f"{peak:.0f}", met])
    show("Memory", ["When", "MB", "Target"], rows)
