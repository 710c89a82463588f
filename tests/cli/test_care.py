"""Backups, restoring, and checking."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.cli import Refused, ladder, load, standings
from tests.support.world import DAY

HISTORY = "date,winner,loser\n2025-03-04,Ann,Ben\n2025-03-14,Ben,Cat\n"


async def test_a_backup_taken_while_the_bot_runs_can_be_restored(world, database):
    await world.play(world.ann, world.ben)
    before, copy = await world.values(), Path(ladder("backup").strip())
    assert copy.stat().st_mode & 0o077 == 0
    await world.play(world.cat, world.dan)
    log = Path(f"{database}-wal").read_bytes()
    await world.bot.database.close()
    Path(f"{database}-wal").write_bytes(log)  # As a crash leaves it.
    ladder("restore", copy)
    await world.restart()
    assert await world.values() == before
    (replaced,) = copy.parent.glob("replaced-*/ladder.db")
    with closing(sqlite3.connect(replaced)) as db:
        assert db.execute("SELECT count(*) FROM match").fetchone() == (2,)


async def test_backups_are_daily_and_rotated(world, database):
    await world.play(world.ann, world.ben)
    ladder("backup")
    for _ in range(20):
        await world.wait(DAY // 2)
    kept = sorted(path.name for path in Path(f"{database}.backups").iterdir())
    assert kept[0].startswith("backup-")
    assert kept[1:] == [f"daily-2026-01-{day:02}.db" for day in range(5, 12)]


def test_nothing_is_overwritten_by_mistake(database):
    load(HISTORY)
    before = standings()
    Path("notes").write_text("Not a database, and long enough for SQLite to say so. " * 9)
    Path("empty").touch()
    for arguments, why in [
        (["backup", "notes"], "exists already"),
        (["backup", f"{database}-wal"], "the database itself"),
        (["restore", "notes"], "not a database"),
        (["restore", "empty"], "not a backup"),
        (["restore", "missing"], "No such file"),
    ]:
        with pytest.raises(Refused, match=why):
            ladder(*arguments)
    assert standings() == before


def test_an_emptied_database_is_not_sound(database):
    database.touch()
    with pytest.raises(Refused, match="is empty"):
        ladder("check")


def test_restoring_through_a_link_replaces_the_database_itself(database, monkeypatch):
    load(HISTORY)
    ladder("backup", "good.db")
    with pytest.raises(Refused, match="is a database"):
        ladder("export", "-o", "good.db")
    Path("link.db").symlink_to(database)
    monkeypatch.setenv("LADDER_DATABASE", "link.db")
    ladder("restore", "good.db")
    assert Path("link.db").is_symlink() and len(standings()) == 3


def test_a_damaged_database_is_found_not_backed_up_and_can_be_replaced(database):
    load(HISTORY)
    before = standings()
    ladder("backup", "good.db")
    data = database.read_bytes()
    database.write_bytes(data[:-20_000] + b"\xff" * 20_000)
    for command in "check", "backup":
        with pytest.raises(Refused, match="damaged"):
            ladder(command)
    ladder("restore", "good.db")
    assert standings() == before


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE standing SET rating = rating + 0.01 WHERE player_id = 1",
        "UPDATE match SET places = '[2,1]' WHERE number = 1",
        "UPDATE match SET played_at = played_at + 1",
        "UPDATE history SET entries = x'00'",
        "DELETE FROM history WHERE player_id = 2",
        "DELETE FROM standing WHERE player_id = 2",
        "DELETE FROM appearance WHERE player_id = 3",
        "UPDATE band SET players = players + 1",
    ],
)
def test_check_finds_a_wrong_cache_and_rebuilds_it(database, tampering):
    load(HISTORY)
    assert "sound, with 1 ladder" in ladder("check")
    with closing(sqlite3.connect(database, autocommit=True)) as db:
        db.execute(tampering)
    with pytest.raises(Refused, match="--rebuild"):
        ladder("check")
    assert "Rebuilt Ladder" in ladder("check", "--rebuild")
    assert "sound" in ladder("check")
