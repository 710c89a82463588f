"""Rank over time, with first place at the top."""

from datetime import tzinfo

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from bot.charts.curve import PLAIN, Backdrop, Ranks
from bot.charts.lines import Line
from bot.charts.plot import Plot
from bot.rating.arrays import Floats
from bot.words import _, render

ROUND_RANKS = [step * 10**power for power in range(6) for step in (1, 2, 5)]


def draw_ranks(ranks: Ranks, zone: tzinfo, backdrop: Backdrop = PLAIN) -> bytes:
    """Someone must have had a rank."""
    best, worst = int(np.nanmin(ranks.rows)), int(np.nanmax(ranks.rows))
    best = 1 if best <= worst / 3 and best <= 5 else max(1, best - 1)
    worst = max(worst, best + 2)
    # From 2nd to 1st is a longer way than from 92nd to 91st.
    stretched = worst > 25 * best

    def height(rank: ArrayLike) -> Floats:
        places: Floats = np.asarray(rank, float)
        return np.log(places) if stretched else places

    times, sure = ranks.times.astype(float), np.zeros(len(ranks.times), bool)
    lines = [
        Line(name, times, height(row), sure, _ending(row[-1])).broken(ranks.resets)
        for name, row in zip(ranks.names, ranks.rows, strict=True)
    ]
    top, bottom = height([best, worst])
    margin = (bottom - top) / 14
    plot = Plot(lines, bottom + margin, top - margin)
    ticks = ROUND_RANKS if stretched else _even_ranks(best, worst)
    plot.grid((float(height(rank)), _numbered(rank)) for rank in ticks)
    plot.calendar(backdrop, zone)
    plot.tiers(backdrop.tiers, height([tier.threshold + 0.5 for tier in backdrop.tiers]))
    plot.draw_lines()
    plot.heading(_("Rank"), backdrop, int(ranks.times[0]), int(ranks.times[-1]), zone)
    return plot.canvas.png()


def _even_ranks(best: int, worst: int) -> list[int]:
    ticks = MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]).tick_values(best, worst)
    return [best, *(int(tick) for tick in ticks if tick - best > (worst - best) / 12)]


def _numbered(rank: int) -> str:
    return f"#{rank}" if rank < 1000 else str(rank)


def _ending(rank: float) -> str:
    return render(_("no rank")) if np.isnan(rank) else f"#{rank:.0f}"
