"""Every subcommand that ends by itself, as a whole process."""

from benchmarks import ladders
from benchmarks.ladders import GUILD, SIZES
from benchmarks.timing import show, verdict

TARGETED = "import", "export", "audit", "undo-import (a replay)"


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


def main(folder):
    columns, rows = [dict(timings(folder, size)) for size in SIZES], []
    for name in columns[0]:
        took = [column[name] for column in columns]
        growth = took[2] / took[1]
        met = verdict(growth <= 12) if name in TARGETED else ""
        rows.append([name, *(f"{seconds:.2f}" for seconds in took), f"{growth:.1f}×", met])
    header = ["Seconds", *(f"{size:,}" for size in SIZES), "For the last 10×", "Target"]
    show("The command line", header, rows)
