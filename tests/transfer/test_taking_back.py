"""Undoing imports, importing again, and imports that never finish."""

import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.cli import Refused, ladder, load, standings
from tests.support.format_1 import GUILD, open_format_1
from tests.support.world import refusal, text
from tests.transfer.test_transfer import HEADER, games, upload


def column(database, sql):
    with closing(sqlite3.connect(database)) as db:
        return [row[0] for row in db.execute(sql)]


async def import_in_discord(world, content):
    preview = await upload(world, content)
    await world.click(world.boss, preview, "Import")
    return preview


def killed(content, guild):
    """An import that stops just before it would appear, and clears nothing up."""
    with (
        patch("bot.ladder.transfer.importing._publish", side_effect=SystemExit(9)),
        patch("bot.ladder.transfer.sweeping.sweep_with_lock"),
        pytest.raises(Refused),
    ):
        load(content, guild=guild)


async def test_undoing_a_first_import_leaves_no_ladder_guest_or_link(world, database):
    await import_in_discord(world, HEADER + "2025-03-04,Ann + Yves,Zed + Xia\n")
    preview = await world.run(world.boss, "ladder undo-import", number="1")
    assert "loses 1 match" in text(preview) and "it is deleted" in text(preview)
    await world.click(world.boss, preview, "Yes, do it")

    assert column(database, "SELECT name FROM player") == ["Boss"]
    for table in "ladder", "match", "appearance", "alias", "standing", "history":
        assert not column(database, f"SELECT 1 FROM {table}")
    zed = world.member("Zed")
    assert f"Zed → {zed.mention}" in text(await upload(world, HEADER + "2025-03-04,Zed,Xia\n"))
    assert "Match #" in text(await world.play(world.ann, world.ben))


async def test_a_ladder_that_people_played_on_stays_and_a_link_goes_with_its_last_import(
    world, database
):
    await import_in_discord(world, HEADER + "2025-03-04,Ann,Zed\n")
    await import_in_discord(world, HEADER + "2025-03-05,Ann,Xia\n")
    await world.play(world.ann, world.ben)
    await world.agree(world.boss, "ladder undo-import", number="1")
    assert set(await world.board()) == {"Ann", "Ben", "Xia"}
    assert column(database, "SELECT key FROM alias") == ["ann"]
    await world.agree(world.boss, "ladder undo-import", number="2")
    assert not column(database, "SELECT key FROM alias")
    assert set(column(database, "SELECT name FROM player")) == {"Ann", "Ben", "Boss"}
    assert (await world.board())["Ann"].games == 1


@settings(max_examples=15)
@given(
    st.lists(st.lists(st.integers(1, 3), max_size=4), min_size=3, max_size=3),
    st.permutations(range(3)),
)
def test_the_record_is_always_what_the_live_imports_hold(tmp_path_factory, files, order):
    database = tmp_path_factory.mktemp("undo") / "ladder.db"
    files = {index: [*days, 10 + index] for index, days in enumerate(files)}
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("LADDER_DATABASE", str(database))
        for days in files.values():
            load(HEADER + "".join(f"2025-03-{day:02},Ann,P{day}\n" for day in days))
        for index in order:
            held = {
                f"P{day}": max(f.count(day) for f in files.values())
                for f in files.values()
                for day in f
            }
            assert games() == held | {"Ann": sum(held.values())}
            assert set(column(database, "SELECT name FROM player")) == {"Ann", *held}
            ladder("check")
            del files[index]
            left = sum(max((f.count(day) for f in files.values()), default=0) for day in range(13))
            assert f"loses {sum(held.values()) - left} match" in ladder("undo-import", index + 1)
    assert not column(database, "SELECT id FROM match UNION ALL SELECT id FROM player")


def test_a_starting_rating_that_a_later_file_also_gave_stays():
    load("name,rating\nAnn,1800\nBen,1700\n")
    assert "left out: 1 row" in load("name,rating\nAnn,1800\nCat,1600\n")
    ladder("undo-import", 1)
    assert {row["name"]: row["rating"] for row in standings()} == {"Ann": 1800, "Cat": 1600}


