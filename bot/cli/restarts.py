"""Slowing a crash loop down: Discord resets a token after 1,000 logins in a day."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer

log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 5, 900
STEADY = 3600
"""Seconds of running after which earlier failures are forgotten."""


@contextmanager
def backing_off(tally: Path, shards: int) -> Iterator[None]:
    """Wait longer for each run in a row that did not end well. Every shard is a login."""
    failures = 0
    with suppress(FileNotFoundError):
        failures = tally.stat().st_size  # A byte each, which no crash can leave half written.
    if failures:
        pause = min(FIRST_PAUSE * 2 ** (failures - 1), LONGEST_PAUSE) * shards
        log.warning("The last run failed, so this one starts in %d s", pause)
        time.sleep(pause)
    with tally.open("ab") as file:
        file.write(b".")
    forgetting = Timer(STEADY * shards, tally.write_bytes, [b"."])
    forgetting.start()
    try:
        yield
    finally:
        forgetting.cancel()
    tally.unlink(missing_ok=True)
