"""What a restore must not take back: the ids that were used, and erasures."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.staff.test_erasure import erase, on_disk
from tests.support.cli import ladder
from tests.support.components import press
from tests.support.world import controls, refusal, text


async def restore(world, database, fate="sound"):
    await world.bot.database.close()
    if fate == "missing":
        database.unlink()
    elif fate == "damaged":
        database.write_bytes(b"\xff" * 50_000)
    said = ladder("restore", "good.db")
    await world.restart()
    return said


def confirm_button(card):
    return next(item["custom_id"] for item in controls(card) if item["label"] == "Confirm")


@pytest.mark.parametrize("fate", ["sound", "damaged", "missing"])
async def test_no_id_or_number_is_used_twice(world, database, fate):
    await world.play(world.ann, world.ben)
    ladder("backup", "good.db")
    numbers, buttons = [], []
    for _ in range(3):
        await world.play(world.cat, world.dan)
        numbers += await world.ask(lambda ctx: ctx.db.column("SELECT max(number) FROM match"))
        report = await world.report(world.ann, world.ben)
        for old in buttons:
            assert "records" in refusal(await press(world, world.ben, world.channel, old))
        buttons.append(confirm_button(report))
        assert ("skip ahead" in await restore(world, database, fate)) == (fate != "sound")
    assert len(set(numbers)) == 3
    assert fate != "sound" or numbers == [2, 3, 4]
    await world.play(world.cat, world.ann)
    assert "Cat" in text(await world.run(world.ann, "history"))
    assert "sound" in ladder("check")


async def test_an_old_button_confirms_no_new_result_of_a_restored_game(world, database):
    card = await world.accepted(world.ann, world.ben)
    ladder("backup", "good.db")
    await world.click(world.ben, card, "I won")
    old = confirm_button(card)
    await restore(world, database)
    await world.click(world.ann, card, "I won")
    await press(world, world.ben, world.channel, old)
    assert await world.board() == {}
    await world.click(world.ben, card, "Confirm")
    assert (await world.board())["Ann"].wins == 1


async def test_the_erased_stay_erased(world, database):
    zed = world.member("Zebulon")
    await world.play(zed, world.ben)
    await world.run(world.mod, "mod edit", match="1", draw=True, reason="Zebulon agreed")
    ladder("backup", "good.db")
    await erase(world, zed)
    for fate in "sound", "missing":
        await restore(world, database, fate)
        assert b"zebulon" not in on_disk(database).lower()
        assert set(await world.board()) == {"Ben"}
        assert "in 7 days" in refusal(await world.run(zed, "queue"))
    assert not [*Path().glob("*.restoring-*")]


async def test_erasing_again_passes_over_previews_that_only_the_bot_knows(world):
    zed = world.member("Zebulon")
    await world.play(zed, world.ben)
    await world.run(world.boss, "ladder end-season")
    ladder("backup", "good.db")
    await erase(world, zed)
    await world.bot.database.close()
    # In a process of its own, which imports no more than the command needs.
    command = [sys.executable, "-m", "bot", "restore", "good.db"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)})
    await world.restart()
    assert set(await world.board()) == {"Ben"}
