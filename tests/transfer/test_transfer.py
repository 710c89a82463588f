"""Importing and exporting, in Discord and on the command line."""

import asyncio
import csv
import json
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import discord
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.dates import iso
from bot.names import name_key, tidy
from tests.support.cli import Refused, ladder, load, standings
from tests.support.world import DAY, controls, labels, refusal, text

HEADER = "date,winner,loser\n"
REMATCH = HEADER + "2025-03-04,Ann,Ben\n" * 2


def games():
    return {row["name"]: row["games"] for row in standings()}


async def upload(world, content, **options):
    file = "results.csv", content.encode()
    return await world.run(world.boss, "ladder import", file=file, **options)


async def download(reply):
    return await reply.response.attachments[0].read()


def test_an_overlapping_file_adds_only_what_is_new():
    load(REMATCH)
    assert "Nothing new" in load(REMATCH)
    assert "left out: 2 rows" in load(REMATCH + "2025-03-04,ANN,Ben\n2025-03-04,Ben,Ann\n")
    assert games() == {"Ann": 4, "Ben": 4}


def test_a_dry_run_changes_nothing_and_an_import_can_be_undone(database):
    assert "2025-03-04 Ann beat Ben" in load(REMATCH, "--dry-run")
    assert not database.exists()
    load(REMATCH)
    before = standings()
    assert "undo-import 2" in load(HEADER + "2025-01-01,Cat,Ann\n")
    ladder("undo-import", 2)
    assert standings() == before


def test_an_export_never_overwrites_the_database(database):
    load(REMATCH)
    with pytest.raises(Refused, match="the database itself"):
        ladder("export", "-o", database)
    ladder("export", "history", "-o", "weeks.json")
    weeks = json.loads(Path("weeks.json").read_text())
    assert [(week["name"], week["week_of"], week["wins"]) for week in weeks] == [
        ("Ann", "2025-03-03T00:00:00Z", 2),
        ("Ben", "2025-03-03T00:00:00Z", 0),
    ]


@pytest.mark.parametrize("what", ["matches", "standings", "history"])
def test_no_exported_cell_is_a_formula_or_a_number_that_a_spreadsheet_would_round(what):
    load(HEADER + "2025-03-04,=1*2,@SUM(A1)\n2025-03-04,-Ann,123456789012345678\n")
    cells = [cell for row in csv.reader(StringIO(ladder("export", what))) for cell in row]
    assert {"'=1*2", "'@SUM(A1)", "'-Ann", "<@123456789012345678>"} <= set(cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "12345678"))]


AWKWARD = "Aé漢 =+-@'\",;|\\1😀"
NAMES = st.lists(
    st.text(AWKWARD, min_size=1, max_size=6).map(tidy).filter(lambda n: n.strip("-'")),
    min_size=4,
    max_size=4,
    unique_by=lambda name: name_key(name).lstrip("'"),
)
MATCH = st.tuples(
    st.integers(0, 60), st.permutations(range(4)), st.booleans(), st.sampled_from([0, 0.5, 1])
)


@settings(max_examples=25)
@given(NAMES, st.lists(MATCH, min_size=1, max_size=20), st.sampled_from(["csv", "json"]))
def test_exported_matches_import_to_identical_standings(names, matches, form):
    records = [
        {"date": iso(1_700_000_000 + day * DAY), "result": result}
        | dict(zip(["home", "away"], (names[p] for p in who), strict=False))
        | {"home2": names[who[2]] * doubles, "away2": names[who[3]] * doubles}
        for day, who, doubles, result in matches
    ]
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("LADDER_DATABASE", f"{folder}/old.db")
        load(json.dumps(records))
        before, exported = standings(), ladder("export", "--format", form)
        assert "Nothing new" in load(exported)
        patch.setenv("LADDER_DATABASE", f"{folder}/new.db")
        load(exported)
        assert standings() == [pytest.approx(row) for row in before]


