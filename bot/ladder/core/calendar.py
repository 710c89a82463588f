"""Rating periods: weeks, each split in two where a season starts."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

import numpy as np

from bot.rating.arrays import Ints
from bot.rating.history import DAWN
from bot.records.matches import EVER

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY


@lru_cache(maxsize=4096)
def _turn(weekday: int, hour: int, zone: ZoneInfo, week: int) -> int:
    """Adding days to a local time keeps the hour across clock changes."""
    first = datetime(1970, 1, 5 + weekday, hour, tzinfo=zone)
    return int((first + timedelta(weeks=week)).timestamp())


@dataclass(frozen=True)
class Calendar:
    weekday: int
    hour: int
    zone: ZoneInfo
    season_starts: tuple[int, ...] = ()

    def turn(self, week: int) -> int:
        """When a week begins."""
        return _turn(self.weekday, self.hour, self.zone, week)

    def week(self, time: int) -> int:
        guess = (time - self.turn(0)) // WEEK
        return guess - (time < self.turn(guess)) + (time >= self.turn(guess + 1))

    def period(self, time: int) -> int:
        return self.week(time) + bisect_right(self.season_starts, time)

    def periods(self, times: Ints) -> Ints:
        if not len(times):
            return times
        first, last = self.period(int(times.min())), self.period(int(times.max()))
        ends = np.array([self.end(period) for period in range(first, last)], np.int64)
        return first + ends.searchsorted(times, side="right")

    @cached_property
    def season_periods(self) -> list[int]:
        return [self.period(start) for start in self.season_starts]

    def start(self, period: int) -> int:
        if period <= DAWN:
            return EVER
        begun = bisect_right(self.season_periods, period)
        if begun and self.season_periods[begun - 1] == period:
            return self.season_starts[begun - 1]
        return self.turn(period - begun)

    def weeks_between(self, earlier: int, later: int) -> int:
        """The whole weeks between two periods."""
        return max(0, self.week(self.start(later)) - self.week(self.start(earlier)) - 1)

    def end(self, period: int) -> int:
        return self.start(period + 1)
