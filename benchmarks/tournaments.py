"""A double knockout of 256, played without a pause, beside an ordinary confirm."""

import asyncio
import re
from statistics import median

from benchmarks import ladders
from benchmarks.commands import Visitor
from benchmarks.ladders import BOSS, GUILD, SIZES
from benchmarks.timing import milliseconds, show, verdict
from tests.support.loopback import Member, labels

ENTRANTS, RESULTS = 256, 60
ORDINARY = "An ordinary confirm"


async def play(v):
    for _ in range(RESULTS):
        one, other = v.players(2)
        await v.click(other, await v.discord.report(one, other, "win"), "Confirm", ORDINARY)
    card = await v.discord.slash(BOSS, "tournament create", name="Cup", format="double_knockout")
    for number in range(ENTRANTS):
        await v.click(ladders.member(number), card, "Sign up")
    await v.slash(BOSS, "tournament start")
    while ladders.pending(v.discord.database, "tournament") or ladders.pending(
        v.discord.database, "card"
    ):
        await asyncio.sleep(0.05)
    matches = [
        post for posts in v.discord.posts.values() for post in posts if "I won" in labels(post)
    ]
    for match in matches[:RESULTS]:
        one, other = (Member(GUILD, int(found)) for found in re.findall(r"\d+", match["content"]))
        await v.click(other, await v.click(one, match, "I won"), "Confirm")
    card = await v.discord.slash(BOSS, "tournament show")
    for number in range(RESULTS // 4):
        await v.click(ladders.member(number), card, "My match")
        await v.click(ladders.member(number), card, "Everyone")


async def main(folder):
    visitors = []
    for size in SIZES:
        async with ladders.running(ladders.copy_of(folder, size, "tournaments")) as discord:
            visitors.append(Visitor(discord, size))
            await play(visitors[-1])
    times = {name: [median(v.times[name]) for v in visitors] for name in visitors[0].times}
    rows = []
    for name in ORDINARY, "Sign up", "I won", "Confirm", "Everyone", "My match":
        cost = max(took / usual for took, usual in zip(times[name], times[ORDINARY], strict=True))
        met = verdict(cost <= 10) if name == "Confirm" else ""
        rows.append([name, *map(milliseconds, times[name]), f"{cost:.1f}×", met])
    header = ["Median, ms", *(f"{size:,}" for size in SIZES), "÷ ordinary", "Target"]
    show(f"A double knockout of {ENTRANTS}", header, rows)
