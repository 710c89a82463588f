"""A score can't pass the starting rating until its player has met three opponents, or all."""

import random
from collections import defaultdict
from itertools import permutations

import numpy as np
import pytest

from bot.rating.arrays import Matches
from bot.rating.glicko import Parameters
from bot.rating.history import ENTRY, Season, Timeline, merged
from bot.rating.opponents import MANY, note_opponents
from bot.records.standings import LAST_CLOSE
from tests.support.cli import ladder, load, standings
from tests.support.world import WEEK, text


@pytest.mark.parametrize("seed", range(20))
def test_entries_know_whom_their_player_has_met_wherever_a_replay_begins(seed):
    chance, rows = random.Random(seed), []
    for week in sorted(chance.choices(range(12), k=25)):
        size = chance.choice([1, 1, 1, 1, 1, 1, 2, 3])
        sizes = chance.choice([[size, size]] * 6 + [[1, 1, 1], [1, 2, 1], [1, 2], [1] * 4])
        seated = iter(chance.sample(range(1, 9), sum(sizes)))
        sides = [[next(seated) for _ in range(size)] for size in sizes]
        rows.append((week, sides, [1] + [2] * (len(sides) - 1)))
    timeline, entries = (
        Timeline(Parameters(), (Season(4, False), Season(7, True))),
        np.empty(0, ENTRY),
    )
    split = chance.randrange(12)
    for part in [row for row in rows if row[0] < split], [row for row in rows if row[0] >= split]:
        matches = Matches.of(part)
        added = timeline.replay(entries, matches, matches.played_at)
        note_opponents(timeline, entries, added, matches, matches.played_at)
        entries = merged(entries, added)

    met, expected = defaultdict(set), {}
    for week, sides, _places in rows:
        for own, other in permutations(sides, 2):
            for player in own:
                known = met[player, week >= 7]
                known.update(other)
                expected[player, week] = [0, *sorted(known)][-2:] if len(known) < 3 else [MANY] * 2
    assert {(e["player"], e["period"]): e["opponents"].tolist() for e in entries} == expected


def farmed(*more):
    """Ann beats only Ben. Cat leads the others, with a lower rating than Ann's."""
    rows = [f"2025-12-{day},Ann,Ben" for day in (16, 23, 30) for _ in range(12)]
    rows += [
        f"2025-12-{day},{pair}"
        for day in (16, 23, 30)
        for other in ("Dan", "Eve", "Fay")
        for pair in [f"Cat,{other}"] * 5 + [f"{other},Cat"]
    ]
    return "\n".join(["date,winner,loser", *rows, *more])


async def test_beating_one_account_takes_nobody_past_the_starting_rating(world):
    load(farmed(), guild=world.guild.id)
    ann = (await world.board())["Ann"]
    assert ann.rating - 2 * ann.rd > (await world.board())["Cat"].score > 1500
    assert (ann.score, ann.rank) == (1500, 2)
    shown = text(await world.run(world.ann, "leaderboard"))
    assert "1500 🥈 Ann" in shown
    assert shown.count("capped: needs 2 new opponents") == 1
    assert [row["name"] for row in standings("--at", "2026-01-01")][:2] == ["Cat", "Ann"]
    assert "new opponents needed: 2" in ladder("standings", "--at", "2026-01-01")
    await world.wait(WEEK)
    await world.agree(world.boss, "ladder end-season", ratings="keep")
    for board in LAST_CLOSE, 1:
        assert (await world.board(board=board))["Ann"].score == 1500


async def test_an_imported_starting_rating_lifts_the_limit(world):
    load(farmed(), guild=world.guild.id)
    load("name,rating\nAnn,1500", guild=world.guild.id)
    assert (await world.board())["Ann"].rank == 1


async def test_a_small_ladder_asks_for_all_who_are_active_and_a_large_one_for_three(world):
    async def needed():
        assert "sound" in ladder("check")
        return (await world.board())["Ann"].to_meet

    await world.play(world.ann, world.ben)
    assert await needed() == 0
    await world.play(world.ben, world.cat)
    assert await needed() == 1
    await world.wait(5 * WEEK)
    await world.play(world.ann, world.ben)
    await world.wait(5 * WEEK)
    assert await needed() == 0  # Cat is inactive.
    for index in range(6):
        await world.play(world.ben, world.member(f"P{index}"))
    assert await needed() == 2
    await world.play(world.ann, world.cat)
    assert await needed() == 1
    await world.play(world.ann, world.dan)
    assert await needed() == 0
    await world.agree(world.mod, "mod void-pair", player=world.ann, opponent=world.dan, reason="x")
    assert await needed() == 1
