"""A ladder with its settings, calendar and seasons worked out."""

import json
from dataclasses import dataclass
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.errors import LadderError
from bot.ladder.act import Act
from bot.ladder.config import Config
from bot.ladder.weeks import Calendar
from bot.rating.history import Season, Timeline
from bot.store import ladders
from bot.store.ladders import LadderRow


@dataclass(frozen=True, slots=True)
class Ladder:
    row: LadderRow
    config: Config
    calendar: Calendar
    timeline: Timeline

    @classmethod
    def of(cls, row: LadderRow) -> Ladder:
        return cls(row, *_worked_out(row.settings, row.seasons))

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def period(self) -> int:
        return self.row.period

    @property
    def season(self) -> int:
        return len(self.timeline.seasons) + 1

    @property
    def closes_at(self) -> int:
        return self.calendar.end(self.period)

    def clock(self, now: int) -> int:
        """A season starts after its predecessor's last match, which may be a second from now."""
        return max([now, *self.calendar.season_starts[-1:]])

    def at(self, now: int) -> Ladder:
        """With the period that the time gives. Time stands still for an archived ladder."""
        if self.row.state == "archived":
            return self
        return Ladder.of(self.row._replace(period=self.calendar.period(self.clock(now))))

    def configured(self, config: Config, now: int) -> Ladder:
        return Ladder.of(self.row._replace(settings=config.model_dump_json())).at(now)


@lru_cache(maxsize=1024)
def _worked_out(settings: str, seasons: str) -> tuple[Config, Calendar, Timeline]:
    config = Config.model_validate_json(settings)
    starts = dict(sorted(json.loads(seasons)))
    zone = ZoneInfo(config.time_zone)
    calendar = Calendar(config.turn_day, config.turn_hour, zone, tuple(starts))
    later_seasons = tuple(map(Season, calendar.season_periods, starts.values(), strict=True))
    return config, calendar, Timeline(config.parameters, later_seasons)


def stored(act: Act, ladder_id: int) -> Ladder:
    """A ladder as the database has it, even if its week is over."""
    if not (row := ladders.get(act.db, act.guild_id, ladder_id)):
        raise LadderError("That ladder doesn't exist in this server.")
    return Ladder.of(row)
