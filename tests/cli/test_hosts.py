"""Real hosts: wrong clocks, old libraries, other systems, and supervisors that restart or stop."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from time import time

import pytest

import dev
from bot.cli import restarts
from bot.ladder.upkeep import host_clock
from bot.settings import load_settings
from bot.store.engine import connection, versions
from bot.store.engine.connection import Connection, storage_trouble
from bot.store.engine.schema import prepare
from tests.support.cli import Refused, ladder, load
from tests.support.kills import BOSS, GUILD, history, rows
from tests.support.loopback import ROOT, TOKEN, Discord, File, Member
from tests.support.world import DAY, WEEK

ANN, BEN = Member(GUILD, 101), Member(GUILD, 102)


@pytest.fixture
async def discord():
    async with Discord([GUILD]).serving() as stand_in:
        yield stand_in


async def until(database, sql):
    async with asyncio.timeout(60):
        while not (found := rows(database, sql)):
            await asyncio.sleep(0.1)
    return found


async def test_a_fast_clock_dates_closes_and_deletes_nothing(discord, database, monkeypatch):
    for guild in GUILD, 5:
        load("date,winner,loser\n2025-01-01,A,B\n", guild=guild)
    with closing(Connection(database)) as db:  # The bot was removed from server 5 yesterday.
        db.run("UPDATE guild SET application_id = 1")
        purge = "INSERT INTO chore (kind, subject, guild_id, due_at) VALUES ('purge', 5, 5, ?)"
        db.run(purge, int(time()) + 29 * DAY)
    periods = rows(database, "SELECT period FROM ladder")

    async with discord.bot(database, WEEKS_FAST="10"):
        await until(database, "SELECT count(*) FROM chore HAVING min(due_at) > 0")
        await discord.click(BEN, await discord.report(ANN, BEN, "win"), "Confirm")
    assert rows(database, "SELECT max(played_at) FROM match")[0][0] == pytest.approx(time(), abs=60)
    assert rows(database, "SELECT count(*) FROM match WHERE guild_id = 5") == [(1,)]
    assert "clock is out by +604" in database.with_name("bot.log").read_text()

    monkeypatch.setattr("time.time", lambda: time() + 10 * WEEK)
    load("date,winner,loser\n2025-01-02,A,B\n", guild=GUILD)
    assert rows(database, "SELECT period FROM ladder") == periods


@pytest.mark.parametrize(
    ("then", "host", "expected"),
    [(5000, 5060, 1060), (5000, 1060, 1060), (200, 260, 1000), (200, 1060, 1060)],
    ids=["fast", "was fast", "slow", "was slow"],
)
def test_the_command_line_is_never_ahead_of_discord(database, then, host, expected):
    prepare(database)
    with closing(Connection(database)) as db:
        host_clock.note(db, host_clock.Reading(discord=1000, host=then))
        assert host_clock.corrected(db, host) == expected


@pytest.mark.parametrize(
    ("calculation", "command", "options"),
    [
        ("bot.ladder.replay.ratings.replay", "mod void", {"match": "1", "reason": "x"}),
        ("bot.ladder.views.audit.audit", "ladder audit", {}),
        ("bot.files.apart.read", "ladder import", {"file": File(b"winner,loser\nA,B")}),
    ],
)
async def test_sigterm_does_not_wait_for_a_long_job(
    discord, database, calculation, command, options
):
    load(history(1000, seed=0), guild=GUILD)
    async with discord.bot(database, ENDLESS=calculation) as process:
        asking = asyncio.create_task(discord.slash(BOSS, command, **options))
        await asyncio.wait_for(process.stdout.readuntil(b"calculating"), 60)
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 9) == 0  # Docker allows ten seconds.
        asking.cancel()
    assert "sound" in ladder("check")


async def test_sigterm_is_obeyed_while_reconnecting(discord, database):
    async with discord.bot(database) as process:
        await discord.go_silent()
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 9) == 0


async def test_a_long_rate_limit_is_waited_out_as_a_row(discord, database):
    load(f"date,winner,loser\n{int(time()) - 60},A,B\n", guild=GUILD)
    with closing(Connection(database)) as db:
        db.run("UPDATE ladder SET last_channel_id = guild_id")
    discord.rate_limits["POST"] = 3000
    async with discord.bot(database, weeks_ahead=1):
        [(due,)] = await until(database, "SELECT due_at FROM chore WHERE failures")
        await until(database, "SELECT 1 FROM chore WHERE kind = 'members' AND due_at > 0")
    assert due - discord.now() == pytest.approx(3000, abs=60)
    assert "ERROR" not in database.with_name("bot.log").read_text()


@pytest.mark.parametrize("shards", [1, 4, 64])
@pytest.mark.parametrize("steady_every", [1, 2, 5, 9, 10**6])
def test_no_crash_loop_reaches_a_thousand_logins_a_day(tmp_path, monkeypatch, shards, steady_every):
    tally, pauses, logins = tmp_path / "failures", [], 0
    monkeypatch.setattr(restarts.time, "sleep", pauses.append)
    while sum(pauses) < DAY and logins < 1000:
        with suppress(ConnectionError), restarts.backing_off(tally, shards):
            logins += shards
            if logins // shards % steady_every == 0:
                pauses.append(restarts.STEADY * shards)
                tally.write_bytes(b".")
            raise ConnectionError
    assert logins < 1000


async def test_only_a_failed_run_delays_the_next(discord, database):
    failing = await discord.spawn(database, "run", "--back-off", DISCORD_TOKEN="wrong")
    assert b"starts in" not in (await failing.communicate())[1]
    process = await discord.spawn(database, "run", "--back-off")
    assert b"starts in 5 s" in await process.stderr.readline()
    await process.stderr.readuntil(b"Invite the bot")
    process.terminate()
    await process.communicate()
    assert not list(database.parent.glob("*.locks/failures-*"))


@pytest.mark.parametrize("quote", ["'", '"'])
def test_quotes_that_docker_keeps_are_removed(monkeypatch, quote):
    given = {"DISCORD_TOKEN": TOKEN, "LADDER_SHARD_COUNT": "2", "LADDER_SHARD_IDS": "[1]"}
    for name, value in (given | {"LADDER_PRIVACY_URL": ""}).items():
        monkeypatch.setenv(name, f"{quote}{value}{quote}")
    settings = load_settings()
    assert settings.token.get_secret_value() == TOKEN
    assert (settings.shard_count, settings.shard_ids, settings.privacy_url) == (2, [1], None)


def test_redirected_output_is_utf8_whatever_the_console():
    load("date,winner,loser\n2025-01-01,李明,Zoë\n")
    windows = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)}
    out = subprocess.check_output([sys.executable, "-m", "bot", "standings"], env=windows)
    assert "李明" in out.decode() and "Zoë" in out.decode()


def test_dev_waits_for_its_task_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(dev.signal, "signal", lambda *_: None)
    monkeypatch.delattr(os, "execv")
    with pytest.raises(SystemExit) as ending:
        dev.hand_over([sys.executable, "-c", "import sys; sys.exit(len(sys.argv[1]))", "a b c"])
    assert ending.value.code == 5


def test_an_old_sqlite_is_refused_before_anything_is_made(database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 2))
    with pytest.raises(Refused, match=r"needs 3\.38 or later"):
        load("date,winner,loser\n2025-01-01,A,B\n")
    assert not database.exists()


def test_which_versions_have_the_wal_reset_bug(monkeypatch):
    affected = [(3, 38, 0), (3, 44, 5), (3, 46, 1), (3, 50, 6), (3, 51, 2)]
    for version in *affected, (3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0):
        monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
        assert versions.has_wal_reset_bug() == (version in affected)


def test_with_that_bug_nobody_writes_during_a_checkpoint(database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 46, 1))
    monkeypatch.setattr(connection, "LOCK_PATIENCE", 0.05)
    load("date,winner,loser\n2025-01-01,A,B\n")
    with closing(Connection(database)) as one, closing(Connection(database)) as other:
        assert one.value("PRAGMA fullfsync") == 1
        with one.writing():
            one.execute("COMMIT")  # SQLite's own lock has gone, and its checkpoint may follow.
            for write in other.writing().__enter__, lambda: other.run("DELETE FROM match"):
                with pytest.raises(sqlite3.OperationalError) as refusal:
                    write()
                assert storage_trouble(refusal.value)
        assert other.run("UPDATE match SET score = '1-0'") == 1
