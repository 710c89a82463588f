"""What time it is, by Discord. The host's clock may be wrong, and may jump."""

import time
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.ladder.upkeep.host_clock import Reading

LONGEST_DELAY = 30
"""Seconds by which an answer's date may be out when it is read."""
ASK_AFTER = 600
"""Seconds without an answer. The host's timer may drift, and stops while it sleeps."""


def by_the_host() -> int:
    return int(discord.utils.utcnow().timestamp())


class Clock:
    """Discord's latest timestamp, plus the time that has passed since."""

    def __init__(self) -> None:
        self._timer_began = 0.0
        self._answered: float | None = None
        self._last_event: Reading | None = None

    def now(self) -> int:
        if self._answered is not None:
            return int(self._timer_began + time.monotonic())
        # Logging in is an answer, so this is for a simulated Discord, whose answers have no date.
        return self._last_event.corrected(by_the_host()) if self._last_event else by_the_host()

    @property
    def needs_setting(self) -> bool:
        return self._answered is not None and time.monotonic() - self._answered > ASK_AFTER

    def has_reached(self, moment: float) -> None:
        """An event may arrive long after it happened, so it never puts the timer back."""
        self._timer_began = max(self._timer_began, moment - time.monotonic())
        self._last_event = Reading(discord=int(moment), host=by_the_host())

    def set(self, moment: float) -> None:
        """Small steps back are only delay, and could reopen a week that has just closed."""
        if self._answered is None or self.now() - moment > LONGEST_DELAY:
            self._timer_began = moment - time.monotonic()
        self.has_reached(moment)
        self._answered = time.monotonic()

    def reading_answers(self) -> aiohttp.TraceConfig:
        """Sets the clock by the Date header of each of Discord's answers."""

        async def read(
            session: aiohttp.ClientSession, context: object, end: aiohttp.TraceRequestEndParams
        ) -> None:
            headers = end.response.headers
            if "Date" in headers and "Age" not in headers:  # A cached answer has an old date.
                self.set(parsedate_to_datetime(headers["Date"]).timestamp())

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(read)
        return trace