@pytest.mark.parametrize("zone", ["Europe/Berlin", "Pacific/Kiritimati", "America/New_York"])
async def test_a_new_time_zone_makes_no_match_new(world, zone):
    times = "2025-03-04", "2025-03-05 18:00", "2025-03-05 19:00", "2025-03-30 02:30", "1741000000"
    file = HEADER + "".join(f"{time},Ann,Ben\n" for time in times)
    load(file, guild=world.guild.id)
    await world.run(world.mod, "mod edit", match="2", draw=True)
    await world.agree(world.boss, "ladder settings", time_zone=zone)
    assert "Nothing new" in load(file, guild=world.guild.id)
    # In Berlin, this is the very instant at which the 19:00 match is on record.
    assert "1 match between" in load(HEADER + "2025-03-05 20:00,Ann,Ben\n", guild=world.guild.id)
    await world.agree(world.boss, "ladder settings", time_zone="Asia/Tokyo")
    assert "Nothing new" in load(file + "2025-03-05 20:00,Ann,Ben\n", guild=world.guild.id)
    assert "Nothing new" in load(ladder("export"), guild=world.guild.id)
    assert games() == {"Ann": 6, "Ben": 6}


async def test_a_match_that_a_moderator_dated_is_known_in_a_new_time_zone(world):
    await world.record(world.ann, world.ben, date="2025-03-04")
    await world.agree(world.boss, "ladder settings", time_zone="Asia/Tokyo")
    assert "Nothing new" in load(HEADER + "2025-03-04,Ann,Ben\n", guild=world.guild.id)


async def test_an_import_of_format_1_is_known_in_a_new_zone_and_undone_whole(
    world, database, monkeypatch
):
    more = f"""
        UPDATE ladder SET settings = json_set(settings, '$.time_zone', 'Europe/Berlin');
        INSERT INTO log VALUES (9, {GUILD}, 1767830460, 7,
            'Changed time zone from UTC to Europe/Berlin on “Ladder”', NULL);
        INSERT INTO alias VALUES (1, 'annie');
    """
    await open_format_1(world, database, monkeypatch, more)
    assert "Nothing new" in text(await upload(world, HEADER + "2025-12-30,Annie,Guest\n"))
    await world.agree(world.boss, "ladder undo-import", number="1")
    old = database.with_name("format-1.db")
    assert not column(old, "SELECT key FROM alias UNION SELECT name FROM player WHERE id = 2")


async def test_a_killed_first_import_blocks_nothing(world, database):
    killed(HEADER + "2025-03-04,Yves,Zed\n", world.guild.id)
    await world.play(world.ann, world.ben)
    await world.play(world.cat, world.ben)
    await world.agree(world.mod, "mod merge", player="Cat", into=world.dan)
    assert "Imported into Ladder" in load(HEADER + "2025-03-04,Xia,Zed\n", guild=world.guild.id)
    assert set(games()) == {"Ann", "Ben", "Dan", "Xia", "Zed"}
    assert len(column(database, "SELECT id FROM ladder")) == 1


async def test_clearing_up_killed_starting_ratings_spares_the_matches_played_since(world):
    killed("name,rating\nYves,1800\n", world.guild.id)
    await world.play(world.ann, world.ben)
    load(HEADER + "2025-03-04,Ann,Zed\n", guild=world.guild.id)
    assert games() == {"Ann": 2, "Ben": 1, "Zed": 1}
    assert "No player" in refusal(await world.run(world.ann, "profile", guest="Yves"))


async def test_undoing_one_import_spares_the_merge_of_anothers_guest(world):
    load(HEADER + "2025-03-04,Yves,Zed\n", guild=world.guild.id)
    load(HEADER + "2025-03-05,Xia,Zed\n", guild=world.guild.id)
    await world.agree(world.mod, "mod merge", player="Yves", into=world.dan)
    await world.agree(world.boss, "ladder undo-import", number="2")
    assert "Nothing new" in load(HEADER + "2025-03-04,Yves,Zed\n", guild=world.guild.id)
