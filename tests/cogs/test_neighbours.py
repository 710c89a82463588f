"""No server's work holds up another's, and no backlog holds up a server's own deadlines."""

import asyncio
from threading import Event

import pytest

from bot import store
from bot.clock import Clock
from bot.ladder.service import Service
from bot.rate_limits import LongRateLimit
from bot.records.chores import ChoreKind
from bot.store.engine.database import Database
from bot.ticker import Ticker

CARD, DEADLINE, NOTICE = ChoreKind.CARD, ChoreKind.DEADLINE, ChoreKind.NOTICE


@pytest.fixture
async def service(database):
    shared = Database(database)
    await shared.open()
    yield lambda guild: Service(shared, 1000, guild)
    await shared.close()


@pytest.mark.parametrize("locking", [True, False], ids=["replays", "audits"])
async def test_two_busy_servers_leave_room_for_a_third(service, locking):
    release = Event()

    def slow(ctx):
        if not locking:
            return release.wait(20)
        with ctx.db.sole_long_job(ctx.guild_id):
            return release.wait(20)

    jobs = [asyncio.create_task(service(guild).long_job(slow)) for guild in [1] * 12 + [2] * 12]
    await asyncio.sleep(0.3)
    try:
        assert await asyncio.wait_for(service(3).long_job(lambda ctx: ctx.guild_id), 5) == 3
    finally:
        release.set()
    assert all(await asyncio.gather(*jobs))


async def ask_for(service, kind, subjects):
    def schedule(ctx):
        store.guilds.ensure(ctx.db, ctx.guild_id)
        for subject in subjects:
            store.chores.schedule(ctx.db, kind, subject, ctx.guild_id)

    await service(1).jot(schedule)


async def test_a_backlog_is_read_once_and_holds_nothing_up(service, monkeypatch):
    ticker, done = Ticker(service), asyncio.Queue()
    stuck, release = asyncio.Event(), asyncio.Event()
    due, read = store.chores.due, []
    monkeypatch.setattr(store.chores, "due", lambda *args: read.append(due(*args)) or read[-1])

    async def handle(service, subject):
        if subject == 0:
            stuck.set()
            await release.wait()
        done.put_nowait(subject)

    for kind in CARD, DEADLINE, NOTICE:
        ticker.add(kind, handle)
    await ask_for(service, CARD, range(2000))
    ticker.start([1])
    await stuck.wait()
    for kind, subject in (DEADLINE, 5001), (CARD, 5002), (CARD, 1999), (NOTICE, 5003):
        await ask_for(service, kind, [subject])
        ticker.start([1])
        assert await asyncio.wait_for(done.get(), 5) == subject
    release.set()
    await ticker.finish()
    assert [done.get_nowait() for _ in range(done.qsize())] == [*range(1999)]
    assert len(read) < 20


async def test_a_backlog_does_not_keep_running_into_a_rate_limit(service):
    ticker, tried = Ticker(service), []

    async def refused(service, subject):
        tried.append(subject)
        raise LongRateLimit(599.5)

    ticker.add(CARD, refused)
    await ask_for(service, CARD, range(100))
    ticker.start([1])
    await ticker.finish()
    assert len(tried) == 5
    times = "SELECT due_at, count(*) FROM chore GROUP BY 1"
    assert await service(1).read(lambda ctx: ctx.db.all(times)) == [(1600, 100)]


def test_only_a_fresh_answer_puts_the_clock_back(monkeypatch):
    monkeypatch.setattr("bot.clock.time.monotonic", lambda: 7.0)
    clock = Clock()
    clock.set(5000)
    clock.has_reached(4000)
    clock.set(4998)
    assert clock.now() == 5000
    clock.set(4000)
    assert (clock.now(), clock.needs_setting) == (4000, False)
    monkeypatch.setattr("bot.clock.time.monotonic", lambda: 707.0)
    assert (clock.now(), clock.needs_setting) == (4700, True)
