"""What a board says is true: who is on it, who has moved, and how its figures add up."""

import random
import re

import pytest

from bot.ladder.core.settings import LadderSettings
from bot.records.players import Player
from bot.records.standings import Standing
from cogs.cards.board import entry
from tests.support.cli import ladder
from tests.support.format_1 import open_format_1
from tests.support.world import DAY, WEEK, text


def test_every_row_adds_up_as_shown():
    chance, ann = random.Random(1), Player(1, 1, "Ann", absent=False, banned=False, erased=False)
    for _ in range(200):
        rating, rd = chance.uniform(900, 2200), chance.uniform(30, 350)
        shown = entry(LadderSettings(), Standing(ann, 1, rating, rd, 0.06, 1, 0, 0))
        figures = re.search(r"score (\d+)\D+(\d+)\?? ± ([\d.]+)", shown).groups()
        shown_score, shown_rating, shown_rd = map(float, figures)
        assert shown_score == shown_rating - 2 * shown_rd == round(rating - 2 * rd)
        assert abs(shown_rd - rd) <= 0.5


@pytest.mark.parametrize(("team_size", "marked"), [(1, True), (4, True), (5, False)])
async def test_the_question_mark_allows_for_the_size_of_a_team(world, team_size, marked):
    await world.run(world.boss, "ladder settings", start_rd=260.0)
    await world.play(world.ann, world.ben)
    await world.run(world.boss, "ladder settings", team_size=team_size)
    assert 110 * 4**0.5 < (await world.board())["Ann"].rd < 110 * 5**0.5
    for command in "leaderboard", "profile", "chart":
        assert ("? ±" in text(await world.run(world.ann, command))) == marked
    assert "sound" in ladder("check")


async def test_a_rank_is_out_of_those_who_have_one(world):
    await world.play(world.cat, world.dan)
    await world.wait(10 * WEEK)
    await world.play(world.ann, world.ben)
    assert "Rank 1 of 2" in text(await world.run(world.ann, "profile"))


async def test_only_you_are_told_which_row_is_you(world):
    for index in range(11):
        await world.play(world.member(f"P{index}"), world.ben)
    board = await world.run(world.ben, "leaderboard")
    mine = await world.click(world.ben, board, "My place")
    assert mine.response.ephemeral and "◂ you" in text(mine)
    assert "◂ you" not in text(board)


@pytest.mark.parametrize("going", ["ban", "leave"])
async def test_nobody_moves_because_the_leader_goes(world, going):
    await world.play(world.ann, world.ben)
    await world.play(world.cat, world.dan, "draw")
    await world.wait(WEEK)
    if going == "ban":
        await world.run(world.mod, "mod ban", player=world.ann, reason="x")
    else:
        world.guild.remove_member(world.ann)
        await world.wait(DAY)
    assert [(r.rank, r.last_rank) for r in (await world.board()).values()] == [
        (1, 1),
        (1, 1),
        (3, 3),
    ]
    assert "▲" not in text(await world.run(world.ben, "profile"))


async def test_the_banned_are_on_no_podium_or_final_board(world):
    await world.play(world.ann, world.ben)
    await world.play(world.cat, world.dan, "draw")
    await world.run(world.mod, "mod ban", player=world.ann, reason="x")
    await world.agree(world.boss, "ladder end-season", ratings="keep")
    (podium,) = world.posts("Season 2 has begun")
    assert "Ann" not in text(podium) and "🥇 Cat" in text(podium)
    await world.run(world.mod, "mod ban", player=world.cat, reason="x")
    assert [*await world.board(board=1)] == ["Dan", "Ben"]
    await world.run(world.mod, "mod unban", player=world.ann)
    assert [*await world.board(board=1)] == ["Ann", "Dan", "Ben"]
    assert "sound" in ladder("check")


async def test_the_boards_of_a_format_1_database_are_right_on_opening(world, database, monkeypatch):
    await open_format_1(
        world, database, monkeypatch, "UPDATE player SET banned = 1 WHERE name = 'Ann';"
    )
    assert "Ann" not in await world.board(board=1)
    ben = (await world.board())["Ben"]
    assert (ben.experience, ben.to_meet, ben.score_limit) == (
        2,
        1,
        1500,
    )  # He has yet to meet Guest.
