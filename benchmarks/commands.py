"""Every slash command, button and autocomplete, from the gateway event to the answer's arrival."""

import sqlite3
from contextlib import closing
from statistics import median

from benchmarks.scripts import duels, groups, occasional, screens
from benchmarks.timing import best_of, milliseconds, show
from benchmarks.visitor import HEADER, NOTHING, everyday_rows, in_turns, medians, rows, visiting

ROUNDS = 40
DUELS = duels.challenge, duels.second_thoughts, duels.evening, duels.appointment, duels.with_a_guest
SCREENS = screens.board, screens.profile, screens.history, screens.charts, screens.typing
EVERYDAY = [
    ({"match_times": True}, [*DUELS, *SCREENS] * ROUNDS),
    ({"team_size": 2}, [groups.doubles, groups.party] * ROUNDS),
    ({"team_size": 1, "largest_table": 24}, [groups.game_night] * (ROUNDS // 2)),
]
"""Each part's settings, and its scripts."""
OCCASIONAL = [
    *[occasional.slip, occasional.settings_card] * 3,
    *(occasional.moderating, occasional.organising, occasional.privacy),
]


def durable_commit(folder):
    with closing(sqlite3.connect(folder / "commit.db", autocommit=True)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS t (x)")
        return median(best_of(1, lambda: db.execute("INSERT INTO t VALUES (1)")) for _ in range(99))


async def main(folder):
    async with visiting(folder, "commands") as visitors:
        for settings, scripts in EVERYDAY:
            for visitor in visitors:
                await visitor.configure(**settings)
            await in_turns(visitors, scripts)
        title = f"Everyday, with a durable commit at {milliseconds(durable_commit(folder))} ms"
        show(title, [*HEADER, "Target"], everyday_rows(visitors))

        everyday = medians(visitors)
        for visitor in visitors:
            await visitor.configure(largest_table=2)
        await in_turns(visitors, OCCASIONAL)
        rest = {name: took for name, took in medians(visitors).items() if name not in everyday}
        show("Occasional", HEADER, rows(rest, median(everyday[NOTHING]), judged=False))
