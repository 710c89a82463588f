"""The in-memory replay, beside the Glicko-2 of riix and of glicko2, and beside openskill."""

from collections import defaultdict
from functools import partial
from time import process_time

import glicko2
import numpy as np
from openskill.models import PlackettLuce
from riix.models.glicko2 import Glicko2
from riix.utils.data_utils import MatchupDataset

from benchmarks.timing import WEEK, best_of, show, verdict
from bot.rating.glicko import Parameters
from bot.rating.history import ENTRY, Timeline
from bot.rating.simulation import generate, generate_tables


def with_riix(matches, weeks, players, method):
    competitors = list(range(players))
    pairs = matches.player.reshape(-1, 2)
    dataset = MatchupDataset.init_from_arrays(weeks, pairs, matches.result, competitors)
    return lambda: Glicko2(competitors, update_method=method).fit_dataset(dataset)


def with_glicko2(matches, weeks):
    by_week = defaultdict(list)
    pairs = matches.player.reshape(-1, 2).tolist()
    for week, pair, result in zip(weeks.tolist(), pairs, matches.result.tolist(), strict=True):
        by_week[week].append((*pair, result))

    def replay():
        players = defaultdict(glicko2.Player)
        for games in by_week.values():
            faced = defaultdict(list)
            for first, second, result in games:
                faced[first].append((players[second].rating, players[second].rd, result))
                faced[second].append((players[first].rating, players[first].rd, 1 - result))
            for name, player in players.items():
                if name in faced:
                    player.update_player(*zip(*faced[name], strict=True))
                else:
                    player.did_not_compete()

    return replay


def peer_times(matches, players):
    """Seconds for the arithmetic alone; riix gets the faster of its two methods."""
    weeks = matches.played_at // WEEK
    weeks -= weeks[0]
    methods = [with_riix(matches, weeks, players, m) for m in ("iterative", "batched")]
    riix = min(best_of(1, work, process_time) for work in methods)
    return riix, best_of(3, with_glicko2(matches, weeks), process_time)


def with_openskill(matches):
    rows = [*zip(matches.teams(), map(list, matches.places()), strict=True)]

    def replay():
        model = PlackettLuce()
        players = defaultdict(model.rating)
        for sides, places in rows:
            rated = model.rate([[players[name]] for (name,) in sides], ranks=places)
            for (name,), (rating,) in zip(sides, rated, strict=True):
                players[name] = rating

    return replay


def our_replay(matches):
    return partial(
        Timeline(Parameters()).replay, np.empty(0, ENTRY), matches, matches.played_at // WEEK
    )


def free_for_alls(target=20):
    matches, _ = generate_tables(2_000, 20_000, 8, 0, 104 * WEEK, seed=8)
    ours = best_of(9, our_replay(matches), process_time)
    theirs = best_of(2, with_openskill(matches), process_time)
    times, ratio = [f"{seconds * 1000:,.0f} ms" for seconds in (ours, theirs)], theirs / ours
    row = [f"{len(matches):,}", *times, f"{ratio:.1f}×", f"{target}×: {verdict(ratio >= target)}"]
    header = ["Matches", "Ours", "openskill", "Faster by", "Target"]
    show("Replay of eight-player matches, in CPU time", header, [row])


def duels():
    rows = []
    for players, count, weeks, target in (100, 5_000, 104, 2), (2_000, 100_000, 104, 35):
        matches, _ = generate(players, count, 0, weeks * WEEK, seed=count)
        ours = best_of(9, our_replay(matches), process_time)
        peers = peer_times(matches, players)
        ratio = min(peers) / ours
        times = [f"{seconds * 1000:,.0f} ms" for seconds in (ours, *peers)]
        rows.append(
            [f"{count:,}", *times, f"{ratio:.1f}×", f"{target}×: {verdict(ratio >= target)}"]
        )
    header = ["Matches", "Ours", "riix", "glicko2", "Faster by", "Target"]
    show("Replay in memory, in CPU time", header, rows)


def main():
    duels()
    free_for_alls()
