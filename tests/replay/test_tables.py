"""Free-for-alls as they count: live ratings, weekly closes, farming alerts and the audit."""

import json
import random
from math import log

import pytest

from bot.ladder.core import ladders, players
from bot.ladder.core.context import Person
from bot.ladder.play import games, recording
from bot.records.games import Game, State
from bot.records.matches import Outcome, places_by
from tests.support import paper
from tests.support.cli import ladder, standings
from tests.support.world import DAY, WEEK, text


@pytest.fixture
async def club(world):
    await world.run(world.boss, "ladder create", name="Races", kind="free-for-all")
    world.staff = world.guild.create_text_channel("staff")
    await world.run(world.boss, "ladder settings", moderators_channel=world.staff)
    return world


async def race(world, names, places=None):
    """Count a table's result. The names are single letters, by default in finishing order."""

    def count(ctx):
        chosen = ladders.find(ctx, None)
        teams = [[players.enrol(ctx, Person(ord(name), name))] for name in names]
        game = Game(ctx.guild_id, chosen.id, "table", games.seats_for(ctx, teams), State.REPORTED)
        game.outcome, game.played_at = Outcome(places or places_by(range(len(names)))), ctx.now
        games.save(ctx, game)
        recording.count(ctx, game, chosen)

    with world.env.time_context():
        await world.bot.service(world.guild.id).write(count)


def alerts(club):
    return [text(post) for post in club.posts("may be farming", club.staff)]


async def test_live_ratings_and_closes_match_the_scalar_version(club):
    chance, played = random.Random(0), []
    for week in range(3):
        if week:
            await club.wait(WEEK)
        for _ in range(4):
            names = chance.sample("ABCDEFGH", chance.randint(2, 7))
            places = places_by([chance.choice([1, 2, 3, 4, None]) for _ in names])
            await race(club, names, places)
            played.append((week, [[name] for name in names], places))
            expected = paper.replay_placings(played, week)
            for name, row in (await club.board()).items():
                assert (row.rating, row.rd) == pytest.approx(expected[name][:2])
        ladder("check")
    for row in standings():
        assert row["games"] == sum([row["name"]] in sides for _, sides, _ in played)


async def test_one_table_of_four_meets_enough_opponents(club):
    await race(club, "ABCD", (1, 2, 2, 2))
    await race(club, "EFG")
    assert {name: row.to_meet for name, row in (await club.board()).items()} == (
        dict.fromkeys("ABCD", 0) | dict.fromkeys("EFG", 1)
    )


async def test_ten_quick_wins_at_a_table_are_reported_once(club):
    for _ in range(11):
        await race(club, "BAC", (2, 1, 3))
    await club.tick()
    (alert,) = alerts(club)
    assert "A won 11 of 11 matches against B" in alert


async def test_always_finishing_above_a_weak_player_is_no_run(club):
    for order in ["ABZ", "BAZ"] * 6:
        await race(club, order)
    await club.tick()
    assert not alerts(club)


@pytest.mark.parametrize(
    ("orders", "reported"), [(["ABCD", "ADCB"], True), (["ABCD", "ADCB", "BACD"], False)]
)
async def test_a_closed_table_is_reported_only_if_one_player_wins_nearly_always(
    club, orders, reported
):
    await race(club, "WXYZ")
    for order in orders * 5:
        await race(club, order)
        await club.wait(DAY)
    assert ["Most of A's gain" in alert for alert in alerts(club)] == ([True] if reported else [])


async def test_the_audit_averages_each_matchs_compared_pairs(club):
    await race(club, "ABC", (1, 2, 2))
    await race(club, "ABCD", (1, 2, 3, 3))
    # A has gained 8 from each of B and C. C and D, who share last place, are not compared.
    leads = [24, 24, 16, 0, -8]
    second = sum(log(1 + 10 ** (-lead / 400)) for lead in leads) / len(leads)
    found = json.loads(ladder("audit", "--json"))
    assert found["matches"] == 2
    assert found["elo_log_loss"] == pytest.approx((log(2) + second) / 2)
