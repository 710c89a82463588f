"""A packed cache is rebuilt when its layout changes, and only then."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest

from bot.ladder.replay import verification
from bot.rating import filters, history
from bot.store.caches import layouts
from bot.store.engine.connection import Connection
from bot.store.engine.schema import prepare
from tests.support.cli import ladder, load, standings
from tests.support.world import WEEK, text

RESULTS = "date,winner,loser\n2025-03-04,Ann,Ben\n2025-03-14,Ben,Cat\n"
PACKED = {"history": "entries", "skill": "state", "forecaster": "merit"}


def sql(database, statement):
    with closing(sqlite3.connect(database, autocommit=True)) as db:
        return db.execute(statement).fetchall()


def packed(database):
    return {
        table: sorted(sql(database, f"SELECT {column} FROM {table}"))
        for table, column in PACKED.items()
    }


def write_in_another_layout(database):
    for table, column in PACKED.items():
        sql(database, f"UPDATE {table} SET {column} = x'010203'")
    sql(database, "UPDATE meta SET value = 'another' WHERE key LIKE '%-layout'")


async def test_the_bot_rebuilds_a_cache_in_another_layout(world, database):
    await world.play(world.ann, world.ben)
    await world.wait(WEEK)
    await world.play(world.ann, world.cat)

    async def screens():
        return [
            text(await world.run(world.ann, "history")),
            text(await world.run(world.ann, "versus", opponent=world.ben)),
        ]

    before = await screens()
    write_in_another_layout(database)
    await world.restart()
    await world.bot.tick()
    assert await screens() == before


def test_the_command_line_never_reads_another_layout(database):
    load(RESULTS)
    before = standings()
    write_in_another_layout(database)
    assert standings() == before
    assert "sound" in ladder("check")


def test_emptied_caches_can_be_refilled_at_once(database):
    load(RESULTS)
    ladder("check", "--rebuild")
    with closing(Connection(database)) as db:
        verification.refill(db, now=0)
        before = packed(database)
        assert all(before.values())
        write_in_another_layout(database)
        prepare(database)
        assert not any(packed(database).values())
        verification.refill(db, now=0)
    assert packed(database) == before


@pytest.mark.parametrize("has_fingerprints", [True, False])
@pytest.mark.parametrize(
    ("module", "name", "layout", "lost"),
    [
        (history, "ENTRY", history.ENTRY, set()),
        (history, "ENTRY", np.dtype(history.ENTRY.descr[::-1]), {"history"}),
        (filters, "SKILL", np.dtype(filters.SKILL.descr[::-1]), {"skill", "forecaster"}),
        (filters, "GRID", filters.GRID._replace(boldness=(1, 2, 3, 4)), {"skill", "forecaster"}),
    ],
)
async def test_only_a_cache_whose_layout_changed_is_emptied(
    world, database, monkeypatch, has_fingerprints, module, name, layout, lost
):
    await world.play(world.ann, world.ben)
    if not has_fingerprints:  # As in format 1.
        sql(database, "DELETE FROM meta WHERE key LIKE '%-layout'")
        lost = set(PACKED)  # Its entries name no opponents, and its filters read no scores.
    monkeypatch.setattr(module, name, layout)
    prepare(database)
    assert {table for table, rows in packed(database).items() if not rows} == lost
    stored = dict(sql(database, "SELECT key, value FROM meta"))
    assert all(stored[cache.key] == value for cache, value in layouts.fingerprints().items())
