"""Measuring a ladder's ratings and odds against what then happened."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import inf, log, sqrt
from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Floats, Ints, Matches, compact, runs, seen_before
from bot.rating.glicko import Parameters, idle, provisional_rd
from bot.rating.history import Entries, Timeline, games_in

COIN = log(2)
"""The log loss of a coin."""
LATER_GAMES = 20
RDS_TRIED = 100.0, 150.0, 200.0, 250.0, 350.0, 450.0
VOLATILITIES_TRIED = 0.03, 0.06, 0.1, 0.15


class Mean(NamedTuple):
    value: float
    error: float
    """The standard error."""
    size: int

    @classmethod
    def of(cls, sample: Floats) -> Mean:
        if len(sample) < 2:
            return cls(float(sample.sum()), inf, len(sample))
        return cls(float(sample.mean()), float(sample.std(ddof=1)) / sqrt(len(sample)), len(sample))

    @classmethod
    def weighted(cls, sample: Floats, weights: Floats) -> Mean:
        if len(sample) < 2:
            return cls.of(sample)
        value, size = float(np.average(sample, weights=weights)), len(sample)
        spread = float(np.linalg.norm(weights * (sample - value)) / weights.sum())
        return cls(value, spread * sqrt(size / (size - 1)), size)

    def above(self, bar: float) -> bool:
        """By more than luck would explain."""
        return self.value - 2 * self.error > bar

    def below(self, bar: float) -> bool:
        return self.value + 2 * self.error < bar


def log_losses(chance: Floats, result: Floats) -> Floats:
    chance = chance.clip(1e-12, 1 - 1e-12)
    losses: Floats = -result * np.log(chance) - (1 - result) * np.log1p(-chance)
    return losses


def later_ratings_inside(entries: Entries, parameters: Parameters) -> Floats:
    """For each stretch of a player's games: did it end inside the 90% interval for it?

    If RD is right, a later rating differs from an earlier by the variance that was resolved in
    between. Against the earlier RD itself, even wrong ratings would pass.
    """
    so_far = games_in(entries).cumsum()
    stretch = (entries["player"] << 32) + _within_player(entries, so_far) // LATER_GAMES
    starts = np.array(runs(stretch)[:-1], np.int64)
    ends = so_far.searchsorted(so_far[starts] + LATER_GAMES)
    starts, ends = starts[ends < len(entries)], ends[ends < len(entries)]
    same = entries["player"][starts] == entries["player"][ends]
    then, later = entries[starts[same]], entries[ends[same]]
    unplayed = idle(then["rd"], then["volatility"], later["period"] - then["period"], parameters)
    resolved = unplayed**2 - later["rd"] ** 2
    inside = (later["rating"] - then["rating"]) ** 2 <= 1.645**2 * resolved
    return np.asarray(inside, np.float64)


def _within_player(entries: Entries, so_far: Ints) -> Ints:
    bounds = np.array(runs(entries["player"]))
    before: Ints = np.append(0, so_far)[bounds[:-1]].repeat(np.diff(bounds))
    return so_far - before


def games_to_settle(entries: Entries, start_rd: float, team_size: int) -> tuple[list[int], int]:
    """The games that each player took to stop being provisional, and how many never did."""
    games, precision, goal = (
        games_in(entries),
        entries["rd"] ** -2.0,
        provisional_rd(team_size) ** -2,
    )
    so_far, settled, unsettled = _within_player(entries, games.cumsum()), [], 0
    for first, stop in pairwise(runs(entries["player"])):
        week = first + int((precision[first:stop] >= goal).argmax())
        if precision[week] < goal:
            unsettled += 1
            continue
        # Each of a week's games adds about as much precision as the next.
        began = precision[week - 1] if week > first else start_rd**-2
        spare = (precision[week] - goal) / (precision[week] - began) if began < goal else 1
        settled.append(int(so_far[week]) - int(spare * games[week]))
    return settled, unsettled


def runaway(entries: Entries) -> tuple[int, float, int] | None:
    """The player, if any, who wins so often that nobody can measure them; their share and games."""
    ids, owner = compact(entries["player"])
    games = np.bincount(owner, games_in(entries))
    share = np.where(games >= LATER_GAMES, np.bincount(owner, entries["wins"]) / games, 0)
    if share.max(initial=0) < 0.95:
        return None
    return int(ids[best := share.argmax()]), float(share[best]), int(games[best])


def experience(matches: Matches) -> Ints:
    """For each match, how many games its least experienced player had behind them."""
    return np.minimum.reduceat(seen_before(matches.player), matches.first_seats())


def islands(matches: Matches) -> Ints:
    """For each player, numbered from 0, the lowest player to whom a chain of games links them."""
    label = np.arange(matches.player.max(initial=-1) + 1)
    anchor = matches.player[matches.first_seats()][matches.match_of_seat()]
    while ((one := label[matches.player]) != (other := label[anchor])).any():
        np.minimum.at(label, np.maximum(one, other), np.minimum(one, other))
        while (label != label[label]).any():
            label = label[label]
    return label


def best_parameters(
    timeline: Timeline, seeds: Entries, matches: Matches, periods: Ints
) -> tuple[Parameters, Mean]:
    """Chosen on the first 70% of the matches; and the log loss that they save on the rest."""
    split = int(0.7 * len(matches))

    def losses(parameters: Parameters, count: int) -> Floats:
        trial, start = replace(timeline, parameters=parameters), seeds.copy()
        start["rd"], start["volatility"] = parameters.rd, parameters.volatility
        weeks = trial.weeks(start, matches.between(0, count), periods[:count])
        forecasts = (week.field.forecast() for week in weeks)
        each = (pairs.match_means(log_losses(given, pairs.score)) for pairs, given in forecasts)
        return np.concatenate([[], *each])

    @cache
    def earlier_loss(parameters: Parameters) -> float:
        return float(losses(parameters, split).sum())

    best = current = timeline.parameters
    best = min([best, *(replace(best, rd=rd) for rd in RDS_TRIED)], key=earlier_loss)
    best = min([best, *(replace(best, volatility=v) for v in VOLATILITIES_TRIED)], key=earlier_loss)
    if best == current:
        return best, Mean.of(np.zeros(len(matches) - split))
    return best, Mean.of((losses(current, len(matches)) - losses(best, len(matches)))[split:])
