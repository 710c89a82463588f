"""How stored scores and placings reach the odds and the stakes."""

from math import nan

import pytest

from bot.ladder.core.ladders import stored
from bot.ladder.replay import odds, tallies
from bot.ladder.views.stakes import stakes
from bot.records.matches import Outcome
from bot.scores import parse_score
from tests.support.world import HOUR


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3-1", (3, 1)),
        ("2½:1½", (2.5, 1.5)),
        ("6/4 6/7(5) [10-8]", (13, 11)),
        ("7-6(7-2) 0-6 7-5", (14, 17)),
        ("2-1 (11-5, 9-11, 11-0)", (2, 1)),
        ("1-1 aet (4-3 pens)", (1, 1)),
        ("2-1 ret.", (nan, nan)),
    ],
)
def test_a_score_is_read_as_each_sides_total(typed, expected):
    outcome = Outcome((1, 2), str(parse_score(typed)))
    assert tallies.of_sides(outcome) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(("low_wins", "expected"), [(False, (8, nan, -2)), (True, (-8, nan, 2))])
def test_points_are_turned_so_that_more_is_better(low_wins, expected):
    outcome = Outcome.by_points((8, None, -2), low_wins=low_wins)
    assert tallies.of_sides(outcome) == pytest.approx(expected, nan_ok=True)


async def test_a_changed_score_refits_the_odds(world):
    async def anns_chance():
        await world.tick()
        return await world.ask(lambda ctx: odds.of_winning(ctx, stored(ctx, 1), [[1], [2]])[0])

    for winner, loser in [(world.ann, world.ben), (world.ben, world.ann)] * 2:
        await world.run(world.mod, "mod record", winner=winner, loser=loser, score="10-7")
        await world.wait(4 * HOUR)
    as_they_counted = await anns_chance()
    await world.run(world.mod, "mod edit", match="3", score="10-0")
    assert await anns_chance() > as_they_counted + 0.02
    await world.run(world.mod, "mod edit", match="3", score="10-7")
    assert await anns_chance() == pytest.approx(as_they_counted, abs=1e-5)


async def test_a_table_of_newcomers_has_the_documented_stakes(world):
    await world.play(world.ann, world.ben)
    table = [[101], [102], [103], [104]]
    at_stake = await world.ask(lambda ctx: stakes(ctx, stored(ctx, 1), table))
    assert at_stake.chances == pytest.approx([0.25] * 4)
    for (player,) in table:
        assert at_stake.after[player] == pytest.approx([1733.7, 1500, 1266.3], abs=0.05)
