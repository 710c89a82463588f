"""Weeks closing, and what time does to ratings."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from bot.ladder.core.calendar import Calendar
from bot.records.standings import LAST_CLOSE
from tests.support import paper
from tests.support.world import DAY, HOUR, WEEK, text

TO_MONDAY = 4 * DAY


def changes(shown):
    return [int(n.replace("−", "-").replace("±", "")) for n in re.findall(r"[+−±]\d+", text(shown))]


async def test_three_missed_weeks_widen_rd_by_three_steps(world):
    await world.play(world.ann, world.ben)
    await world.wait(TO_MONDAY)
    expected = paper.update(paper.NEWCOMER, [([], [paper.NEWCOMER], 1)])
    for _ in range(3):
        expected = paper.update(expected, [])

    await world.restart(after=3 * WEEK)
    await world.restart()

    assert (await world.values())["Ann"] == pytest.approx(expected)
    details = await world.click(world.ann, await world.run(world.ann, "profile"), "Details")
    assert f"± {expected[1]:.0f}" in text(details)
    for command, options in ("chart", {}), ("leaderboard", {"last_close": True}):
        shown = text(await world.run(world.ann, command, **options))
        assert float(shown.split("± ")[1].split()[0]) == pytest.approx(expected[1], abs=0.5)


async def test_empty_weeks_hold_the_rating_and_raise_rd_to_its_cap(world):
    await world.play(world.ann, world.ben)
    rating, _, volatility = (await world.values())["Ann"]
    await world.wait(400 * WEEK)
    assert (await world.values())["Ann"] == (rating, 350, volatility)


async def test_the_close_agrees_with_the_last_live_rating(world):
    for winner, loser in (world.ann, world.ben), (world.cat, world.ann), (world.ann, world.dan):
        await world.play(winner, loser)
    live = await world.values()
    await world.wait(TO_MONDAY)
    closed = await world.board(board=LAST_CLOSE)
    for name, values in live.items():
        assert (closed[name].rating, closed[name].rd, closed[name].volatility) == pytest.approx(
            values
        )


async def test_a_week_closes_on_the_second_even_without_a_tick(world):
    await world.play(world.ann, world.ben)
    await world.env.advance_time(TO_MONDAY - 1)
    assert await world.board(board=LAST_CLOSE) == {}
    await world.env.advance_time(1)
    assert "Ann" in text(await world.run(world.cat, "leaderboard", last_close=True))


async def test_the_loop_ticks_by_itself(world):
    offer = await world.run(world.ann, "challenge", opponent=world.ben)
    await world.env.advance_time(DAY - 30)
    with world.env._bot_scope():
        world.bot.ticking.start()
    await world.env.advance_time(60)
    assert "expired" in text(offer)


async def test_a_late_confirmation_belongs_to_the_week_of_play(world):
    await world.wait(TO_MONDAY - HOUR)
    late = await world.run(world.ann, "report", opponent=world.ben, result="win")
    await world.wait(2 * HOUR)
    await world.play(world.cat, world.ann)
    await world.click(world.ben, late, "Confirm")
    expected = paper.replay([(0, ["Ann"], ["Ben"], 1), (1, ["Cat"], ["Ann"], 1)], 1)
    assert await world.values() == {name: pytest.approx(v) for name, v in expected.items()}


async def test_results_confirmed_in_reverse_show_changes_that_add_up(world):
    reports = []
    for opponent, result in (world.ben, "win"), (world.cat, "loss"), (world.dan, "win"):
        reports.append(
            (opponent, await world.run(world.ann, "report", opponent=opponent, result=result))
        )
        await world.wait(60)
    shown = []
    for opponent, report in reversed(reports):
        await world.click(opponent, report, "Confirm")
        shown.append(changes(report)[text(report).find("Ann beat") < 0])
    assert 1500 + sum(shown) == round((await world.board())["Ann"].rating)
    assert changes(await world.run(world.ann, "history")) == shown[::-1]


@pytest.mark.parametrize(
    ("before", "turn", "hours"),
    [
        ("2026-03-23T00:00+01:00", "2026-03-30T00:00+02:00", 167),
        ("2026-10-19T00:00+02:00", "2026-10-26T00:00+01:00", 169),
    ],
)
def test_weeks_turn_at_local_midnight_across_clock_changes(before, turn, hours):
    calendar = Calendar(0, 0, ZoneInfo("Europe/Berlin"))
    start, end = (int(datetime.fromisoformat(moment).timestamp()) for moment in (before, turn))
    week = calendar.period(start)
    assert (calendar.start(week), calendar.end(week), end - start) == (start, end, hours * HOUR)
    moments = np.array([start - 1, start, end - 1, end])
    assert calendar.periods(moments).tolist() == [week - 1, week, week, week + 1]
    assert [calendar.period(int(moment)) for moment in moments] == [week - 1, week, week, week + 1]


def test_a_turn_in_the_skipped_or_repeated_hour_happens_once():
    calendar = Calendar(6, 2, ZoneInfo("Europe/Berlin"))
    start = int(datetime.fromisoformat("2026-01-04T02:00+01:00").timestamp())
    periods = [calendar.period(time) for time in range(start, start + 52 * WEEK, HOUR // 2)]
    assert periods == sorted(periods)
    assert set(np.unique_counts(periods).counts) == {334, 336, 338}
