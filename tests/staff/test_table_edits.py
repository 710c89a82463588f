"""Correcting matches of more than two sides."""

import json
import re

import pytest

from bot import store
from bot.ladder.staff import corrections
from bot.records.matches import Outcome
from tests.staff.test_erasure import erase
from tests.support.cli import load
from tests.support.placings import finished, in_full, write
from tests.support.tables import free_for_all, played
from tests.support.world import refusal, text


@pytest.fixture
async def four(world):
    await free_for_all(world)
    return world.ann, world.ben, world.cat, world.dan


async def edit(world, **options):
    return await world.run(world.mod, "mod edit", match="1", **options)


async def ratings(world):
    return {name: round(row.rating, 1) for name, row in (await world.board()).items()}


async def test_a_new_order_is_rated_logged_and_taken_back(world, four):
    await finished(world, *four)
    reply = await edit(world, order=f"ben = <@{world.cat.id}>, Ann")
    assert "Edited #1: Ben 2nd → 1st, Cat 3rd → 1st, Ann 1st → 3rd." in text(reply)
    assert await ratings(world) == {"Ben": 1655.8, "Cat": 1655.8, "Ann": 1422.1, "Dan": 1266.3}
    await edit(world, undo=True)
    assert await ratings(world) == {"Ann": 1733.7, "Ben": 1577.9, "Cat": 1422.1, "Dan": 1266.3}
    assert text(await world.run(world.mod, "mod log")).count("Edited #1") == 2


async def test_what_an_edit_leaves_out_stays(world, four):
    await finished(world, *four)
    await edit(world, winner=world.cat)
    assert await in_full(world) == "1:Cat 2:Ann 3:Ben 4:Dan"
    await edit(world, order="Ann dnf, Cat DNF")
    assert await in_full(world) == "1:Ben 2:Dan 3:Ann 3:Cat"
    await edit(world, order="Dan, Ann = Ben = Cat")
    await edit(world, winner=world.ann)
    assert await in_full(world) == "1:Ann 2:Ben 2:Cat 2:Dan"
    assert "played on 2025-12-30, not 2026-01-01" in text(await edit(world, date="2025-12-30"))
    assert "played on 2026-01-01, not 2025-12-30" in text(await edit(world, undo=True))


async def test_points_are_changed_one_at_a_time_and_the_way_that_they_ran(world, four):
    await world.run(world.boss, "ladder settings", low_points_win=True)
    await finished(world, world.ann, "Player", "Player 2", points=(70, 72, 75))
    await world.run(world.boss, "ladder settings", low_points_win=False)
    reply = await edit(world, order="Player 2 -1.5")
    assert "Player 2 3rd (75) → 1st (-1.5), Ann 1st (70) → 2nd (70)" in text(reply)
    await edit(world, order="Ann dnf")
    assert await in_full(world) == "1:Player 2 2:Player 3:Ann"


async def test_players_are_removed_added_and_swapped(world, four):
    await finished(world, *four)
    assert "removed Ben, who was 2nd, Cat 3rd → 2nd" in text(await edit(world, remove="Ben"))
    assert set(await ratings(world)) == {"Ann", "Cat", "Dan"}
    await edit(world, add_guest="Gran", order="Ann, Gran")
    assert await ratings(world) == {"Ann": 1733.7, "Gran": 1577.9, "Cat": 1422.1, "Dan": 1266.3}
    await edit(world, remove="Ann", add=world.ben)
    assert await in_full(world) == "1:Ben 2:Gran 3:Cat 4:Dan"
    await edit(world, undo=True)
    assert await in_full(world) == "1:Ann 2:Gran 3:Cat 4:Dan"


async def test_a_duels_card_follows_a_swap(world):
    card = await world.play(world.ann, world.ben, score="3-1")
    assert "(was: Ann beat Ben 3–1" in text(await edit(world, remove="Ben", add=world.cat))
    assert "Ann beat Cat 3–1" in text(card)
    assert "two sides" in refusal(await edit(world, add=world.dan))
    assert "two sides" in refusal(await edit(world, remove="Cat"))


async def test_teams_are_named_by_anyone_and_regrouped(world, four):
    await world.run(world.boss, "ladder settings", team_size=2)
    await finished(world, [world.ann, "A"], [world.ben, "B"], [world.cat, "C"])
    await edit(world, order="C, Ben & A")
    assert await in_full(world) == "1:Cat&C 2:Ben&A 3:Ann&B"
    assert "has 2 players" in refusal(await edit(world, add=world.dan))


async def test_edits_that_make_no_sense_are_refused(world, four):
    await finished(world, *four)
    await world.run(world.mod, "mod ban", player=world.boss, reason="x")
    for options, why in [
        ({"order": "Ann, Bob"}, "“Bob” is nobody in this match"),
        ({"order": "Ann &"}, "is nobody in this match"),
        ({"order": "Ben, Ann, Ben"}, "twice"),
        ({"order": "Ann 3, Ben 5"}, "everyone's points"),
        ({"order": "Ann, Ben"}, "changes nothing"),
        ({"order": "Ben", "draw": True}, "says it all"),
        ({"score": "3-1"}, "A table has points"),
        ({"add": world.ben}, "in this match already"),
        ({"add": world.boss}, "banned"),
        ({"undo": True}, "no edit of #1"),
    ]:
        assert why in refusal(await edit(world, **options))
    assert await in_full(world) == "1:Ann 2:Ben 3:Cat 4:Dan"