async def test_the_preview_comes_first_and_links_only_exact_unique_names(world):
    world.guild.add_member(world.env.create_user("twin"), nick="Cat")
    rows = "2025-03-04,ann,Cat\n2025-03-05,Be,Ann\n2025-03-06,Ann,\n"
    preview = await upload(world, HEADER + rows)
    assert preview.response.ephemeral
    for part in (
        "2 matches between 3 players, from 2025-03-04 to 2025-03-05",
        "2025-03-04 ann beat Cat",
        f"members: 1\nann → {world.ann.mention} (Ann)",
        "afterwards: 2\nCat, Be",
        "Line 4: A player is missing",
    ):
        assert part in text(preview)
    assert "no ladder" in refusal(await world.run(world.ann, "leaderboard"))
    await world.restart()
    await world.click(world.boss, preview, "Import, skipping 1 row")
    assert "1W 1L" in text(await world.run(world.ann, "profile"))
    assert "no matches" in refusal(await world.run(world.cat, "profile"))
    undo = await world.click(world.boss, preview, "Undo this import")
    await world.click(world.boss, undo, "Yes, do it")
    assert "no ladder" in refusal(await world.run(world.ann, "leaderboard"))


async def test_cancelling_imports_nothing(world):
    preview = await upload(world, REMATCH)
    await world.click(world.boss, preview, "Cancel")
    assert "no ladder" in refusal(await world.run(world.ann, "leaderboard"))


async def test_columns_and_date_order_are_asked_for_with_menus_and_buttons(world):
    asking = await upload(world, "Ben,Ann,04/03/2025\nBen,Ann,05/03/2025\n")
    for menu, column in zip(controls(asking), "321", strict=False):
        await world.boss.select(asking.response, [column], custom_id=menu["custom_id"])
    await world.click(world.boss, asking, "Continue")
    assert labels(asking) == ["Day first", "Month first", "Back", "Cancel"]
    await world.click(world.boss, asking, "Day first")
    assert "2025-03-04 Ann beat Ben" in text(asking)
    await world.click(world.boss, asking, "Import")
    assert (await world.board())["Ann"].wins == 2


async def test_a_missing_date_is_asked_for_and_means_noon_in_the_ladders_zone(world):
    await world.run(world.boss, "ladder settings", time_zone="Asia/Tokyo")
    asking = await upload(world, "winner,loser\nAnn,Ben\n")
    for typed, then in ("soon", "not a whole date"), ("2025-03-04", "Ann beat Ben"):
        form = await world.click(world.boss, asking, "Give a date")
        await world.boss.submit_modal(form, {"date": typed})
        assert then in text(asking)
    await world.click(world.boss, asking, "Import")
    assert b"2025-03-04T03:00:00Z" in await download(await world.run(world.boss, "ladder export"))


async def test_corrected_matches_are_not_imported_again(world):
    load(REMATCH, guild=world.guild.id)
    await world.run(world.mod, "mod void", match="1", reason="Practice")
    await world.run(world.mod, "mod edit", match="2", draw=True, date="2025-05-05")
    await world.agree(world.mod, "mod merge", player="Ann", into=world.dan)
    assert "Nothing new" in load(REMATCH, guild=world.guild.id)


async def test_a_large_export_is_zipped_or_refused_with_the_command(world, monkeypatch):
    load(HEADER + "2025-03-04,Ann,Ben\n" * 200, guild=world.guild.id)
    monkeypatch.setattr(
        discord.Interaction, "filesize_limit", property(lambda _: 2000, lambda *_: 0)
    )
    archive = ZipFile(BytesIO(await download(await world.run(world.boss, "ladder export"))))
    assert len(archive.read("matches.csv").splitlines()) == 201
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 99, lambda *_: 0))
    assert "ladder export matches --guild" in refusal(await world.run(world.boss, "ladder export"))


async def test_a_slow_import_shows_its_progress(world, monkeypatch):
    gate, long_job = asyncio.Event(), world.bot.database.long_job
    preview = await upload(world, REMATCH)

    async def held(work, guild_id):
        await world.env.external_wait(gate.wait(), reason="a long import")
        return await long_job(work, guild_id)

    monkeypatch.setattr(world.bot.database, "long_job", held)
    # simcord sits through any shorter timer in real time.
    monkeypatch.setattr("cogs.staff.importing.PROGRESS_SECONDS", 300)
    await world.click(world.boss, preview, "Import")
    await world.env.advance_time(301)
    assert "Opening…" in text(preview)
    gate.set()
    await world.env.settle()
    assert "Imported into Ladder" in text(preview)


async def test_an_upload_over_the_limit_is_refused_with_the_way_forward(world):
    refused = refusal(await upload(world, "x" * (25 * 2**20 + 1)))
    assert "25 MB" in refused and "ladder import" in refused
