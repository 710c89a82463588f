"""The forecaster as docs/ratings.md describes it, one number at a time. No code is shared."""

from collections import defaultdict
from itertools import combinations, product
from math import exp, log, pi, sqrt
from statistics import fmean

SCALE = 173.7178  # Points to a logit, as Glickman rounds it.
WEEK = 7 * 86400
SIZES = 0.5, 0.75, 1, 1.25
POWERS = 0, 0.1, 0.2, 0.3


def logistic(logit):
    return 1 / (1 + exp(-max(min(logit, 12), -12)))


def g(variance):
    return 1 / sqrt(1 + pi * variance / 8)


def compared(places):
    """Each pair of sides that is compared, and the first one's score."""
    return {
        (one, other): 0.5 if places[one] == places[other] else float(places[one] < places[other])
        for one, other in combinations(range(len(places)), 2)
        if not places[one] == places[other] == max(places) > min(places)
    }


def shares(merits):
    best = max(merits)
    weights = [exp(0.5 * (merit - best)) for merit in merits]
    total = sum(weights)
    return [weight / total for weight in weights]


def weighted(weights, values):
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


class Filter:
    """Glicko after every match, in logits, under one guess about the ladder."""

    def __init__(self, reads_scores, rd, volatility, improvement):
        self.prior, self.drift = (rd / SCALE) ** 2, volatility**2
        self.reads_scores, self.rd, self.improvement = reads_scores, rd, improvement
        self.players = {}

    def player(self, name, time):
        """Mean, variance and games. Time away widens the variance, up to a newcomer's."""
        mean, variance, games, seen = self.players.get(name, (0, self.prior, 0, time))
        return mean, min(variance + self.drift * (time - seen) / WEEK, self.prior), games

    def strengths(self, time, sides):
        """The sides' means, and their variances. A team is as strong as its mean."""
        teams = [[self.player(name, time) for name in side] for side in sides]
        means = [sum(player[0] for player in team) / len(team) for team in teams]
        return means, [sum(player[1] for player in team) / len(team) ** 2 for team in teams]

    def gained(self, games):
        slow, quick = self.improvement
        return slow * games / (games + 50) + quick * games / (games + 3)

    def learn(self, time, sides, scores, measured):
        means, variances = self.strengths(time, sides)
        pull, information, games = defaultdict(float), defaultdict(float), defaultdict(float)
        weight = 3 / (len(sides) + 1)
        for (one, other), score in scores.items():
            lead, doubt = means[one] - means[other], variances[one] + variances[other]
            if self.reads_scores and (one, other) in measured:
                slope, curve = (measured[one, other] - lead) / (doubt + 2), 1 / (doubt + 2)
            else:
                expected = 1 / (1 + exp(-g(doubt) * lead))
                slope = g(doubt) * (score - expected)
                curve = g(doubt) ** 2 * expected * (1 - expected)
            for side, sign in (one, 1), (other, -1):
                pull[side] += weight * sign * slope
                information[side] += weight * curve
                games[side] += weight
        for side, team in enumerate(sides):
            overlap = 1 + variances[side] * information[side] * (1 - 1 / games[side])
            for name in team:
                mean, variance, played = self.player(name, time)
                mean += variance / len(team) * pull[side] / overlap
                mean += self.gained(played + 1) - self.gained(played)
                variance -= (variance / len(team)) ** 2 * information[side] / overlap
                self.players[name] = mean, variance, played + 1, time


class Oracle:
    def __init__(self):
        # An improvement of 2.5 logits is the page's 430 points, unrounded; and so are 2 and 1.
        improvements = (0, 0), (2.5, 0), (2, 1)
        guesses = product((False, True), (30, 100, 200, 400, 800), (0.01, 0.05, 0.18), improvements)
        self.filters = [Filter(*guess) for guess in guesses]
        self.merits = [
            2 * log((2 if each.rd >= 200 else 1) * (1.5 if size < 1 else 1))
            for each, size in product(self.filters, SIZES)
        ]
        self.power_merits = [0] * len(POWERS)
        self.squares = self.scored = 0

    def pair_offers(self, strengths, one, other):
        logits = [g(v[one] + v[other]) * (m[one] - m[other]) for m, v in strengths]
        return [logistic(size * logit) for logit in logits for size in SIZES]

    def winning_offers(self, strengths):
        """For each power, each side's chance."""
        count, trust, edges = len(strengths[0][0]), shares(self.merits), []
        for side in range(count):
            logits = [g(v[side] + fmean(v)) * (m[side] - fmean(m)) for m, v in strengths]
            edges.append(weighted(trust, [size * logit for logit in logits for size in SIZES]))
        odds = [[exp(edge * (count / 2) ** power) for edge in edges] for power in POWERS]
        return [[own / sum(row) for own in row] for row in odds]

    def winning(self, time, sides):
        strengths = [each.strengths(time, sides) for each in self.filters]
        if len(sides) == 2:
            first = weighted(shares(self.merits), self.pair_offers(strengths, 0, 1))
            return [first, 1 - first]
        offers = zip(*self.winning_offers(strengths), strict=True)
        return [weighted(shares(self.power_merits), own) for own in offers]

    def measure(self, pairs, tallies):
        margins = {
            (one, other): tallies[one] - tallies[other]
            for one, other in pairs
            if None not in (tallies[one], tallies[other])
        }
        if not margins:
            return {}
        square = fmean(margin**2 for margin in margins.values())
        if self.squares:
            square = min(square, 25 * self.squares / self.scored)
        self.squares, self.scored = 0.998 * self.squares + square, 0.998 * self.scored + 1
        typical = sqrt(self.squares / self.scored) or 1
        return {pair: 2 * max(min(margin / typical, 5), -5) for pair, margin in margins.items()}

    def learn(self, time, sides, places, tallies):
        """Returns the chance that it gave each pair beforehand."""
        strengths = [each.strengths(time, sides) for each in self.filters]
        if len(sides) > 2:
            winners = [side for side, place in enumerate(places) if place == 1]
            self.power_merits = [
                0.998 * merit + fmean(log(offer[side]) for side in winners)
                for merit, offer in zip(
                    self.power_merits, self.winning_offers(strengths), strict=True
                )
            ]
        scores, trust, chances = compared(places), shares(self.merits), []
        self.merits = [0.998 * merit for merit in self.merits]
        for pair, score in scores.items():
            offers = self.pair_offers(strengths, *pair)
            chances.append(weighted(trust, offers))
            for guess, p in enumerate(offers):
                fit = score * log(p) + (1 - score) * log(1 - p)
                self.merits[guess] += 3 / (len(sides) + 1) * fit
        measured = self.measure(scores, tallies)
        for each in self.filters:
            each.learn(time, sides, scores, measured)
        return chances
