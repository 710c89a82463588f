"""The heavy work on 100,000 matches, through the real process, beside their replay in memory."""

import asyncio
from statistics import median
from time import perf_counter

from benchmarks import ladders
from benchmarks.ladders import BOSS
from benchmarks.replay import our_replay
from benchmarks.timing import best_of, milliseconds, show, verdict

SIZE = 100_000
ROUNDS = 5
TARGETS = {"/mod void, the oldest": 5, "Then refitting the odds": None, "/ladder audit": 40}


async def one_round(discord, number):
    """Seconds for each of `TARGETS`."""
    void = await discord.slash(BOSS, "mod void", match=str(number), reason="x")
    start = perf_counter()
    while ladders.pending(discord.database, "odds"):
        await asyncio.sleep(0.05)
    refit = perf_counter() - start
    audit = await discord.slash(BOSS, "ladder audit")
    return void["took"], refit, audit["took"]


async def main(folder):
    replay, replays, rounds = our_replay(ladders.matches(SIZE)), [], []
    async with ladders.running(ladders.copy_of(folder, SIZE, "heavy")) as discord:
        for number in range(
            1, ROUNDS + 1
        ):  # In turns, so that the machine's moods touch all alike.
            replays.append(best_of(3, replay))
            rounds.append(await one_round(discord, number))
    unit = median(replays)
    rows = [["Replay in memory", milliseconds(unit), "", ""]]
    for (name, target), times in zip(TARGETS.items(), zip(*rounds, strict=True), strict=True):
        took = median(times)
        met = f"{target}×: {verdict(took <= target * unit)}" if target else ""
        rows.append([name, milliseconds(took), f"{took / unit:.1f}×", met])
    show(f"Heavy work on {SIZE:,} matches", ["Median", "ms", "÷ replay", "Target"], rows)
