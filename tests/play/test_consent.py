"""Whose word it takes in a large game, and in one of any number of sides."""

import pytest

from bot import store
from bot.ladder.core import ladders
from bot.ladder.play import consent
from bot.ladder.play.moves import MOVES
from bot.records.games import OPEN, TIMED, Game, Seat, Stance, State
from bot.records.matches import Outcome
from bot.records.players import Player
from tests.support.record import recorded, team_game
from tests.support.world import DAY, labels, refusal, text


async def test_a_5v5_takes_six_words_and_not_the_winners_alone(world):
    card, winners, losers = await team_game(world, 5)
    await world.click(losers[0], card, "We lost")
    for member in winners[:4]:
        await world.click(member, card, "Confirm")
    assert await recorded(world) == []
    await world.click(winners[4], card, "Confirm")
    assert len(await recorded(world)) == 1


async def test_a_5v5_is_cancelled_only_by_six(world):
    card, ours, theirs = await team_game(world, 5)
    for member in theirs:
        await world.click(member, card, "Cancel")
    await world.click(ours[0], card, "Play on")
    assert "Match on" in text(card)
    await world.click(ours[1], card, "Cancel")
    assert "Match cancelled" in text(card)


@pytest.mark.parametrize("tap", ["Dispute", "We won"])
@pytest.mark.parametrize("then", ["a sixth word", "silence"])
async def test_a_lone_objector_reaches_moderators_without_holding_it_up(world, tap, then):
    card, winners, losers = await team_game(world, 5)
    for member in winners:
        await world.click(member, card, "We won")
    await world.click(losers[0], card, tap)
    await (world.wait(DAY) if then == "silence" else world.click(losers[1], card, "Confirm"))
    assert (await recorded(world))[0].startswith("W0")
    assert "Disputed by L0" in text(await world.run(world.mod, "mod disputes"))
    await world.click(losers[0], card, "Concede")
    assert "Nothing is waiting" in text(await world.run(world.mod, "mod disputes"))


@pytest.mark.parametrize("objectors", [2, 5])
async def test_more_than_one_objector_stops_it_counting_unanswered(world, objectors):
    card, winners, losers = await team_game(world, 5)
    await world.click(winners[0], card, "We won")
    for member in losers[:objectors]:
        await world.click(member, card, "Dispute")
    assert ("Result disputed" in text(card)) == (objectors == 5)
    await world.wait(DAY)
    assert await recorded(world) == [] and "Result disputed" in text(card)


async def test_a_draw_takes_both_sides(world):
    card, ours, theirs = await team_game(world, 2)
    for member in ours:
        await world.click(member, card, "Draw")
    assert await recorded(world) == []
    await world.click(theirs[1], card, "Confirm")
    assert await recorded(world) == ["W0 & W1 drew with L0 & L1"]


async def test_a_substitute_takes_two_taps(world):
    card, ours, theirs = await team_game(world, 2)
    assert not any("Step in" in label for label in labels(card))
    await world.click(theirs[1], card, "Sub me out")
    assert "already" in refusal(await world.click(ours[0], card, "Step in for L1"))
    await world.click(world.cat, card, "Step in for L1")
    assert "Only the players" in refusal(await world.click(theirs[1], card, "We lost"))
    await world.click(world.cat, card, "We lost")
    assert await recorded(world) == ["W0 & W1 beat L0 & Cat"]
    assert "Cat took the place of L1" in text(await world.run(world.mod, "mod log"))


@pytest.mark.parametrize(
    ("places", "backers", "carried"),
    [
        ((1, 2, 3), {2}, False),
        ((1, 2, 3), {0, 2}, True),
        ((1, 1, 3), {0, 1}, False),
        ((1, 1, 1), {0, 1}, True),
        ((1, 2, 3, 4), {0, 1}, False),
    ],
)
def test_any_number_of_sides_takes_over_half_and_one_who_did_not_win(places, backers, carried):
    seats = [
        Seat(
            Player(n, n, "", False, False, False),
            n,
            agreed=True,
            stance=Stance.FOR if n in backers else None,
        )
        for n in range(len(places))
    ]
    game = Game(1, 1, "challenge", seats, State.REPORTED, outcome=Outcome(places))
    assert consent.is_carried(game) == carried


async def test_a_match_of_three_sides_is_stored_and_read_back_whole(world):
    await world.play(world.ann, world.ben)
    await world.play(world.ann, world.cat)

    def add(ctx):
        ladder = ladders.find(ctx, None)
        store.matches.add(
            ctx.db, ctx.guild_id, 9, ladder.id, 0, [[1], [2], [3]], Outcome((2, 1, 3))
        )
        return store.matches.by_numbers(ctx.db, ctx.guild_id, [9])[0]

    with world.env.time_context():
        match = await world.bot.service(world.guild.id).write(add)
    assert (match.places, match.opponents_of(2)) == ((2, 1, 3), [1, 3])
    assert [match.result_for(player) for player in (1, 2, 3)] == [0, 1, 0]


def test_every_state_can_be_reached_and_none_that_is_open_is_a_dead_end():
    assert {State.OFFERED, *MOVES.values()} == set(State)
    assert {state for (state, _), then in MOVES.items() if then not in OPEN} >= OPEN | TIMED
