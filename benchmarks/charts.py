"""A chart never drawn before, beside the same picture by pyplot and savefig."""

from dataclasses import replace
from datetime import UTC
from functools import partial
from io import BytesIO
from statistics import median

import numpy as np
from matplotlib import pyplot

from benchmarks.timing import WEEK, best_of, milliseconds, show, verdict
from bot.charts.canvas import FAINT, GRID, GROUND
from bot.charts.curve import COLOURS, Curve
from bot.charts.ratings import HEIGHT, SHAPES, WIDTH, draw_ratings


def with_pyplot(curves, zone):
    figure, axes = pyplot.subplots(figsize=(WIDTH / 100, HEIGHT / 100), facecolor=GROUND)
    axes.set_facecolor(GROUND)
    axes.grid(axis="y", color=GRID)
    axes.tick_params(colors=FAINT, labelsize=17)
    axes.locator_params(axis="y", nbins=6)
    for curve, colour, shape in zip(curves, COLOURS, SHAPES, strict=False):
        days, rating = curve.times.astype("datetime64[s]"), curve.rating
        axes.fill_between(
            days, rating - 2 * curve.rd, rating + 2 * curve.rd, color=colour, alpha=0.2
        )
        marked = 1 if len(days) <= 60 else len(days) // 8
        axes.plot(days, rating, color=colour, marker=shape, markevery=marked, label=curve.name)
        axes.annotate(f"{rating[-1]:.0f}", (days[-1], rating[-1]), color=colour, size=18)
    axes.set_xticks(days[:: len(days) // 4])
    figure.legend(ncols=3, fontsize=18, frameon=False, labelcolor="white")
    figure.savefig(BytesIO(), format="png", dpi=100)
    pyplot.close(figure)


def main():
    pyplot.switch_backend("agg")
    random, rows = np.random.default_rng(1), []

    def fresh(weeks):
        times = random.integers(10**9, 2 * 10**9) + WEEK * np.arange(weeks)
        rating = random.uniform(1000, 2000) + random.normal(0, 20, weeks).cumsum()
        rd, played = 50 + 250 / np.arange(1, weeks + 1), random.random(weeks) < 0.7
        return Curve(f"Player {random.integers(10**6)}", times, rating, rd, played)

    for players, weeks in (1, 12), (1, 104), (5, 104), (5, 520):
        times = {draw_ratings: [], with_pyplot: []}
        for _ in range(15):
            first = fresh(weeks)
            curves = [replace(fresh(weeks), times=first.times) for _ in range(players)]
            for draw, took in times.items():
                took.append(best_of(1, partial(draw, curves, UTC)))
        ours, plain = map(median, times.values())
        figures = milliseconds(ours), milliseconds(plain), f"{plain / ours:.1f}×"
        rows.append([players, weeks, *figures, verdict(plain >= 3 * ours)])
    show("Charts", ["Players", "Weeks", "Ours, ms", "pyplot, ms", "Faster by", "Target"], rows)
