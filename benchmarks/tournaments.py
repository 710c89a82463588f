"""An evening's tournament at a human pace; and a double knockout of 256, without a pause."""

import re

from benchmarks import ladders
from benchmarks.ladders import BOSS, GUILD
from benchmarks.timing import milliseconds, show, verdict
from benchmarks.visitor import HEADER, PICTURE, everyday_rows, medians, visiting
from tests.support.loopback import Member, labels

ENTRANTS, MOST_ENTRANTS, RESULTS = 32, 256, 60
CHORES = "tournament", "bracket", "card"
ORDINARY = "An ordinary confirm"


def open_matches(v):
    """Takes their cards out of the channel, so that each is played once."""
    posts = v.discord.posts[GUILD]
    matches = [post for post in posts if "I won" in labels(post)]
    posts[:] = (post for post in posts if post not in matches)
    for match in matches:
        yield match, *(Member(GUILD, int(found)) for found in re.findall(r"\d+", match["content"]))


async def evening(v, kind):
    """Three rounds, with the background work done between taps."""
    name = kind.replace("_", " ")
    card = await v.discord.slash(BOSS, "tournament create", name=name, format=kind)
    for member in v.players(ENTRANTS):
        await v.slash(member, "nothing")
        await v.click(member, card, "Sign up", f"Sign up, {name}")
    await v.discord.slash(BOSS, "tournament start", tournament=name)
    for _ in range(3):
        await v.settled(*CHORES)
        card = await v.discord.slash(BOSS, "tournament show", tournament=name)
        for match, one, other in open_matches(v):
            asking = v.discord.click(one, card, "My match", until=PICTURE)
            await v.pictured(f"My match, {name}", asking)
            await v.click(one, card, "Everyone", f"Everyone, {name}")
            match = await v.click(one, match, "I won", f"I won, {name}")
            await v.click(other, match, "Confirm", f"Confirm, {name}")
    await v.settled(*CHORES)
    v.discord.posts.clear()


async def rush(v):
    for _ in range(RESULTS):
        one, other = v.players(2)
        await v.click(other, await v.discord.report(one, other, "win"), "Confirm", ORDINARY)
    card = await v.discord.slash(BOSS, "tournament create", name="Cup", format="double_knockout")
    for number in range(MOST_ENTRANTS):
        await v.discord.click(ladders.member(number), card, "Sign up")
    await v.discord.slash(BOSS, "tournament start", tournament="Cup")
    await v.settled(*CHORES)
    for match, one, other in [*open_matches(v)][:RESULTS]:
        reported = await v.discord.click(one, match, "I won")
        v.times["Confirm"].append((await v.discord.click(other, reported, "Confirm"))["took"])
    await v.settled(*CHORES)


async def main(folder):
    async with visiting(folder, "tournaments") as visitors:
        for kind in "double_knockout", "swiss", "round_robin":
            for visitor in visitors:
                await evening(visitor, kind)
        show(f"Tournaments of {ENTRANTS}", [*HEADER, "Target"], everyday_rows(visitors))
        for visitor in visitors:
            await rush(visitor)
    times = medians(visitors)
    cost = max(took / usual for took, usual in zip(times["Confirm"], times[ORDINARY], strict=True))
    rows = [
        [ORDINARY, *map(milliseconds, times[ORDINARY]), "", ""],
        ["Confirm", *map(milliseconds, times["Confirm"]), f"{cost:.1f}×", verdict(cost <= 10)],
    ]
    show(f"A double knockout of {MOST_ENTRANTS}", [*HEADER[:-2], "÷ ordinary", "Target"], rows)
