"""The forecaster as docs/ratings.md describes it, one number at a time. No code is shared."""

from itertools import product
from math import exp, log, pi, sqrt

SCALE = 173.7178  # Points to a logit, as Glickman rounds it.
WEEK = 7 * 86400
SIZES = 0.5, 0.75, 1, 1.25


class Filter:
    """Glicko after every match, in logits, under one guess about the ladder."""

    def __init__(self, rd, volatility, improvement):
        self.prior, self.drift = (rd / SCALE) ** 2, volatility**2
        self.improvement = improvement
        self.players = {}

    def player(self, name, time):
        """Mean, variance and games. Time away widens the variance, up to a newcomer's."""
        mean, variance, games, seen = self.players.get(name, (0, self.prior, 0, time))
        return mean, min(variance + self.drift * (time - seen) / WEEK, self.prior), games

    def predict(self, time, first, second):
        """Glickman's g, and the first side's logit. A team is as strong as its mean."""
        lead = doubt = 0
        for sign, team in (1, first), (-1, second):
            for name in team:
                mean, variance, _ = self.player(name, time)
                lead += sign * mean / len(team)
                doubt += variance / len(team) ** 2
        g = 1 / sqrt(1 + pi * doubt / 8)
        return g, g * lead

    def gained(self, games):
        return self.improvement * games / (games + 50)

    def learn(self, time, first, second, result):
        g, logit = self.predict(time, first, second)
        expected = 1 / (1 + exp(-logit))
        for sign, team in (1, first), (-1, second):
            slope = g / len(team)
            for name in team:
                mean, variance, games = self.player(name, time)
                mean += sign * variance * slope * (result - expected)
                mean += self.gained(games + 1) - self.gained(games)
                variance -= (variance * slope) ** 2 * expected * (1 - expected)
                self.players[name] = mean, variance, games + 1, time


class Oracle:
    def __init__(self):
        # An improvement of 2.5 logits is the page's 430 points, unrounded.
        guesses = product((30, 100, 200, 350, 600), (0.005, 0.02, 0.06, 0.18), (0, 2.5))
        self.filters = [Filter(*guess) for guess in guesses]
        self.likelihoods = [0] * 160

    def offers(self, *match):
        logits = [each.predict(*match)[1] for each in self.filters]
        return [1 / (1 + exp(-size * logit)) for logit in logits for size in SIZES]

    def chance(self, time, first, second):
        best = max(self.likelihoods)
        weights = [exp(0.5 * (likelihood - best)) for likelihood in self.likelihoods]
        offers = self.offers(time, first, second)
        return sum(w * p for w, p in zip(weights, offers, strict=True)) / sum(weights)

    def learn(self, time, first, second, result):
        """Returns the chance that it gave beforehand."""
        chance = self.chance(time, first, second)
        self.likelihoods = [
            0.998 * so_far + result * log(p) + (1 - result) * log(1 - p)
            for so_far, p in zip(self.likelihoods, self.offers(time, first, second), strict=True)
        ]
        for each in self.filters:
            each.learn(time, first, second, result)
        return chance
