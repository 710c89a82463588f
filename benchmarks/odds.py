"""Walk-forward log loss on history files, beside other rating systems at their defaults."""

from collections import defaultdict
from datetime import UTC
from math import exp, sqrt
from statistics import NormalDist
from zoneinfo import ZoneInfo

import numpy as np
import trueskill
from openskill.models import PlackettLuce

from benchmarks.timing import show, verdict
from bot.files import apart
from bot.files.apart import Source
from bot.files.choices import Choices
from bot.ladder.core.calendar import DAY, Calendar
from bot.rating.checks import elo_chances, log_losses
from bot.rating.filters import newcomers
from bot.rating.forecast import Forecaster
from tests.support import paper


def games(matches):
    return zip(matches.played_at.tolist(), matches.teams(), matches.result.tolist(), strict=True)


def glicko_chance(one, other):
    g = paper.g(sqrt(one[1] ** 2 + other[1] ** 2) / paper.SCALE)
    return 1 / (1 + exp(-g * (one[0] - other[0]) / paper.SCALE))


def widened(player, periods, most):
    rating, rd, sigma = player
    return rating, min(sqrt(rd**2 + periods * (sigma * paper.SCALE) ** 2), most), sigma


def glicko_weekly(matches):
    """As in the paper: every match of a week is predicted from the week's start."""
    calendar, weeks, players = Calendar(0, 0, ZoneInfo("UTC")), defaultdict(list), {}
    for time, ([one], [other]), result in games(matches):
        weeks[calendar.week(time)].append((one, other, result))
    for week, played in weeks.items():
        before, faced = {}, defaultdict(list)
        for one, other, result in played:
            for name in one, other:
                values, last = players.get(name, (paper.NEWCOMER, week - 1))
                before[name] = widened(values, week - last - 1, 350)
            yield glicko_chance(before[one], before[other])
            faced[one].append(([], [before[other]], result))
            faced[other].append(([], [before[one]], 1 - result))
        players |= {n: (paper.update(before[n], faced[n], guard=False), week) for n in faced}


def glicko_per_game(matches):
    """With Lichess's constants: RD from 45 to 500, volatility 0.09, tau 0.75."""
    start, players = (1500, 500, 0.09), {}
    for time, ([one], [other]), result in games(matches):
        before = []
        for name in one, other:
            values, last = players.get(name, (start, time))
            before.append(widened(values, 0.21436 * (time - last) / DAY, 500))
        yield glicko_chance(*before)
        for name, (us, them), score in (one, before, result), (other, before[::-1], 1 - result):
            us = widened(us, -1, 500)  # Time has been allowed for; the paper adds a period more.
            game = [([], [them], score)]
            rating, rd, sigma = paper.update(us, game, start=start, tau=0.75, guard=False)
            players[name] = (rating, max(rd, 45), sigma), time


def bayesian(matches, newcomer, predict, rate):
    players = defaultdict(newcomer)
    for _, sides, result in games(matches):
        teams = [[players[name] for name in side] for side in sides]
        yield predict(teams)
        rated = rate(teams, ranks=[int(result == 0), int(result == 1)])
        players.update(zip([*sides[0], *sides[1]], [*rated[0], *rated[1]], strict=True))


def with_trueskill(matches):
    def predict(teams):
        lead = sum(p.mu for p in teams[0]) - sum(p.mu for p in teams[1])
        noise = sum(p.sigma**2 + trueskill.BETA**2 for team in teams for p in team)
        return NormalDist().cdf(lead / sqrt(noise))

    return bayesian(matches, trueskill.Rating, predict, trueskill.rate)


def with_openskill(matches):
    model = PlackettLuce()
    return bayesian(matches, model.rating, lambda teams: model.predict_win(teams)[0], model.rate)


FOR_SINGLES = {"Glicko-2 per game": glicko_per_game, "Glicko-2 weekly": glicko_weekly}
PEERS = {
    "Elo": elo_chances,
    **FOR_SINGLES,
    "openskill": with_openskill,
    "trueskill": with_trueskill,
}


def main(*files):
    rows = []
    for file in files:
        contents = apart.read(Source(file), UTC, Choices(), lambda *_: None)
        matches, forecaster = contents.matches, Forecaster(newcomers(len(contents.entrants)))
        ours = log_losses(forecaster.learn(matches), matches.result).mean()
        peers = {
            name: log_losses(np.array([*predict(matches)]), matches.result).mean()
            for name, predict in PEERS.items()
            if name not in FOR_SINGLES or len(matches.player) == 2 * len(matches)
        }
        figures = [f"{peers[name]:.4f}" if name in peers else "" for name in PEERS]
        best = verdict(ours < min(peers.values()))
        rows.append([file.stem, f"{len(matches):,}", f"{ours:.4f}", *figures, best])
    show("Log loss; lower is better", ["History", "Matches", "Ours", *PEERS, "Best"], rows)
