"""Glicko-2 one number at a time, from Glickman's "Example of the Glicko-2 system".

This is the tests' oracle, so it shares no code with the bot.
"""

from collections import defaultdict
from itertools import permutations
from math import exp, log, pi, sqrt

SCALE = 173.7178
NEWCOMER = (1500.0, 350.0, 0.06)


def g(phi):
    return 1 / sqrt(1 + 3 * phi**2 / pi**2)


def new_volatility(sigma, phi, v, delta, tau):
    a = log(sigma**2)

    def f(x):
        top = exp(x) * (delta**2 - phi**2 - v - exp(x))
        return top / (2 * (phi**2 + v + exp(x)) ** 2) - (x - a) / tau**2

    left = a
    if delta**2 > phi**2 + v:
        right = log(delta**2 - phi**2 - v)
    else:
        k = 1
        while f(a - k * tau) < 0:
            k += 1
        right = a - k * tau
    f_left, f_right = f(left), f(right)
    while abs(right - left) > 1e-10 and f_right != f_left:
        middle = left + (left - right) * f_left / (f_right - f_left)
        f_middle = f(middle)
        if f_middle * f_right <= 0:
            left, f_left = right, f_right
        else:
            f_left /= 2
        right, f_right = middle, f_middle
    return exp(left / 2)


def update(player, games, *, start=NEWCOMER, tau=0.5, guard=True):
    """`games` holds (team-mates, opponents, score), and then a weight unless it is 1.

    A player is (rating, RD, volatility).
    """
    rating, rd, sigma = player
    mu, phi = (rating - 1500) / SCALE, rd / SCALE
    if not games:
        return rating, min(SCALE * sqrt(phi**2 + sigma**2), start[1]), sigma

    def terms(m):
        for mates, opponents, score, *weight in games:
            k, n = len(mates) + 1, len(opponents)
            ours = (m + sum((p[0] - 1500) / SCALE for p in mates)) / k
            theirs = sum((p[0] - 1500) / SCALE for p in opponents) / n
            variance = sum((p[1] / SCALE / k) ** 2 for p in mates)
            variance += sum((p[1] / SCALE / n) ** 2 for p in opponents)
            trust = g(sqrt(variance))
            expected = 1 / (1 + exp(min(-trust * (ours - theirs), 700)))
            yield weight[0] if weight else 1, trust / k, expected, score

    v = 1 / sum(w * slope**2 * e * (1 - e) for w, slope, e, _ in terms(mu))
    total = sum(w * slope * (s - e) for w, slope, e, s in terms(mu))
    sigma = min(new_volatility(sigma, phi, v, v * total, tau), max(0.1, start[2]))
    phi_star = sqrt(phi**2 + sigma**2)
    new_phi = 1 / sqrt(1 / phi_star**2 + 1 / v)
    new_mu = mu + new_phi**2 * total
    if guard:
        low, high = mu - 50, mu + 50
        for _ in range(45):
            m = (low + high) / 2
            if sum(w * slope * (s - e) for w, slope, e, s in terms(m)) > (m - mu) / phi_star**2:
                low = m
            else:
                high = m
        new_mu = min(max(new_mu, low - 8 / SCALE), low + 8 / SCALE)
    return 1500 + SCALE * new_mu, min(max(SCALE * new_phi, 30), start[1]), sigma


def comparisons(sides, places):
    """(one side, another, the first one's score), both ways round."""
    for (ours, own), (theirs, other) in permutations(zip(sides, places, strict=True), 2):
        if own != other:
            yield ours, theirs, int(own < other)
        elif own != max(places) or len(set(places)) == 1:
            yield ours, theirs, 0.5


def replay(matches, open_week, **options):
    """As `replay_placings`, from matches given as (week, first side, second side, result)."""
    placings = [(week, sides, [1 - result, result]) for week, *sides, result in matches]
    return replay_placings(placings, open_week, **options)


def replay_placings(matches, open_week, *, start=NEWCOMER, tau=0.5, seasons=None):
    """Live values in `open_week`, from matches given as (week, sides, places).

    `seasons` maps the week with which a season begins to whether it starts from scratch.
    """
    weeks = defaultdict(list)
    for week, *match in matches:
        weeks[week].append(match)
    players = {}
    for week in range(min(weeks, default=open_week), open_week + 1):
        if week in (seasons or {}):
            kept = {} if seasons[week] else players
            players = {
                name: (r, min(sqrt(rd**2 + 100**2), start[1]), sigma)
                for name, (r, rd, sigma) in kept.items()
            }
        games = defaultdict(list)
        for sides, places in weeks[week]:
            for ours, theirs, score in comparisons(sides, places):
                for name in ours:
                    mates = [players.get(mate, start) for mate in ours if mate != name]
                    opponents = [players.get(p, start) for p in theirs]
                    games[name].append((mates, opponents, score, 3 / (len(sides) + 1)))
        changing = set(games) if week == open_week else {*games, *players}
        players = players | {
            name: update(players.get(name, start), games[name], start=start, tau=tau)
            for name in changing
        }
    return players
