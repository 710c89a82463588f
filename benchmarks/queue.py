"""The queue's pairing beside first come, first served, on simulated arrivals."""

import numpy as np

from benchmarks.timing import show
from bot.ladder.core.settings import LadderSettings
from bot.rating.pairing import Waiting, pick, splits
from bot.ticker import TICK_SECONDS

SPREAD, RATING_ERROR, ARRIVALS = 200, 70, 6000
ENTRY_LIFETIME = LadderSettings().queue_minutes * 60


def ours(queue, size, rating):
    if picked := pick(queue, size):
        return splits({player: rating[player] for player in picked}, size)[0]
    return None


def first_come(queue, size, rating):
    players = [entry.player for entry in queue[: 2 * size]]
    return [players[:size], players[size:]] if len(players) == 2 * size else None


def simulate(pair, size, per_hour):
    """The favourite's true chance, and the mean wait in seconds."""
    random = np.random.default_rng(per_hour)
    skill = random.normal(1500, SPREAD, ARRIVALS)
    rating = skill + random.normal(0, RATING_ERROR, ARRIVALS)
    joined = random.exponential(3600 / per_hour, ARRIVALS).cumsum()
    ticks = ((time, None) for time in range(0, int(joined[-1]), TICK_SECONDS))
    waiting, chances, waits = [], [], []
    for now, newcomer in sorted(
        [*ticks, *zip(joined, range(ARRIVALS), strict=True)], key=lambda e: e[0]
    ):
        waiting = [
            p for p in [*waiting, newcomer] if p is not None and now - joined[p] < ENTRY_LIFETIME
        ]
        while sides := pair(
            [Waiting(p, rating[p], now - joined[p]) for p in waiting], size, rating
        ):
            gap = abs(skill[sides[0]].mean() - skill[sides[1]].mean())
            chances.append(1 / (1 + 10 ** (-gap / 400)))
            waits += [now - joined[p] for side in sides for p in side]
            waiting = [p for p in waiting if p not in sides[0] + sides[1]]
    return np.mean(chances), np.mean(waits)


def main():
    rows = []
    for size, per_hour in (1, 12), (1, 60), (1, 300), (2, 12), (2, 60), (5, 60):
        (chance, wait), (plain_chance, plain_wait) = (
            simulate(pair, size, per_hour) for pair in (ours, first_come)
        )
        figures = f"{chance:.1%}", f"{plain_chance:.1%}", f"{wait:.0f} s", f"{plain_wait:.0f} s"
        rows.append([f"{size}v{size}", per_hour, *figures])
    header = ["Game", "Joins an hour", "Favourite's chance", "First come", "Wait", "First come"]
    show("The queue", header, rows)
