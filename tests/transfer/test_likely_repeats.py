"""A game that is on record at one time, and in a file at another."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.files.dates import iso
from bot.ladder.transfer import lookalikes
from bot.ladder.transfer.lookalikes import Sighting
from bot.records.matches import Match
from tests.support.cli import ladder, load, standings
from tests.support.world import text
from tests.transfer.test_transfer import games, upload

HEADER = "date,winner,loser,score\n"
LEFT_OUT = "Probably recorded already, and left out: 1 row."


def today(world, *rows):
    return HEADER + "".join(f"{iso(world.now)[:10]},{row}\n" for row in rows)


async def test_a_reported_game_cancels_one_row_however_often_the_file_comes(world):
    await world.play(world.ann, world.ben, score="3-1")
    file = today(world, "Ann,Ben,3-1", "Ann,Ben,3-0", "Ben,Ann,3-1")
    preview = await upload(world, file)
    assert LEFT_OUT in text(preview) and "Line 2" in text(preview)
    assert "2 matches between" in text(preview)
    await world.click(world.boss, preview, "Import")
    assert games() == {"Ann": 3, "Ben": 3}
    assert "Nothing new" in load(file, guild=world.guild.id)
    ladder("undo-import", 1)
    assert games() == {"Ann": 1, "Ben": 1}


async def test_a_report_that_awaits_confirmation_is_not_imported_too(world):
    await world.report(world.ben, world.ann, "loss")
    preview = text(await upload(world, today(world, "Ann,Ben,", "Ann,Ben,")))
    assert LEFT_OUT in preview and "1 match between" in preview


async def test_a_void_match_has_no_likely_repeat(world):
    await world.play(world.ann, world.ben)
    assert LEFT_OUT in load(today(world, "Ann,Ben,"), guild=world.guild.id)
    await world.run(world.mod, "mod void", match="1", reason="Wrong")
    assert "1 match between" in load(today(world, "Ann,Ben,"), guild=world.guild.id)


def test_two_files_overlap_only_where_one_has_no_times():
    load(HEADER + "2025-03-04 19:00,Ann,Ben,\n")
    assert "Probably" not in load(HEADER + "2025-03-04 20:00,Ann,Ben,\n")
    ladder("undo-import", 2)
    assert LEFT_OUT in load(HEADER + "2025-03-04,Ann,Ben,\n2025-03-05,Ann,Ben,\n")
    ladder("undo-import", 1)  # The last file held that game too.
    assert games() == {"Ann": 2, "Ben": 2}


def test_likely_repeats_can_be_kept():
    load(HEADER + "2025-03-04,Ann,Ben,\n")
    assert "but kept: 1 row" in load(HEADER + "2025-03-04 19:00,Ann,Ben,\n", "--keep-repeats")
    assert games() == {"Ann": 2, "Ben": 2}


def sighting(number, when, score=None, *, row=False):
    zone = ZoneInfo("America/Sao_Paulo")
    at = int(datetime.fromisoformat(f"2025-03-{when}").replace(tzinfo=zone).timestamp())
    return Sighting.of(Match(number, 0, 0, at, [[1], [2]], (1, 2), score, 0), zone, from_a_file=row)


@pytest.mark.parametrize(
    ("row", "reported", "same"),
    [
        ("04 12:00", "04 23:50", True),
        ("04 12:00", "05 01:00", True),
        ("04 12:00", "05 09:00", False),
        ("04 12:00", "03 23:00", False),
        ("04 23:00", "05 04:30", True),
        ("04 15:00", "05 01:00", False),
    ],
)
def test_how_far_apart_the_times_may_be(row, reported, same):
    found = lookalikes.pairs([sighting(1, row, row=True)], [sighting(7, reported)])
    assert dict(found) == ({1: 7} if same else {})


def test_a_row_without_a_score_leaves_a_scored_match_to_its_own_row():
    rows = [sighting(1, "04 12:00", row=True), sighting(2, "04 12:00", "3–1", row=True)]
    matches = [sighting(7, "04 19:00", "3–1"), sighting(8, "04 20:00", "3–2")]
    assert dict(lookalikes.pairs(rows, matches)) == {2: 7, 1: 8}


def test_working_a_part_at_a_time_changes_nothing(monkeypatch):
    rows = [f"2025-{1 + n % 11:02}-{1 + n % 27:02},P{n % 7},Q{n % 5},\n" for n in range(120)]
    load(HEADER + "".join(rows))
    whole = standings("--guild", 1)
    monkeypatch.setattr("bot.ladder.replay.ratings.MATCHES_AT_ONCE", 7)
    load(HEADER + "".join(rows[::2]), guild=2)
    assert "left out: 60 rows" in load(HEADER + "".join(rows), guild=2)
    assert standings("--guild", 2) == [pytest.approx(row) for row in whole]
