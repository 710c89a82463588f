"""Every subcommand that ends by itself, as a whole process."""

from time import time

from benchmarks import ladders
from benchmarks.ladders import GUILD, SIZES
from benchmarks.timing import WEEK, show, verdict
from bot.rating.simulation import generate_tables

TARGETED = "import", "export", "audit", "check", "undo-import (a replay)"
TABLES = {5_000: 500, 50_000: 5_000}
"""Eight-player matches, and players."""


def timings(folder, size):
    database, file = folder / f"cli-{size}.db", ladders.original(folder, size)[1]
    extra, backup = folder / "extra.csv", folder / f"cli-{size}.backup"
    extra.write_text("date,winner,loser\n2020-01-01,Guest,Visitor\n")
    for name, arguments in {
        "import": ["import", file, "--guild", GUILD],
        "import, all repeats": ["import", file],
        "import, one old match": ["import", extra],
        "undo-import (a replay)": ["undo-import", 2],
        "standings": ["standings", "--json"],
        "export": ["export"],
        "export history": ["export", "history"],
        "audit": ["audit", "--json"],
        "check": ["check"],
        "backup": ["backup", backup],
        "restore": ["restore", backup],
    }.items():
        yield name, ladders.command(database, *arguments)


def timings_at_tables(folder, size):
    database, file, now = folder / f"tables-{size}.db", folder / f"tables-{size}.csv", int(time())
    played, _ = generate_tables(TABLES[size], size, 8, now - 104 * WEEK, now, seed=size)
    match = played.match_of_seat()
    seats = zip(match, played.played_at[match], played.player, played.place, strict=True)
    lines = (f"{number},{at},p{player},{place}\n" for number, at, player, place in seats)
    file.write_text("match,played_at,player,place\n" + "".join(lines))
    yield "import", ladders.command(database, "import", file, "--guild", GUILD)
    for name in "export", "audit", "check":
        yield name, ladders.command(database, name)


def compare(title, sizes, measure, folder):
    columns, rows = [dict(measure(folder, size)) for size in sizes], []
    for name in columns[0]:
        took = [column[name] for column in columns]
        growth = took[-1] / took[-2]
        met = verdict(growth <= 12) if name in TARGETED else ""
        rows.append([name, *(f"{seconds:.2f}" for seconds in took), f"{growth:.1f}×", met])
    header = ["Seconds", *(f"{size:,}" for size in sizes), "For the last 10×", "Target"]
    show(title, header, rows)


def main(folder):
    compare("The command line", SIZES, timings, folder)
    compare("The command line, with eight-player matches", TABLES, timings_at_tables, folder)
