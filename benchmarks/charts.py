"""A chart never drawn before, beside the same picture by pyplot and savefig."""

from dataclasses import replace
from datetime import UTC
from functools import partial
from io import BytesIO
from statistics import median

import numpy as np
from matplotlib import pyplot

from benchmarks.timing import WEEK, best_of, milliseconds, show, verdict
from bot.charts.canvas import FAINT, GRID, GROUND, INK
from bot.charts.curve import COLOURS, Backdrop, Curve, Level, Played, Ranks
from bot.charts.plot import HEIGHT, SHAPES, TIER, WIDTH
from bot.charts.ranks import draw_ranks
from bot.charts.ratings import draw_ratings

PROVISIONAL = 110
CASES = [
    ("Rating by match", 1, 5),
    ("Rating by week", 1, 12),
    ("Rating by week", 1, 104),
    ("Rating by week", 5, 104),
    ("Rating by week", 5, 520),
    ("Rank by week", 5, 104),
]


def with_pyplot(drawn, zone, backdrop):
    figure, axes = pyplot.subplots(figsize=(WIDTH / 100, HEIGHT / 100), facecolor=GROUND)
    axes.set_facecolor(GROUND)
    axes.grid(axis="y", color=GRID)
    axes.tick_params(colors=FAINT, labelsize=17)
    axes.locator_params(axis="y", nbins=6)
    if isinstance(drawn, Ranks):
        times = drawn.times
        axes.invert_yaxis()
        for name, row, colour, shape in zip(drawn.names, drawn.rows, COLOURS, SHAPES, strict=False):
            named_line(axes, times, row, name, colour, shape)
    else:
        times = drawn[0].times
        for curve, colour, shape in zip(drawn, COLOURS, SHAPES, strict=False):
            rating_line(axes, curve, colour, shape, alone=len(drawn) == 1)
    days = times.astype("datetime64[s]")
    axes.set_xticks(days[:: len(days) // 4])
    axes.set_title("Rating", loc="left", color=INK, size=20)
    axes.set_title(f"{days[0]} – {days[-1]}"[:20], loc="right", color=FAINT, size=16)
    for start in np.array(backdrop.season_starts, "datetime64[s]"):
        axes.axvline(start, color=FAINT, linestyle="--")
        axes.annotate("Season 2", (start, axes.get_ylim()[1]), color=FAINT, size=14)
    for name, threshold in backdrop.tiers:
        axes.axhline(threshold, color=TIER, linestyle="--")
        axes.annotate(name, (days[0], threshold), color=TIER, size=15)
    figure.savefig(BytesIO(), format="png", dpi=100)
    pyplot.close(figure)


def named_line(axes, times, values, name, colour, shape):
    days = times.astype("datetime64[s]")
    axes.plot(days, values, color=colour, marker=shape, markevery=len(days) // 3)
    axes.annotate(f"{name}\n{values[-1]:.0f}", (days[-1], values[-1]), color=colour, size=17)


def rating_line(axes, curve, colour, shape, *, alone):
    days, rating, rd = curve.times.astype("datetime64[s]"), curve.rating, curve.rd
    if curve.matches:
        after = np.array([match.after for match in curve.matches])
        won = np.array([match.result == 1 for match in curve.matches])
        times = np.linspace(curve.times[0], curve.times[-1], len(after)).astype(int)
        named_line(axes, times, after, curve.name, colour, None)
        for these, marker, label in (won, "^", "win"), (~won, "v", "loss"):
            axes.plot(times[these].astype("datetime64[s]"), after[these], marker, label=label)
        axes.plot(days, rating, "o", label="weekly close")
        axes.legend(ncols=3, fontsize=16, frameon=False, labelcolor=FAINT)
        return
    if alone:
        axes.fill_between(days, rating - 2 * rd, rating + 2 * rd, color=colour, alpha=0.2)
    axes.plot(days, np.where(rd > PROVISIONAL, rating, np.nan), color=colour, alpha=0.5)
    named_line(
        axes, curve.times, np.where(rd > PROVISIONAL, np.nan, rating), curve.name, colour, shape
    )


def made_up(random, kind, players, weeks):
    """What is drawn, and its backdrop."""
    times = random.integers(10**9, 2 * 10**9) + WEEK * np.arange(weeks)
    names = [f"Player {random.integers(10**6)}" for _ in range(players)]
    if kind == "Rank by week":
        rows = [1 + abs(random.integers(-2, 3, weeks).cumsum()).astype(float) for _ in names]
        return Ranks(times, names, rows, 50), Backdrop([times[weeks // 2]], [Level("Top 3", 3)])
    rd, curves = 50 + 250 / np.arange(1, weeks + 1), []
    for name in names:
        rating = random.uniform(1000, 2000) + random.normal(0, 20, weeks).cumsum()
        curve = Curve(name, times, rating, rd, provisional_rd=PROVISIONAL)
        if kind == "Rating by match":
            after = rating.repeat(4) + random.normal(0, 8, 4 * weeks)
            played = [Played(i // 4, at, at, 90, i % 2) for i, at in enumerate(after)]
            curve = replace(curve, matches=played)
        curves.append(curve)
    return curves, Backdrop([times[weeks // 2]], [Level("Gold", round(rating.mean()))])


def main():
    pyplot.switch_backend("agg")
    random, rows = np.random.default_rng(1), []
    for case in CASES:
        times = {draw_ranks if case[0] == "Rank by week" else draw_ratings: [], with_pyplot: []}
        for _ in range(15):
            drawn, backdrop = made_up(random, *case)
            for draw, took in times.items():
                took.append(best_of(1, partial(draw, drawn, UTC, backdrop)))
        ours, plain = map(median, times.values())
        figures = milliseconds(ours), milliseconds(plain), f"{plain / ours:.1f}×"
        rows.append([*case, *figures, verdict(plain >= 3 * ours)])
    header = ["Chart", "Players", "Weeks", "Ours, ms", "pyplot, ms", "Faster by", "Target"]
    show("Charts", header, rows)