async def test_the_same_sides_in_another_order_keep_their_odds(world, four):
    match = await finished(world, *four)
    sides, outcome = match.sides[::-1], Outcome.by_points((9, 7, 5, 3))
    await write(world, lambda ctx: corrections.set_result(ctx, 1, sides, outcome))
    assert await in_full(world) == "1:Dan 2:Cat 3:Ben 4:Ann"
    assert await world.ask(lambda ctx: store.chances.of_match(ctx.db, match.id))


async def test_an_unmerge_finds_its_seat_after_others_have_gone(world, four):
    await finished(world, world.ann, world.ben, "Gran", world.cat)
    await world.agree(world.mod, "mod merge", player="Gran", into=world.dan)
    await edit(world, remove="Ann")
    await world.agree(world.mod, "mod unmerge", merge="Gran")
    assert await in_full(world) == "1:Ben 2:Gran 3:Cat"


async def test_two_accounts_at_one_table_void_it_until_one_goes(world, four):
    await finished(world, *four)
    before = await ratings(world)
    preview = await world.run(world.mod, "mod merge", player="Dan", into=world.ann)
    assert "first remove one of the two" in text(preview)
    await world.click(world.mod, preview, "Yes, do it")
    assert await ratings(world) == {}
    await world.agree(world.mod, "mod unmerge", merge="Dan")
    assert await ratings(world) == before
    await world.agree(world.mod, "mod merge", player="Dan", into=world.ann)
    await edit(world, remove="Ann")
    await world.run(world.mod, "mod restore", match="1")
    assert await in_full(world) == "1:Ann 2:Ben 3:Cat" and len(await ratings(world)) == 3


async def test_a_misspelt_guest_is_merged_into_the_guest(world, four):
    await finished(world, world.ann, world.ben, "Gran")
    await finished(world, world.ann, world.ben, "Gren")
    await world.agree(world.mod, "mod merge", player="Gren", into_guest="Gran")
    assert await in_full(world, 2) == "1:Ann 2:Ben 3:Gran"
    reply = await world.run(world.mod, "mod merge", player="Ann", into_guest="Gran")
    assert "become a guest" in refusal(reply)


async def test_a_file_still_knows_a_match_whose_players_were_changed(world):
    file = "date,winner,loser\n2025-12-01,Gran,Pop\n"
    await world.play(world.ann, world.ben)
    load(file, guild=world.guild.id)
    await world.run(world.mod, "mod edit", match="2", remove="Pop", add=world.cat)
    assert "Nothing new" in load(file, guild=world.guild.id)
    await world.agree(world.mod, "mod merge", player="Gran", into=world.dan)
    assert "Nothing new" in load(file, guild=world.guild.id)


async def test_a_cheat_loses_every_table_but_those_at_which_they_came_last(world, four):
    await finished(world, world.ann, "Cheat", world.ben)
    await finished(world, world.ann, "Cheat", world.ben, places=(1, 2, 2))
    preview = await world.run(
        world.mod, "mod ban", guest="Cheat", void_since="2025-12-01", reason="x"
    )
    assert "void 1 match?\n#1 1st Ann, 2nd Cheat, 3rd Ben\n1 is a table" in text(preview)


async def test_a_download_has_ones_place_and_erasure_leaves_the_table(world, four):
    await finished(world, "A", "B", "C", world.ben, world.ann, points=(9, 8, 7, 6, 5))
    await edit(world, remove="Ben", reason="Ben only watched")
    reply = await world.click(world.ann, await world.run(world.ann, "privacy"), "Download my data")
    (match,) = json.loads(await reply.response.attachments[0].read())["matches"]
    assert (match["place"], match["sides"], match["points"]) == (4, 4, 5)
    before = sorted((await ratings(world)).values())
    for member in world.ann, world.ben:
        await erase(world, member)
    log = text(await world.run(world.mod, "mod log"))
    assert "Ben" not in log and "Ann" not in log and "[erased] only watched" in log
    assert set((await ratings(world)).values()) <= set(before)


async def test_a_tables_card_and_why_follow_its_edits(world, four):
    card = await played(world, *four)
    await edit(world, remove="Ann")
    await edit(world, add_guest="Gran", order="Dan 9, Gran 7, Ben 5, Cat 1")
    await world.tick()
    assert "Ann" not in text(card) and "Corrected by a moderator" in text(card)
    assert re.search(r"Dan.*\+234.*Gran.*\+78.*Ben.*−78.*Cat.*−234", text(card), re.DOTALL)
    why = text(await world.click(world.ben, card, "Why?"))
    assert "3rd of 4 (5 points). The odds gave you 25% to win." in why
    await world.run(world.mod, "mod void", match="1", reason="x")
    assert "Voided by a moderator" in text(card)
    assert "Restored #1: 1st Dan (9)" in text(await world.run(world.mod, "mod restore", match="1"))


async def test_an_edit_of_64_players_fits_the_log_and_is_undone_whole(world, four):
    guests = [f"{'*_' * 14}{number}" for number in range(64)]
    await finished(world, *guests, card=False)
    before = await in_full(world)
    await edit(world, order=", ".join(reversed(guests)))
    await edit(world, remove=guests[30])
    await edit(world, undo=True)
    assert (await in_full(world)).split()[33] == f"34:{guests[30]}"
    await edit(world, order=", ".join(guests))
    assert await in_full(world) == before
    log = text(await world.run(world.mod, "mod log"))
    assert log.count("Edited #1") == 4
