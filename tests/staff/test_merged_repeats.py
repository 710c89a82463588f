"""A game played in Discord, and imported under other names that are then merged."""

import pytest

from tests.support.world import HOUR, text


@pytest.fixture(autouse=True)
async def played_once_and_imported_twice(world):
    await world.wait(19 * HOUR)
    await world.play(world.ann, world.ben)
    file = "f.csv", b"date,winner,loser\n" + b"2026-01-01,Ann S.,Benny\n" * 2
    await world.click(world.boss, await world.run(world.boss, "ladder import", file=file), "Import")


async def wins(world):
    return {name: row.wins for name, row in (await world.board()).items() if row.wins}


async def merge_both(world):
    await world.agree(world.mod, "mod merge", player="Benny", into=world.ben)
    preview = await world.run(world.mod, "mod merge", player="Ann S.", into=world.ann)
    assert "probably played here too: 1 imported match." in text(preview)
    await world.click(world.mod, preview, "Yes, do it")
    assert "probably played here too: #2" in text(preview)
    assert await wins(world) == {"Ann": 2}


@pytest.mark.parametrize(
    ("merge", "after"), [("Benny", {"Ann": 3}), ("Ann S.", {"Ann": 1, "Ann S.": 2})]
)
async def test_taking_back_either_merge_restores_the_repeat(world, merge, after):
    await merge_both(world)
    preview = await world.run(world.mod, "mod unmerge", merge=merge)
    assert "gets back 2 matches" in text(preview) and "counting again: 1 match" in text(preview)
    await world.click(world.mod, preview, "Yes, do it")
    assert await wins(world) == after


async def test_a_moderator_has_the_last_word(world):
    await merge_both(world)
    await world.run(world.mod, "mod restore", match="2")
    assert await wins(world) == {"Ann": 3}
    await world.run(world.mod, "mod void", match="2", reason="Wrong")
    await world.agree(world.mod, "mod unmerge", merge="Ann S.")
    assert await wins(world) == {"Ann": 1, "Ann S.": 1}


async def test_linking_a_page_warns_and_voids(world):
    screen = await world.run(world.boss, "ladder link")
    assert "Accepting all voids 1 imported match" in text(screen)
    await world.click(world.boss, screen, "Accept 2 suggestions")
    assert "Voided 1 imported match" in text(screen)
    assert await wins(world) == {"Ann": 2}


async def test_a_merge_waits_for_a_report_that_it_would_double(world):
    await world.agree(world.mod, "mod merge", player="Benny", into=world.ben)
    report = await world.report(world.ann, world.ben)
    refusal = await world.run(world.mod, "mod merge", player="Ann S.", into=world.ann)
    assert "looks like a report that awaits confirmation" in text(refusal)
    await world.click(world.ben, report, "Confirm")
    await world.agree(world.mod, "mod merge", player="Ann S.", into=world.ann)
    assert await wins(world) == {"Ann": 2}
