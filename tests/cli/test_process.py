"""The real process: killed at random moments, stopped politely, and started wrongly."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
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
    """For each of four tests."""
    return range(-(-request.config.getoption("kills") // 4))


def history(size, seed):
    """With enough players that a replay takes several transactions."""
    random, now = Random(seed), int(time())
    rows = ((now - random.randrange(30 * WEEK), *random.sample(range(900), 2)) for _ in range(size))
    return "date,winner,loser\n" + "".join(f"{at},g{one},g{other}\n" for at, one, other in rows)


def rows(database, sql):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(sql).fetchall()


class Crowd:
    """Plays without pause, and remembers whatever the bot acknowledged."""

    def __init__(self, discord):
        self.discord, self.scores = discord, count(1)
        self.counted, self.voided, self.unconfirmed = {}, set(), {}

    async def play(self, pair):
        """A report whose answer was cut off leaves a card unseen, so its pair is not used again."""
        if pair in self.unconfirmed:  # Pressing Confirm again, after the crash.
            await self.confirm(pair)
        while True:
            score, (one, other) = f"{next(self.scores)}–0", (Member(GUILD, 100 + p) for p in pair)
            card = await self.discord.slash(
                one, "report", opponent=other, result="win", score=score
            )
            if not card["embeds"]:
                return
            self.unconfirmed[pair] = score, card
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


@pytest.mark.parametrize("during", ["confirms and replays", "closes"])
async def test_killing_the_bot_loses_and_doubles_nothing(discord, database, kills, during):
    load(history(3000, seed=0), guild=GUILD)
    crowd, random, weeks = Crowd(discord), Random(during), 0
    for kill in kills:
        weeks += during == "closes"
        async with discord.bot(database, WEEKS_AHEAD=str(weeks)):
            fresh = [(8 * kill + seat, 8 * kill + seat + 1) for seat in range(0, 8, 2)]
            crowd.unconfirmed = {} if weeks else crowd.unconfirmed  # A week on, they have lapsed.
            work = [crowd.play(pair) for pair in {*fresh, *crowd.unconfirmed}]
            work += [] if weeks else [crowd.moderate(random)]
            playing = asyncio.gather(*work)
            await asyncio.sleep(random.uniform(0.02, 1.2 if weeks else 0.6))
        playing.cancel()
        with suppress(asyncio.CancelledError, ConnectionError):
            await playing
        crowd.check(database)

    # A week on, every interrupted chore is due, so the last check has no replay to wait for.
    async with discord.bot(database, WEEKS_AHEAD=str(weeks + 1)):
        one, other = Member(GUILD, 98), Member(GUILD, 97)
        card = await discord.slash(one, "report", opponent=other, result="win", score="0.5-0")
        crowd.unconfirmed[-2, -3] = "0.5–0", card
        await crowd.confirm((-2, -3))
        unfinished = "SELECT 1 FROM stale UNION SELECT 1 FROM chore WHERE kind = 'notice'"
        async with asyncio.timeout(60):
            while rows(database, unfinished):
                await asyncio.sleep(0.2)
    crowd.check(database)
    assert "not compared" not in ladder("check")
    recaps = [post["embeds"][0]["description"] for post in discord.posts[GUILD]]
    assert len(recaps) == len(set(recaps))
    assert "ERROR" not in database.with_name("bot.log").read_text()
    print(len(crowd.counted), "results,", len(crowd.voided), "voids,", len(recaps), "recaps")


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
    file, random, total = database.with_name("more.csv"), Random(1), 5000
    file.write_text(history(5000, seed=-1))
    usual = await duration(await discord.spawn(database, "import", file, "--guild", GUILD))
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
    version = len([*scripts.iterdir()])
    (scripts / "9999_slow.sql").write_text(
        "CREATE TABLE later AS SELECT a.id FROM match a, match b WHERE b.id <= 300;"
        "UPDATE match SET score = 'migrated';"
    )
    state = "SELECT user_version, count(*), count(score) FROM pragma_user_version, match"
    before, after = [(version, 3000, 0)], [(version + 1, 3000, 3000)]
    random, usual = Random(2), None
    for trial in None, *kills:
        copy = database.copy(database.with_name(f"copy-{trial}.db"))
        process = await discord.spawn(copy, "standings", MIGRATIONS=str(scripts))
        if usual:
            await killed(process, usual, random)
            assert rows(copy, state) in (before, after)
            process = await discord.spawn(copy, "standings", MIGRATIONS=str(scripts))
        usual = max(usual or 0, await duration(process))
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
