"""The real process: killed mid-work and at random, stopped politely, and started wrongly."""

import asyncio
import re
import shutil
import signal
import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from itertools import batched, count, islice
from random import Random
from time import time

import pytest

from bot.store.engine import schema
from tests.support.cli import Refused, ladder, load
from tests.support.loopback import TOKEN, Discord, Member
from tests.support.world import WEEK

GUILD = 77
BOSS = Member(GUILD, 99)


@pytest.fixture
async def discord():
    async with Discord([GUILD]).serving() as stand_in:
        yield stand_in


@pytest.fixture
def kills(request):
    """The random ones, for each of four tests."""
    return range(-(-request.config.getoption("kills") // 4))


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


async def test_killing_confirms_and_replays_loses_and_doubles_nothing(discord, database, kills):
    load(history(3000, seed=0), guild=GUILD)
    crowd, random = Crowd(discord), Random(3)

    await play_until_killed(crowd, database, 0, COUNTING)
    assert crowd.unconfirmed and rows(database, "SELECT count(*) FROM match") == [(3000,)]
    await play_until_killed(crowd, database, 0, REPLAYING | OLD_SQLITE, crowd.moderate(random))
    assert rows(database, "SELECT 1 FROM stale")
    for _ in kills:
        moment = random.uniform(0.02, 0.6)
        await play_until_killed(crowd, database, 0, moment, crowd.moderate(random))

    # A week on, every interrupted chore is due.
    assert await recover(crowd, database, week=1) == 1


async def test_killing_a_close_loses_and_doubles_nothing(discord, database, kills):
    load(history(3000, seed=0), guild=GUILD)
    crowd, random = Crowd(discord), Random(4)
    assert await recover(crowd, database, week=0) == 1  # The import's last week gets one.

    for week, when in enumerate([REPLAYING, *(random.uniform(0.02, 1.2) for _ in kills)], 1):
        crowd.unconfirmed.clear()  # A week on, they have lapsed.
        await play_until_killed(crowd, database, week, when)
        if when is REPLAYING:
            assert rows(database, "SELECT 1 FROM stale")
        assert await recover(crowd, database, week) == 1 + week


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


async def test_a_killed_import_is_all_or_nothing(discord, database, kills):
    file, random = database.with_name("more.csv"), Random(1)
    file.write_text(history(5000, seed=-1))
    usual = await duration(await discord.spawn(database, "import", file, "--guild", GUILD))
    counts = "SELECT count(*), (SELECT count(*) FROM counted_match) FROM match"

    file.write_text(history(5000, seed=0))
    await dies(await discord.spawn(database, "import", file, **SAVING_AN_IMPORT))
    [(saved, counted)] = rows(database, counts)
    assert counted == 5000 and 5000 < saved < 10_000
    assert "sound" in ladder("check")
    await dies(await discord.spawn(database, "import", file, **REPLAYING))
    assert rows(database, counts) == [(10_000, 10_000)] and rows(database, "SELECT 1 FROM stale")
    assert "sound" in ladder("check")

    total = 10_000
    for kill in kills:
        file.write_text(history(5000, seed=kill + 2))
        await killed(await discord.spawn(database, "import", file), 1.2 * usual, random)
        [(now,)] = rows(database, "SELECT count(*) FROM counted_match")
        assert now - total in (0, 5000)
        assert "sound" in ladder("check")
        total = now
    ladder("import", file)
    assert rows(database, "SELECT count(*) FROM match") == rows(
        database, "SELECT count(*) FROM counted_match"
    )


async def test_a_killed_migration_is_all_or_nothing_and_backed_up(discord, database, kills):
    load(history(3000, seed=0), guild=GUILD)
    scripts = shutil.copytree(schema.MIGRATIONS, database.with_name("migrations"))
    version = len({script.name[:4] for script in scripts.iterdir()})
    (scripts / "9999_slow.sql").write_text(
        "CREATE TABLE later AS SELECT a.id FROM match a, match b WHERE b.id <= 300;"
        "UPDATE match SET score = 'migrated';"
    )
    state = "SELECT user_version, count(*), count(score) FROM pragma_user_version, match"
    before, after = [(version, 3000, 0)], [(version + 1, 3000, 3000)]
    random, usual = Random(2), 0
    for trial in "mid-work", *kills:
        copy = database.copy(database.with_name(f"copy-{trial}.db"))
        migrate = partial(discord.spawn, copy, "standings", MIGRATIONS=str(scripts))
        if trial == "mid-work":
            await dies(await migrate(**MIGRATING))
            assert rows(copy, state) == before
            assert not rows(copy, "SELECT 1 FROM sqlite_schema WHERE name = 'later'")
        else:
            await killed(await migrate(), usual, random)
            assert rows(copy, state) in (before, after)
        usual = max(usual, await duration(await migrate()))
        assert rows(copy, state) == after
        assert rows(next(copy.parent.glob(f"{copy.name}.backups/before-*.db")), state) == before


async def test_one_bot_at_a_time_and_a_clean_stop(discord, database):
    async with discord.bot(database, LADDER_LOG_LEVEL="DEBUG") as process:
        assert (await discord.slash(BOSS, "help"))["embeds"]
        second = await discord.spawn(database, "run")
        assert b"already running" in (await second.communicate())[1]
        with pytest.raises(Refused, match="already running"):
            ladder("restore", ladder("backup").strip())
        for path in database.parent.glob("ladder.db*"):
            assert path.stat().st_mode & 0o077 == 0
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 20) == 0
    log = database.with_name("bot.log").read_text()
    assert "oauth2/authorize?client_id=1" in log
    assert log.endswith("Stopped\n")
    assert TOKEN not in log


async def test_a_rejected_token_gets_one_plain_message(discord, database):
    process = await discord.spawn(database, "run", DISCORD_TOKEN="wrong")
    _, errors = await process.communicate()
    assert errors.startswith(b"Discord rejected DISCORD_TOKEN")
    assert (errors.count(b"\n"), process.returncode) == (1, 1)
