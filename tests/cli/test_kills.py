"""The real process, killed mid-work and at random."""

import asyncio
import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from functools import partial
from random import Random

import pytest

from bot.store.engine import schema
from tests.support import format_1
from tests.support.cli import ladder, load
from tests.support.kills import (
    BOSS,
    COUNTING,
    GUILD,
    MIGRATING,
    OLD_SQLITE,
    REPLAYING,
    SAVING_AN_IMPORT,
    Crowd,
    dies,
    duration,
    history,
    killed,
    mid_work,
    play_until_killed,
    recover,
    rows,
)
from tests.support.loopback import Discord, Member, labels

MORE_OF_FORMAT_1 = f"""
WITH RECURSIVE more (n) AS (SELECT 5 UNION ALL SELECT n + 1 FROM more WHERE n < 20000)
INSERT INTO match (id, guild_id, number, ladder_id, played_at, sides, places)
    SELECT n, {format_1.GUILD}, n, 1, 1767096000 - 600 * n, '[[1],[3]]', '[1,2]' FROM more;
INSERT INTO appearance SELECT value, 1, played_at, match.id FROM match, json_each('[1,3]')
    WHERE match.id > 4;
UPDATE guild SET last_number = 20000;
"""


@pytest.fixture
async def discord():
    async with Discord([GUILD]).serving() as stand_in:
        yield stand_in


@pytest.fixture
def kills(request):
    """The random ones, for each of seven tests."""
    return range(-(-request.config.getoption("kills") // 7))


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


async def test_a_killed_upgrade_from_format_1_is_all_or_nothing(discord, database, kills):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(format_1.DUMP.read_text("utf-8") + MORE_OF_FORMAT_1)
    state = "SELECT user_version, count(*), sum(played_at) FROM pragma_user_version, match"
    [(_, *record)] = before = rows(database, state)
    after, random, usual, boards = [(2, *record)], Random(5), 0, set()
    for trial in "unharmed", "mid-work", *kills:
        copy = database.copy(database.with_name(f"copy-{trial}.db"))
        upgrade = partial(discord.spawn, copy, "standings", "--json", "--at", "2026-01-09")
        if trial == "mid-work":
            await dies(await upgrade(**mid_work("CREATE TABLE tournament", 1)))
            assert rows(copy, state) == before
        elif trial != "unharmed":
            await killed(await upgrade(), usual, random)
            assert rows(copy, state) in (before, after)
        usual = max(usual, await duration(await upgrade()))
        assert rows(copy, state) == after
        assert rows(copy.with_name(f"{copy.name}.backups") / "before-format-2.db", state) == before
        boards.add((await (await upgrade()).communicate())[0])
        assert b"sound" in (await (await discord.spawn(copy, "check")).communicate())[0]
    assert len(boards) == 1


async def test_a_killed_merge_or_unmerge_is_all_or_nothing(discord, database, kills):
    load(history(3000, seed=0), guild=GUILD)
    crowd, random = Crowd(discord), Random(6)
    imported = "SELECT number, sides, places, void FROM match WHERE number <= 3000"
    apart = rows(database, imported)
    [(source,)] = rows(database, "SELECT id FROM player WHERE name = 'g1'")

    async def toggle():
        merges = rows(database, "SELECT id FROM merge")
        options = {"merge": "g1"} if merges else {"player": "g1", "into_guest": "g2"}
        preview = await discord.slash(BOSS, "mod unmerge" if merges else "mod merge", **options)
        assert "Done" in str(await discord.click(BOSS, preview, "Yes, do it"))
        assert rows(database, "SELECT id FROM merge") != merges

    async def without_pause():
        while True:
            await toggle()

    async with discord.bot(database):
        await toggle()
    together = rows(database, imported)
    assert together != apart and not any(f"[{source}]" in sides for _, sides, *_ in together)
    for when in mid_work("DELETE FROM merge", 1), *(random.uniform(0.02, 0.9) for _ in kills):
        await play_until_killed(crowd, database, 0, when, without_pause())
        is_merged = rows(database, "SELECT 1 FROM merge")
        assert rows(database, imported) == (together if is_merged else apart)
    await recover(crowd, database, week=1)


class Cups:
    """Double knockouts of eight, one after another. It takes up each where a kill left it."""

    def __init__(self, discord, database):
        self.discord, self.database = discord, database
        self.entrants = [Member(GUILD, 10**6 + number) for number in range(8)]
        self.answered, self.acknowledged = set(), set()

    def under_way(self):
        return rows(self.database, "SELECT name, started_at FROM tournament WHERE ended_at IS NULL")

    async def run(self, *, for_ever):
        while (going := self.under_way()) or for_ever:
            if going and going[0][1]:
                await self.play()
            else:
                await self.begin(going)
            await asyncio.sleep(0.01)

    async def begin(self, made):
        [(number,)] = rows(self.database, "SELECT count(*) FROM tournament")
        if made:
            card = await self.discord.slash(BOSS, "tournament show")
        else:
            options = {"name": f"Cup {number}", "format": "double_knockout"}
            card = await self.discord.slash(BOSS, "tournament create", **options)
        for member in self.entrants:
            await self.discord.click(member, card, "Sign up")
        await self.discord.click(BOSS, card, "Start")

    async def play(self):
        for card in [*self.discord.posts[GUILD]]:
            if "I lost" in labels(card) and card["id"] not in self.answered:
                loser = Member(GUILD, int(re.findall(r"<@(\d+)>", card["content"])[0]))
                if loser not in self.entrants:
                    continue
                reply = await self.discord.click(loser, card, "I lost")
                self.acknowledged |= {*map(int, re.findall(r"Match #(\d+)", str(reply)))}
                self.answered.add(card["id"])


async def test_a_killed_tournament_goes_on_to_its_end(discord, database, kills):
    load(history(3000, seed=0), guild=GUILD)
    crowd, cups, random = Crowd(discord), Cups(discord, database), Random(7)
    moments = [mid_work("INTO fixture", 1), *(random.uniform(0.02, 1.5) for _ in kills)]
    for restart, when in enumerate(moments):  # Minutes apart, so that interrupted chores are due.
        await play_until_killed(crowd, database, restart / 1000, when, cups.run(for_ever=True))
    async with discord.bot(database, weeks_ahead=len(moments) / 1000), asyncio.timeout(120):
        await cups.run(for_ever=False)
    crowd.check(database)

    played = rows(
        database,
        "SELECT tournament_id, number, sides, places FROM game JOIN match USING (number)"
        " WHERE tournament_id AND NOT void",
    )
    assert cups.acknowledged and cups.acknowledged <= {number for _, number, *_ in played}
    for (cup,) in rows(database, "SELECT id FROM tournament"):
        losers = Counter(
            json.loads(sides)[json.loads(places).index(2)][0]
            for of, _, sides, places in played
            if of == cup
        )
        assert sorted(losers.values()) in ([2] * 7, [1] + [2] * 7)
    assert "ERROR" not in database.with_name("bot.log").read_text()
