"""What the charts of ratings and ranks put where."""

from dataclasses import replace
from datetime import UTC

import numpy as np
import pytest

from bot.charts.canvas import GROUND
from bot.charts.curve import COLOURS, Curve, Played, Ranks, banded
from bot.charts.labels import DistinctNames
from bot.charts.lines import weekly_line, what_matters
from bot.charts.matches import RESULTS, match_line, week_edges
from bot.charts.plot import BOTTOM, HEIGHT, NAME_ROOM, TEXT, TOP, spread
from bot.charts.ranks import draw_ranks
from bot.charts.ratings import draw_ratings
from bot.charts.small import draw_small
from bot.ladder.core.calendar import WEEK
from tests.charts.pictures import count, where

MIDDLE = slice(150, 550)


def curve(ratings, rd=60.0, **more):
    times = 1_767_225_600 + WEEK * np.arange(-len(ratings), 0)
    rd = np.broadcast_to(np.array(rd, float), len(ratings))
    return Curve("A", times, np.array(ratings, float), rd, provisional_rd=110, **more)


def test_a_newcomers_first_weeks_do_not_set_the_scale():
    newcomer = curve([2200, 1900, 1600, 1550], [290, 180, 100, 90])
    low, high = what_matters([weekly_line(newcomer), weekly_line(curve([1500, 1480, 1520, 1510]))])
    assert 1450 < low < 1480
    assert 1600 < high < 1650


def test_like_names_stay_apart():
    names = DistinctNames(
        dict(enumerate(["Alexander the Great", "Alexander the Grey", "Al", "Al"]))
    )
    assert len({names.fit(owner, TEXT, NAME_ROOM) for owner in range(4)}) == 4


def test_end_labels_keep_their_order_apart_and_inside():
    assert spread([99, 100, 100, 10], 20, 0, 100).tolist() == [60, 100, 80, 10]


def test_a_provisional_line_is_fainter():
    settled, new = (draw_ratings([curve(range(1500, 1520), rd)], UTC) for rd in (100, 200))
    assert where(settled, COLOURS[0])[:, MIDDLE].any(axis=0).all()
    assert not where(new, COLOURS[0])[:, MIDDLE].any()


def test_a_band_never_reaches_the_edge_and_is_only_for_one():
    one = curve([1500] * 30, np.geomspace(350, 50, 30))
    ground = where(draw_ratings([one], UTC), GROUND)
    assert not ground[HEIGHT // 2 - 30, 560]
    assert ground[[HEIGHT - TOP + 1, HEIGHT - BOTTOM - 3], 100:600].all()
    assert not banded([one, one])


@pytest.mark.parametrize("draw", [draw_small, lambda one: draw_ratings([one], UTC)])
def test_a_reset_breaks_the_line(draw):
    whole = curve([1700] * 5 + [1500] * 5)
    assert where(draw(whole), COLOURS[0])[:, MIDDLE].any(axis=0).all()
    assert not where(draw(replace(whole, resets=[5])), COLOURS[0])[:, MIDDLE].any(axis=0).all()


def test_matches_are_spaced_within_their_weeks_and_marked():
    played = [Played(0, 1500, 1600, 99, 1), Played(0, 1600, 1550, 99, 0)]
    one = curve([1550, 1550], matches=played)
    line, places = match_line(one, week_edges([one]))
    assert line.along.tolist() == [0, 1, 2, 3, 3, 4]
    assert line.values.tolist() == [1500, 1600, 1550, 1550, 1550, 1550]
    assert places.tolist() == [1, 2]
    png = draw_ratings([one], UTC)
    (win_y, win_x), (loss_y, loss_x) = (
        np.argwhere(where(png, RESULTS[result][1])[110:]).mean(axis=0) for result in (1, 0)
    )
    assert win_x < loss_x
    assert win_y < loss_y


@pytest.mark.parametrize("worst", [2, 40, 20_000])
def test_first_place_is_at_the_top(worst):
    rows = [np.full(9, 1.0), np.full(9, float(worst)), np.full(9, np.nan)]
    png = draw_ranks(Ranks(curve([0] * 9).times, ["A", "B", "C"], rows, worst), UTC)
    first, last = (where(png, colour)[:, MIDDLE].nonzero()[0].mean() for colour in COLOURS[:2])
    assert first + 100 < last


@pytest.mark.parametrize("ratings", [[1500], [1500, 1500], [1600, np.nan, 1500]])
def test_the_small_curve_copes_with_few_points(ratings):
    assert count(draw_small(curve(ratings)), COLOURS[0]) > 80
