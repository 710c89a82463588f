"""Using a running bot, and noting how long each answer took."""

import asyncio
import ctypes
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random
from statistics import median
from time import clock_gettime

from benchmarks import ladders
from benchmarks.ladders import BOSS, SIZES
from benchmarks.timing import milliseconds, verdict
from tests.support.loopback import labels

NOTHING = "/nothing"
PICTURE, FOLLOWING = "attachment://", ": its picture, just after"
HEADER = ["Median, ms", *(f"{size:,}" for size in SIZES), "÷ nothing", "Growth"]
SUCCESSES = "Posted", "You have been erased", "Match found", "Open this"
"""Any other private line of text is a refusal, which must not be timed as the real thing."""


def cpu_clock(pid):
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return lambda: clock_gettime(clock.value)


class Visitor:
    def __init__(self, discord, size):
        self.discord, self.size, self.random = discord, size, Random(size)
        self.times = defaultdict(list)
        self.cpu_time = cpu_clock(discord.pid)

    def players(self, count):
        """Drawn from the matches, so busy players turn up most."""
        chosen, seats = set(), ladders.matches(self.size).player
        while len(chosen) < count:
            chosen.add(self.random.choice(seats))
        return [*map(ladders.member, chosen)]

    async def timed(self, name, answering):
        return await self.note(name, await answering)

    async def note(self, name, answer):
        private_text = answer.get("flags") and not (answer["embeds"] or answer["components"])
        assert (
            not private_text or not answer["content"] or answer["content"].startswith(SUCCESSES)
        ), (name, answer)
        self.times[name].append(answer["took"])
        await self.idle()
        return answer

    async def slash(self, who, command, note="", /, **options):
        return await self.timed(f"/{command}{note}", self.discord.slash(who, command, **options))

    async def click(self, who, card, label, name=None, **waiting):
        return await self.timed(name or label, self.discord.click(who, card, label, **waiting))

    async def pictured(self, name, answering):
        """For an answer whose picture follows it, asked for with `until=PICTURE`."""
        answer = await answering
        self.times[name].append(answer["first"])
        return await self.note(f"{name}{FOLLOWING}", answer)

    async def report(self, who, opponent, result, **options):
        """A new game's card. Asking whether it is one is timed apart."""
        reply = await self.discord.slash(who, "report", opponent=opponent, result=result, **options)
        return await self.new_game("/report", who, reply)

    async def new_game(self, name, who, reply):
        if "Another game" not in labels(reply):
            return await self.note(name, reply)
        await self.note(f"{name}, asking", reply)
        return await self.timed("Another game", self.discord.new_game(who, reply))

    async def suggest(self, what, command, **typed):
        asking = self.discord.slash(BOSS, command, focused=next(iter(typed)), **typed)
        assert (await self.timed(f"autocomplete: {what}", asking))["choices"]

    async def staff(self, command, note="", /, **options):
        """Says yes to any preview, then lets the bot finish what follows."""
        card = await self.slash(BOSS, command, note, **options)
        if "Yes, do it" in str(card):
            await self.click(BOSS, card, "Yes, do it", f"/{command}{note}: Yes")
        await self.settled("odds")
        return card

    async def configure(self, **settings):
        """Untimed."""
        card = await self.discord.slash(BOSS, "ladder settings", **settings)
        if "Yes, do it" in str(card):
            await self.discord.click(BOSS, card, "Yes, do it")
        await self.settled("odds")

    async def idle(self):
        """What follows an answer, such as its picture, would slow whatever is timed next."""
        before = None
        while before != (before := self.cpu_time()):
            await asyncio.sleep(0.004)

    async def settled(self, *kinds):
        """Waits for these kinds of chore."""
        while any(ladders.pending(self.discord.database, kind) for kind in kinds):
            await asyncio.sleep(0.02)
        await self.idle()


@asynccontextmanager
async def visiting(folder, purpose):
    """A visitor to each size of ladder, each with a bot of its own."""
    async with AsyncExitStack() as stack:
        visitors = []
        for size in SIZES:
            bot = ladders.running(ladders.copy_of(folder, size, purpose), LADDER_WEB_PORT="0")
            visitors.append(Visitor(await stack.enter_async_context(bot), size))
        yield visitors


async def in_turns(visitors, scripts):
    """So that the machine's moods touch all alike."""
    for script in scripts:
        for visitor in visitors:
            await script(visitor)


def medians(visitors):
    """For each thing timed on every ladder."""
    shared = [name for name in visitors[0].times if all(name in v.times for v in visitors)]
    return {name: [median(v.times[name]) for v in visitors] for name in shared}


def rows(times, nothing, *, judged):
    for name, took in times.items():
        cost, growth = max(took) / nothing, took[-1] / took[0]
        row = [name, *map(milliseconds, took), f"{cost:,.1f}×", f"{growth:,.1f}×"]
        if judged and not name.endswith(FOLLOWING):
            row.append(verdict(cost <= 10 and growth <= 1.5))
        yield row


def everyday_rows(visitors):
    times = medians(visitors)
    return rows(times, median(times[NOTHING]), judged=True)
