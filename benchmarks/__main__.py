"""python dev.py bench [PART ...], or: python dev.py bench odds FILE ..."""

import asyncio
import sys
from importlib import import_module
from inspect import iscoroutine, signature
from pathlib import Path
from tempfile import TemporaryDirectory

PARTS = (
    "commands",
    "tournaments",
    "web",
    "cli",
    "charts",
    "replay",
    "heavy",
    "neighbours",
    "memory",
    "queue",
)

match sys.argv[1:]:
    case ["odds", *files] if files:
        import_module("benchmarks.odds").main(*map(Path, files))
    case parts if {*parts} <= {*PARTS}:
        # Beside the project, since a temporary folder may be in memory, where commits are free.
        with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
            for part in parts or PARTS:
                main = import_module(f"benchmarks.{part}").main
                if iscoroutine(work := main(*[Path(folder)] * len(signature(main).parameters))):
                    asyncio.run(work)
    case _:
        sys.exit(f"{__doc__}\nThe parts are: {', '.join(PARTS)}.")
