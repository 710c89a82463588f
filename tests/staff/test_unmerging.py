"""Taking back merges."""

from itertools import permutations

import pytest

from tests.support import paper
from tests.support.cli import ladder, load
from tests.support.record import recorded
from tests.support.world import DAY, approx, refusal, text


async def record(world):
    """Everything that says whose a match, a game or a starting rating is."""
    queries = [
        "SELECT number, sides, void != 0 FROM match",
        "SELECT * FROM appearance",
        "SELECT game_id, position, player_id FROM seat",
        "SELECT id, proposer_id, earlier_by FROM game",
        "SELECT * FROM seed",
        "SELECT * FROM alias",
    ]
    return await world.ask(lambda ctx: [sorted(ctx.db.all(sql)) for sql in queries])


@pytest.mark.parametrize("order", [*permutations(["Ann", "Ben", "Dan"])])
async def test_merges_can_be_taken_back_in_any_order(world, order):
    for pair in permutations([world.ann, world.ben, world.cat, world.dan], 2):
        await world.record(*pair)
    load("name,rating\nAnn,1700\nBen,1600\nDan,1300\n", guild=world.guild.id)
    await world.run(world.mod, "mod void", match="1", reason="Stays void")
    before, values = await record(world), await world.values()
    for name, into in ("Ann", world.ben), ("Ben", world.cat), ("Dan", world.cat):
        await world.agree(world.mod, "mod merge", player=name, into=into)
    assert set(await world.board()) <= {"Cat"}
    for name in order:
        await world.agree(world.mod, "mod unmerge", merge=name)
        assert "sound" in ladder("check")
    assert await record(world) == before
    assert await world.values() == approx(values)


async def test_play_since_the_merge_stays_and_a_pending_result_goes_back(world):
    mutual = await world.play(world.ann, world.ben)
    await world.click(world.ann, await world.accepted(world.ann, world.cat), "I won")
    await world.agree(world.mod, "mod merge", player="Ann", into=world.ben)
    assert "void" in text(mutual).lower()
    await world.wait(DAY)
    await world.play(world.ben, world.dan)
    await world.play(world.dan, world.ann)
    (choice,) = await world.mod.autocomplete(world.channel, "mod unmerge", "merge", "be")
    assert choice["name"] == "Ann into Ben"
    done = await world.agree(world.mod, "mod unmerge", merge=choice["value"])
    assert "Separated Ann, with 2 matches, from Ben" in text(done)
    pairs = ("Ann", "Ben"), ("Ann", "Cat"), ("Ben", "Dan"), ("Dan", "Ann")
    played = [(0, [winner], [loser], 1) for winner, loser in pairs]
    assert await world.values() == approx(paper.replay(played, 0))
    assert "void" not in text(mutual).lower()
    assert "Pick a merge" in refusal(await world.run(world.mod, "mod unmerge", merge="Ann"))


async def test_a_result_that_the_merge_called_off_can_be_confirmed_again(world):
    card = await world.report(world.ann, world.ben)
    await world.agree(world.mod, "mod merge", player="Ann", into=world.ben)
    await world.agree(world.mod, "mod unmerge", merge="Ann")
    await world.click(world.ben, card, "Confirm")
    assert (await world.board())["Ann"].wins == 1


async def test_an_imported_name_is_its_own_again(world):
    file = "date,winner,loser\n2025-12-30,annie,zed\n"
    load(file, guild=world.guild.id)
    await world.agree(world.mod, "mod merge", player="annie", into=world.ann)
    assert await world.mod.autocomplete(world.channel, "mod merge", "player", "anni") == []
    await world.agree(world.mod, "mod unmerge", merge="annie")
    load(file + "2025-12-31,annie,zed\n", guild=world.guild.id)
    assert {name: row.wins for name, row in (await world.board()).items()} == {"annie": 2, "zed": 0}


async def test_a_merge_shows_a_ban_counts_what_counts_and_leaves_the_log_alone(world):
    await world.play(world.ann, world.ben)
    load("date,winner,loser\n2025-12-30,Ann,Ben\n", guild=world.guild.id)
    await world.agree(world.boss, "ladder undo-import", number="1")
    await world.run(world.mod, "mod ban", player=world.ann, reason="x")
    preview = await world.run(world.mod, "mod merge", player="Ann", into=world.dan)
    assert "Ann is banned" in text(preview)
    await world.click(world.mod, preview, "Yes, do it")
    log = text(await world.run(world.mod, "mod log"))
    assert "Banned Ann" in log and "Merged Ann, with 1 match, into Dan" in log


async def test_what_a_merged_name_imported_since_goes_back_with_it(world):
    load("date,winner,loser\n2025-12-01,Old,Zed\n", guild=world.guild.id)
    await world.agree(world.mod, "mod merge", player="Old", into=world.ann)
    later = "date,winner,loser\n2025-12-02,Zed,Old\n"
    load(later, guild=world.guild.id)
    assert await recorded(world) == ["Ann beat Zed", "Zed beat Ann"]
    (choice,) = await world.mod.autocomplete(world.channel, "mod unmerge", "merge", "")
    await world.agree(world.mod, "mod unmerge", merge=choice["value"])
    assert await recorded(world) == ["Old beat Zed", "Zed beat Old"]
    assert "Nothing new" in load(later, guild=world.guild.id)
