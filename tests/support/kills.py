"""Killing the real process, and a crowd that remembers what it was told before that."""

import asyncio
import re
import signal
import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from itertools import batched, count, islice
from random import Random
from time import time

from tests.support.cli import ladder
from tests.support.loopback import Member
from tests.support.world import WEEK

GUILD = 77
BOSS = Member(GUILD, 99)


def history(size, seed):
    """With enough players that a replay takes several transactions."""
    random, now = Random(seed), int(time())
    rows = ((now - random.randrange(30 * WEEK), *random.sample(range(900), 2)) for _ in range(size))
    return "date,winner,loser\n" + "".join(f"{at},g{one},g{other}\n" for at, one, other in rows)


def rows(database, sql):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(sql).fetchall()


def mid_work(statement, commit):
    """Settings with which the process kills itself: see tests/support/child.py."""
    return {"DIE_AFTER": statement, "DIE_AT_COMMIT": str(commit)}


COUNTING = mid_work("INTO match", 1)
REPLAYING = mid_work("INTO stale", 3)
SAVING_AN_IMPORT = mid_work("INTO match", 3)
MIGRATING = mid_work("'migrated'", 1)
OLD_SQLITE = {"WAL_RESET_BUG": "1"}


async def dies(process):
    assert await asyncio.wait_for(process.wait(), 120) == -signal.SIGKILL


class Crowd:
    """Plays without pause, and remembers whatever the bot acknowledged."""

    def __init__(self, discord):
        self.discord, self.scores = discord, count(1)
        self.counted, self.voided, self.unconfirmed = {}, set(), {}
        self.pairs = batched(count(), 2, strict=True)

    @asynccontextmanager
    async def playing(self, *also):
        pairs = [*self.unconfirmed, *islice(self.pairs, 4)]
        tasks = [asyncio.create_task(work) for work in (*map(self.play, pairs), *also)]
        yield
        for task in tasks:
            task.cancel()
        for task in tasks:
            with suppress(asyncio.CancelledError, ConnectionError):
                await task

    async def report(self, pair):
        score, (one, other) = f"{next(self.scores)}–0", (Member(GUILD, 100 + p) for p in pair)
        card = await self.discord.report(one, other, "win", score=score)
        if card["embeds"]:
            self.unconfirmed[pair] = score, card
        return card["embeds"]

    async def play(self, pair):
        """A report whose answer was cut off leaves a card unseen, so its pair is not used again."""
        if pair in self.unconfirmed:  # Pressing Confirm again, after the crash.
            await self.confirm(pair)
        while await self.report(pair):
            await self.confirm(pair)

    async def confirm(self, pair):
        score, card = self.unconfirmed[pair]
        reply = await self.discord.click(Member(GUILD, 100 + pair[1]), card, "Confirm")
        number = re.search(r"Match #(\d+)", str(reply))
        assert number or "already been counted" in reply["content"]
        self.counted[score] = number and int(number[1])
        del self.unconfirmed[pair]

    async def moderate(self, random):
        while True:
            number = random.randint(1, 3000)
            if (await self.discord.slash(BOSS, "mod void", match=str(number), reason="x"))[
                "embeds"
            ]:
                self.voided.add(number)

    def check(self, database):
        stored = rows(database, "SELECT score, number FROM match WHERE score IS NOT NULL")
        numbers = dict(stored)
        assert len(numbers) == len(stored)
        assert all(numbers[score] == (n or numbers[score]) for score, n in self.counted.items())
        assert self.voided <= {n for (n,) in rows(database, "SELECT number FROM match WHERE void")}
        assert "sound" in ladder("check")


async def play_until_killed(crowd, database, week, when, *also):
    """`when` is a point in the work, or a number of seconds."""
    aim = when if isinstance(when, dict) else {}
    async with (
        crowd.discord.bot(database, weeks_ahead=week, **aim) as process,
        crowd.playing(*also),
    ):
        if not aim:
            await asyncio.sleep(when)
            process.kill()
        await dies(process)
    crowd.check(database)


async def recover(crowd, database, week):
    """Count one more result, and let the bot finish what it has to. Returns the recaps so far."""
    async with crowd.discord.bot(database, weeks_ahead=week):
        await crowd.report(pair := next(crowd.pairs))
        await crowd.confirm(pair)
        unfinished = "SELECT 1 FROM stale UNION SELECT 1 FROM chore WHERE kind = 'notice'"
        async with asyncio.timeout(120):
            while rows(database, unfinished):
                await asyncio.sleep(0.2)
    crowd.check(database)
    assert "not compared" not in ladder("check")
    assert "ERROR" not in database.with_name("bot.log").read_text()
    titles = [post["embeds"][0]["title"] for post in crowd.discord.posts[GUILD]]
    return sum(title.endswith("the week") for title in titles)


async def killed(process, within, random):
    await process.stdout.readline()
    await asyncio.sleep(random.uniform(0, within))
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()


async def duration(process):
    await process.stdout.readline()
    start = time()
    _, errors = await process.communicate()
    assert process.returncode == 0, errors
    return time() - start
