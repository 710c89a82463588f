"""The in-memory replay, beside the Glicko-2 of riix and of glicko2."""

from collections import defaultdict
from functools import partial

import glicko2
import numpy as np
from riix.models.glicko2 import Glicko2
from riix.utils.data_utils import MatchupDataset

from benchmarks.timing import WEEK, best_of, show, verdict
from bot.rating.glicko import Parameters
from bot.rating.history import ENTRY, Timeline
from bot.rating.simulation import generate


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
    return min(best_of(1, work) for work in methods), best_of(3, with_glicko2(matches, weeks))


def main():
    rows = []
    for players, count, weeks, target in (100, 5_000, 104, 2), (2_000, 100_000, 104, 20):
        matches, _ = generate(players, count, 0, weeks * WEEK, seed=count)
        replay = Timeline(Parameters()).replay
        ours = best_of(9, partial(replay, np.empty(0, ENTRY), matches, matches.played_at // WEEK))
        peers = peer_times(matches, players)
        ratio = min(peers) / ours
        times = [f"{seconds * 1000:,.0f} ms" for seconds in (ours, *peers)]
        rows.append(
            [f"{count:,}", *times, f"{ratio:.1f}×", f"{target}×: {verdict(ratio >= target)}"]
        )
    show("Replay in memory", ["Matches", "Ours", "riix", "glicko2", "Faster by", "Target"], rows)
