"""Running a function in a process of its own, with a cap on its memory and time.

The two ends exchange pickles: the job goes down, and progress and then the outcome come back.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from threading import BoundedSemaphore, Event, Thread
from time import monotonic
from typing import IO, Any, cast

import psutil

from bot.errors import LadderError
from bot.files.sources.rows import MEGABYTE
from bot.words import _

type Report = Callable[[str, float], None]

_at_once = BoundedSemaphore(2)


@dataclass(frozen=True, slots=True)
class Caps:
    memory: int
    seconds: int


def run[T](job: Callable[[Report], T], caps: Caps, progress: Report) -> T:
    """What the job returns or refuses with. It must be something that pickles."""
    command = [
        sys.executable,
        "-P",
        "-c",
        f"from {__name__} import serve; serve()",
        str(os.getpid()),
    ]
    # OpenBLAS would start a thread for each core, none of which has anything to do.
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "OPENBLAS_NUM_THREADS": "1",
    }
    with _at_once:
        child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        assert child.stdin and child.stdout
        late = Event()
        Thread(target=_watch, args=(child, caps, late), daemon=True).start()
        try:
            with suppress(OSError):  # It has died already, as the next read finds.
                _send(child.stdin, (job, caps))
            while (message := _receive(child.stdout))[0] == "progress":
                progress(*message[1])
        finally:
            child.kill()
            child.wait()
            child.stdout.close()
            with suppress(OSError):
                child.stdin.close()
    match message:
        case "returned", value:
            return cast(T, value)
        case "refused", refusal:
            raise refusal
        case "failed", trace:
            raise RuntimeError(f"Reading a file failed:\n{trace}")
    if late.is_set():
        raise LadderError(
            _(
                "The file takes over {seconds} s to read. Save it as CSV, or split it into several"
                " files.",
                seconds=caps.seconds,
            )
        )
    raise LadderError(
        _(
            "The file needs over {limit} MB of memory to read. Save it as CSV, or split it into"
            " several files.",
            limit=caps.memory // MEGABYTE,
        )
    )


def _watch(child: subprocess.Popen[bytes], caps: Caps, late: Event) -> None:
    """On macOS and Windows this is the only cap, and a burst can pass it between two looks."""
    deadline = monotonic() + caps.seconds
    while child.returncode is None:
        with suppress(subprocess.TimeoutExpired, psutil.Error):
            if monotonic() > deadline:
                late.set()
            if late.is_set() or _memory(psutil.Process(child.pid)) > caps.memory:
                child.kill()
            child.wait(0.05)


def _memory(process: psutil.Process) -> int:
    # On Windows, a virtual environment's python.exe only launches the real one.
    family = [process, *process.children()] if sys.platform == "win32" else [process]
    return sum(member.memory_info().rss for member in family)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """By default an error is rebuilt from its `args`, which are not all that it was given."""
        if isinstance(value, LadderError):
            return _blank_error, (type(value), value.args), vars(value)
        return NotImplemented


def _blank_error(kind: type[LadderError], args: tuple[object, ...]) -> LadderError:
    return kind.__new__(kind, *args)


def _send(pipe: IO[bytes], message: object) -> None:
    _Pickler(pipe, pickle.HIGHEST_PROTOCOL).dump(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> tuple[str, Any]:
    try:
        return cast(tuple[str, Any], pickle.load(pipe))
    except EOFError, pickle.UnpicklingError:
        return "died", None


def serve() -> None:
    """The child's end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        job, caps = pickle.load(sys.stdin.buffer)
        _limit(caps)
        Thread(target=_end_with_parent, daemon=True).start()
        try:
            _send(pipe, ("returned", job(lambda *progress: _send(pipe, ("progress", progress)))))
        except LadderError as refusal:
            _send(pipe, ("refused", refusal))
    except MemoryError:
        pass  # The parent takes silence to mean this, as the system's own killer leaves no word.
    except Exception:
        _send(pipe, ("failed", traceback.format_exc()))
    finally:
        os._exit(0)


def _limit(caps: Caps) -> None:
    if sys.platform == "linux":
        import resource

        memory = psutil.Process().memory_info()
        # The limit on data also counts what libraries have reserved and will never touch.
        # The one on processor time ends an orphan that is too busy to notice that it is one.
        for kind, most in (
            (resource.RLIMIT_DATA, caps.memory + memory.data - memory.rss),
            (resource.RLIMIT_CPU, caps.seconds + 5),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError):  # The host's own is lower.
                resource.setrlimit(kind, (most, most))


def _end_with_parent() -> None:
    if sys.platform == "win32":  # There, a pending read of stdin can hang the loading of a DLL.
        with suppress(psutil.Error):
            psutil.Process(int(sys.argv[1])).wait()
    else:
        os.read(sys.stdin.fileno(), 1)  # However the parent ends, its end of the pipe closes.
    os._exit(1)
