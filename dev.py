"""Set up .venv with the pinned libraries, then run a task in it: python dev.py TASK [ARGS]."""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Task: (what pip installs, what Python then runs).
TASKS = {
    "demo": (["-e", ".[demo]"], ["-m", "bot", "demo"]),
    "ladder": (["-e", "."], ["-m", "bot"]),
    "test": (["-e", ".", "--group", "test"], ["-m", "pytest", "-q", "-n", "auto"]),
    "tools": (["-e", ".", "--group", "test", "--group", "lint"], ["-V"]),
    "words": (["-e", "."], ["-m", "scripts.catalogues"]),
    "bench": (["-e", ".", "--group", "test", "--group", "peers"], ["-m", "benchmarks"]),
}


def install(task: str) -> None:
    stamp = HOME / f".installed-{task}"
    wanted = (ROOT / "constraints.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This happens once.", file=sys.stderr)
    if not PYTHON.exists():
        subprocess.check_call([sys.executable, "-m", "venv", HOME])
    pip = [PYTHON, "-m", "pip", "install", "-q", "-c", "constraints.txt", *TASKS[task][0]]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed; pip says why above.")
    stamp.write_bytes(wanted)


def hand_over(command: list[str]) -> None:
    if sys.platform != "win32":
        os.execv(command[0], command)
    # There, execv returns to the prompt at once, loses the exit code and splits arguments.
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the task, which ends itself.
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("args", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    if sys.version_info < (3, 14):  # noqa: UP036
        sys.exit("glicko-ladder needs Python 3.14 or later.")
    install(options.task)
    hand_over([str(PYTHON), *TASKS[options.task][1], *options.args])
