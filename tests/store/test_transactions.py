"""What reaches the disk, what a refusal keeps, and that reads never write."""

import sqlite3
from contextlib import closing

import pytest

from bot.ladder.core.context import Context
from bot.ladder.views import boards
from bot.records.standings import LIVE
from bot.store.engine.connection import Connection
from tests.support import paper
from tests.support.world import DAY, WEEK, refusal, text

NORMAL, FULL = 1, 2


def synchronous(ctx):
    return ctx.db.value("PRAGMA synchronous")


async def test_a_result_waits_for_the_disk_and_bookkeeping_cannot_corrupt_it(world, database):
    """No test can cut the power, so this asks SQLite what it would promise."""
    service = world.bot.service(world.guild.id)
    assert await service.jot(synchronous) == NORMAL
    assert await service.write(synchronous) == FULL
    with closing(Connection(database)) as db:
        assert db.value("PRAGMA synchronous") == FULL
        assert db.value("PRAGMA journal_mode") == "wal"

    await world.bot.database.write(
        lambda db: db.executescript(
            "CREATE TEMP TABLE promised (level);"
            "CREATE TEMP TRIGGER counting AFTER INSERT ON match BEGIN"
            " INSERT INTO promised SELECT * FROM pragma_synchronous; END"
        )
    )
    await world.play(world.ann, world.ben)
    assert await world.bot.database.write(lambda db: db.column("SELECT * FROM promised")) == [FULL]


async def test_a_result_that_a_late_press_is_told_has_counted_has_counted(world):
    card = await world.accepted(world.ann, world.ben)
    await world.click(world.ann, card, "I won")
    await world.env.advance_time(DAY)  # No tick, so the press is the first to notice.
    assert "counted as reported" in refusal(await world.click(world.ben, card, "Dispute"))
    assert {name: row.wins for name, row in (await world.board()).items()} == {"Ann": 1, "Ben": 0}


async def test_a_read_only_connection_serves_a_board_after_the_week_has_ended(world, database):
    await world.play(world.ann, world.ben)
    await world.env.advance_time(WEEK)

    def ratings():
        with closing(Connection(database, read_only=True)) as db, db.reading():
            page = boards.leaderboard(Context(db, world.now, world.guild.id), None, LIVE, 1)
        return {row.player.name: row.rating for row in page.rows}

    expected = paper.replay([(0, ["Ann"], ["Ben"], 1)], 1)
    assert ratings() == pytest.approx({name: values[0] for name, values in expected.items()})


@pytest.mark.parametrize("command", ["leaderboard", "profile", "history", "challenges", "suggest"])
async def test_the_first_read_of_a_week_never_tries_to_write(world, command):
    await world.play(world.ann, world.ben)
    await world.env.advance_time(WEEK)
    actions = set()

    def watch(action, *details):
        actions.add(action)
        return sqlite3.SQLITE_OK

    await world.bot.database.read(lambda db: db.set_authorizer(watch))
    await world.run(world.ann, command)
    assert sqlite3.SQLITE_READ in actions
    assert not actions & {sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE}
    assert "Ann" in text(await world.run(world.ann, "leaderboard", last_close=True))
