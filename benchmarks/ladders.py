"""The three generated ladders, and running the real program on them."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from functools import cache
from time import perf_counter, time

from benchmarks.timing import WEEK
from bot.rating.simulation import generate
from tests.support.loopback import Discord, Member

SIZES = {1_000: 50, 100_000: 2_000, 1_000_000: 20_000}
"""Matches, and players."""
GUILD = 7
BOSS = Member(GUILD, 99)
FIRST_ID = 10**17


def member(player):
    return Member(GUILD, FIRST_ID + int(player))


@cache
def matches(size):
    """Two years of play, up to now."""
    now = int(time())
    return generate(SIZES[size], size, now - 104 * WEEK, now, seed=size + 1)[0]


def history(size):
    played = matches(size)
    pairs = (played.player + FIRST_ID).reshape(-1, 2).tolist()
    rows = zip(played.played_at.tolist(), pairs, played.result.tolist(), strict=True)
    lines = (f"{at},p{one},{one},p{other},{other},{result}\n" for at, (one, other), result in rows)
    return "date,p1,p1 id,p2,p2 id,result\n" + "".join(lines)


def command(database, *arguments):
    """Seconds for a whole `ladder` process."""
    start, settings = perf_counter(), os.environ | {"LADDER_DATABASE": str(database)}
    program = [sys.executable, "-m", "bot", *map(str, arguments)]
    subprocess.run(program, env=settings, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def original(folder, size):
    """The database, made on first use; and the file that it came from."""
    database, file = folder / f"{size}.db", folder / f"{size}.csv"
    if not database.exists():
        file.write_text(history(size))
        command(database, "import", file, "--guild", GUILD)
    return database, file


def copy_of(folder, size, purpose):
    (folder / f"{purpose}-{size}").mkdir(exist_ok=True)
    return original(folder, size)[0].copy(folder / f"{purpose}-{size}" / "ladder.db")


def pending(database, kind, weeks_ahead=0):
    with closing(sqlite3.connect(database)) as db:
        sql = "SELECT 1 FROM chore WHERE kind = ? AND due_at <= ?"
        return db.execute(sql, (kind, time() + weeks_ahead * WEEK)).fetchone()


@asynccontextmanager
async def running(database, guilds=(GUILD,), **settings):
    """The bot, once the backup that it starts with is done."""
    async with Discord(guilds).serving() as discord, discord.bot(database, **settings) as process:
        while not any(database.parent.glob("*.backups/daily-*.db")):
            await asyncio.sleep(0.05)
        discord.database, discord.pid = database, process.pid
        yield discord
    assert "ERROR" not in (log := database.with_name("bot.log").read_text()), log
