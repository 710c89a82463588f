"""Walk-forward log loss on history files, beside other rating systems at their defaults."""

from collections import defaultdict
from datetime import UTC
from itertools import chain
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
from bot.ladder.replay import tallies
from bot.rating.checks import log_losses
from bot.rating.filters import newcomers
from bot.rating.forecast import Forecaster
from bot.rating.marking import Elo
from bot.records.matches import Outcome
from tests.support import paper

YOUNG = 200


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
    """Each pair of sides is predicted as a duel."""
    players = defaultdict(newcomer)
    for match in matches.parts(1):
        [sides], [places], pairs = match.teams(), match.places(), match.pairs()
        teams = [[players[name] for name in side] for side in sides]
        for one, other in zip(pairs.one, pairs.other, strict=True):
            yield predict([teams[one], teams[other]])
        rated = rate(teams, ranks=list(places))
        players.update(zip(chain(*sides), chain(*rated), strict=True))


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
    "Elo": lambda matches: Elo().learn(matches),
    **FOR_SINGLES,
    "openskill": with_openskill,
    "trueskill": with_trueskill,
}


def losses(matches, chances):
    """Each match's, as the mean over its pairs."""
    pairs = matches.pairs()
    return pairs.match_means(log_losses(np.array([*chances]), pairs.score))


def row(file, ours, peers, count):
    means = {name: each[:count].mean() for name, each in peers.items()}
    figures = [f"{means[name]:.4f}" if name in means else "" for name in PEERS]
    best = verdict(ours[:count].mean() < min(means.values()))
    return [file.stem, f"{len(ours[:count]):,}", f"{ours[:count].mean():.4f}", *figures, best]


def main(*files):
    whole, young = [], []
    for file in files:
        contents = apart.read(Source(file), UTC, Choices(), lambda *_: None)
        outcomes = map(Outcome, contents.matches.places(), contents.scores, strict=True)
        matches = tallies.added_to(contents.matches, outcomes)
        ours = losses(matches, Forecaster(newcomers(len(contents.entrants))).learn(matches))
        peers = {
            name: losses(matches, predict(matches))
            for name, predict in PEERS.items()
            if name not in FOR_SINGLES or len(matches.player) == 2 * len(matches)
        }
        whole.append(row(file, ours, peers, len(matches)))
        young.append(row(file, ours, peers, YOUNG))
    header = ["History", "Matches", "Ours", *PEERS, "Best"]
    show("Log loss; lower is better", header, whole)
    show(f"The first {YOUNG} matches", header, young)
