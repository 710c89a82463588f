"""A database that any release wrote opens, whole, in this one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import paper
from tests.support.cli import ladder, standings

DUMPS = sorted((Path(__file__).parents[1] / "formats").glob("*.sql"))
RECORD = "match", "player", "seat", "season", "ban", "log", "tier", "panel", "queue_entry"


def sizes(db):
    return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in RECORD]


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_each_released_format_opens(database, dump):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(dump.read_text("utf-8"))
        before = sizes(db)
    assert "sound" in ladder("check")
    played = [(0, ["Ann"], ["Guest"], 1), (0, ["Ann"], ["Ben"], 1), (2, ["Ben"], ["Ann"], 0.5)]
    expected = paper.replay(played, 2, seasons={2: False})
    ratings = {row["name"]: row["rating"] for row in standings("--at", "2026-01-09")}
    assert ratings == pytest.approx({name: values[0] for name, values in expected.items()})
    with closing(sqlite3.connect(database)) as db:
        assert sizes(db) == before and all(before)
