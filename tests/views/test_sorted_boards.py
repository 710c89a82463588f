"""A board in any order lists everyone once, with their true rank."""

from collections import Counter
from random import Random

import pytest

from bot.errors import LadderError
from bot.ladder.views import boards
from bot.records.standings import LAST_CLOSE, LIVE
from tests.support.cli import load
from tests.support.world import labels, text


def season(world):
    """Returns each match's winner and loser. The first ten players stopped long ago."""
    random = Random(1)
    old = [random.sample(range(10), 2) for _ in range(40)]
    new = [random.sample(range(10, 27), 2) for _ in range(120)]
    rows = [f"2025-06-02,P{winner},P{loser}" for winner, loser in old]
    rows += [f"2025-12-{1 + n // 4:02},P{one},P{other}" for n, (one, other) in enumerate(new)]
    load("\n".join(["date,winner,loser", *rows]), guild=world.guild.id)
    return [(f"P{winner}", f"P{loser}") for winner, loser in old + new]


async def every_row(world, board, order):
    pages = [await world.ask(boards.leaderboard, None, board, n, order) for n in (1, 2, 3)]
    return [row for page in pages for row in page.rows]


async def test_each_order_holds_the_same_rows_highest_first(world):
    played = season(world)
    wins = Counter(winner for winner, _loser in played)
    games = Counter(player for pair in played for player in pair)
    keys = {
        "rating": lambda row: (bool(row.rank), row.rating),
        "wins": lambda row: wins[row.player.name],
        "games": lambda row: games[row.player.name],
    }
    for board in LAST_CLOSE, LIVE:
        by_score = await every_row(world, board, "score")
        assert len(by_score) == 27
        for order, key in keys.items():
            rows = await every_row(world, board, order)
            assert sorted(rows) == sorted(by_score)
            if board == LIVE or order == "rating":
                assert [*map(key, rows)] == sorted(map(key, rows), reverse=True)
    with pytest.raises(LadderError):
        await world.ask(boards.leaderboard, None, LIVE, 1, "luck")


async def test_paging_and_my_place_keep_the_order(world):
    season(world)
    await world.play(world.ann, world.ben)
    board = await world.run(world.ann, "leaderboard", sort="games")
    await world.click(world.ann, board, "Next")
    assert "Rank · games" in text(board) and "page 2 of 3" in text(board)
    for order in "Rating", "Wins", "Games", "Score":
        await world.click(world.ann, board, order)
        assert "page 1 of 3" in text(board)
        mine = text(await world.click(world.ann, board, "My place"))
        assert f"Rank · {order.lower()}" in mine and "Ann new ◂ you" in mine
    assert (await world.click(world.ben, board, "Wins")).response.ephemeral
    assert "Rank · score" in text(board)


async def test_a_tiny_board_has_no_controls(world):
    await world.play(world.ann, world.ben)
    assert labels(await world.run(world.ann, "leaderboard")) == []
