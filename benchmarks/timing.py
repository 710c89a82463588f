"""Measuring and printing. Every verdict is a ratio of two timings from the same run."""

from time import perf_counter

from rich import box
from rich.console import Console
from rich.table import Table

WEEK = 7 * 86400


def best_of(repeats, work, clock=perf_counter):
    def once():
        start = clock()
        work()
        return clock() - start

    return min(once() for _ in range(repeats))


def show(title, header, rows):
    table = Table(*header, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*map(str, row))
    print(f"\n{title}", flush=True)
    Console(width=160).print(table)


def milliseconds(seconds):
    return f"{seconds * 1000:,.{int(seconds < 0.1)}f}"


def verdict(met):
    return "met" if met else "MISSED"
