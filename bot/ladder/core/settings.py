"""A ladder's settings."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, Literal, get_args
from zoneinfo import available_timezones

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.errors import LadderError
from bot.ladder.core.setting_names import SETTINGS
from bot.rating.glicko import Parameters
from bot.records.matches import MOST_AT_A_TABLE
from bot.words import LANGUAGES, Code, Words, _, joined

MAX_TEAM = MOST_AT_A_TABLE // 2
WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"

AFFECT_RATINGS = frozenset(
    {"turn_day", "turn_hour", "time_zone", "start_rating", "start_rd", "start_volatility", "tau"}
)
AFFECT_RANKS = frozenset({"inactive_weeks", "team_size", "ignore_limit", "away_weeks"})
SIZES = frozenset({"team_size", "smallest_table", "largest_table"})

DAY_NAMES = (
    _("Monday"),
    _("Tuesday"),
    _("Wednesday"),
    _("Thursday"),
    _("Friday"),
    _("Saturday"),
    _("Sunday"),
)


class LadderSettings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    turn_day: int = Field(0, ge=0, le=6)
    turn_hour: int = Field(0, ge=0, le=23)
    time_zone: str = "UTC"
    start_rating: float = Field(1500, ge=100, le=5000)
    start_rd: float = Field(350, ge=50, le=500)
    start_volatility: float = Field(0.06, ge=0.01, le=0.3)
    tau: float = Field(0.5, ge=0.2, le=1.2)
    allow_draws: bool = True
    team_size: int = Field(1, ge=1, le=MAX_TEAM)
    smallest_table: int = Field(2, ge=2, le=MOST_AT_A_TABLE)
    largest_table: int = Field(2, ge=2, le=MOST_AT_A_TABLE)
    """Both count sides."""
    low_points_win: bool = False
    best_of: Literal[1, 3, 5, 7, 9] = 1
    challenge_hours: int = Field(24, ge=1, le=720)
    confirm_hours: int = Field(24, ge=1, le=720)
    inactive_weeks: int = Field(8, ge=1, le=520)
    placement_matches: int = Field(5, ge=1, le=100)
    weekly_recap: bool = True
    announcements_channel: int | None = None
    moderators_channel: int | None = None
    referee_role: int | None = None
    player_role: int | None = None
    challenge_reach: int = Field(0, ge=0, le=100)
    rematch_hours: int = Field(0, ge=0, le=720)
    ignore_limit: int = Field(0, ge=0, le=20)
    """For these three, 0 means that there is no such rule."""
    away_weeks: int = Field(8, ge=0, le=52)
    match_times: bool = False
    reminders: bool = False
    match_rooms: bool = False
    queue_minutes: int = Field(60, ge=5, le=720)
    ready_minutes: int = Field(2, ge=1, le=30)
    table_wait_minutes: int = Field(3, ge=0, le=60)
    queue_role: int | None = None
    language: Code = "en"

    @property
    def parameters(self) -> Parameters:
        return Parameters(self.start_rating, self.start_rd, self.start_volatility, self.tau)

    @property
    def free_for_all(self) -> bool:
        return self.largest_table > 2

    @property
    def sizes(self) -> Words:
        """Who plays one match."""
        size, smallest, largest = self.team_size, self.smallest_table, self.largest_table
        if not self.free_for_all:
            return _("{size} against {size}", size=size)
        seats = largest if smallest == largest else _("{low} to {high}", low=smallest, high=largest)
        if size == 1:
            return _("tables of {seats}", seats=seats)
        return _("tables of {seats} teams of {size}", seats=seats, size=size)

    def shown(self, name: str) -> Words | str:
        match getattr(self, name):
            case bool() as on:
                return _("on") if on else _("off")
            case float() as number:
                return _("{number:g}", number=number)
            case value if few := choices(name):
                return few[value]
            case 0 if meaning := SETTINGS[name].zero:
                return meaning
            case value:
                return str(value)

    def changed(self, changes: dict[str, Any]) -> LadderSettings:
        if (typed := changes.get("time_zone")) is not None:
            if not (zone := _zone_called(typed)):
                raise LadderError(
                    _("“{typed}” is not a time zone. Use one like Europe/Berlin.", typed=typed)
                )
            changes = changes | {"time_zone": zone}
        try:
            settings = LadderSettings.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            low, high = limits(name)
            facts = {"setting": SETTINGS[name].title, "low": low, "high": high}
            if error.errors()[0]["type"] in ("int_parsing", "int_from_float"):
                why = _("{setting} must be a whole number from {low} to {high}.", **facts)
            else:
                why = _("{setting} must be from {low} to {high}.", **facts)
            raise LadderError(why) from None
        return _with_possible_tables(settings, changes.keys())


type Control = Literal["switch", "channel", "role", "typed"]


def control(name: str) -> Control:
    """How a setting is changed."""
    if name.endswith("_channel"):
        return "channel"
    if name.endswith("_role"):
        return "role"
    return "switch" if LadderSettings.model_fields[name].annotation is bool else "typed"


def in_section(section: str, *controls: Control) -> list[str]:
    return [n for n, s in SETTINGS.items() if s.section == section and control(n) in controls]


def choices(name: str) -> Mapping[Any, Words | str]:
    """Empty unless the setting is one of a few values."""
    if name == "turn_day":
        return dict(enumerate(DAY_NAMES))
    if name == "language":
        return LANGUAGES
    return {value: str(value) for value in get_args(LadderSettings.model_fields[name].annotation)}


def limits(name: str) -> tuple[float, float]:
    if few := choices(name):
        return min(few), max(few)
    low, high = LadderSettings.model_fields[name].metadata
    return low.ge, high.le


def _with_possible_tables(settings: LadderSettings, given: Collection[str]) -> LadderSettings:
    """An end of the range that wasn't given makes way for the one that was."""
    smallest, largest = settings.smallest_table, settings.largest_table
    if smallest > largest:
        if "smallest_table" in given and "largest_table" in given:
            raise LadderError(
                _(
                    "The smallest table ({smallest}) can't be larger than the largest ({largest}).",
                    smallest=smallest,
                    largest=largest,
                )
            )
        smallest = largest = smallest if "smallest_table" in given else largest
    if largest * settings.team_size > MOST_AT_A_TABLE:
        raise LadderError(
            _(
                "{teams} teams of {size} are {players} players, and a table seats {most}."
                " With teams of {size}, largest_table can be up to {room}.",
                teams=largest,
                size=settings.team_size,
                players=largest * settings.team_size,
                most=MOST_AT_A_TABLE,
                room=MOST_AT_A_TABLE // settings.team_size,
            )
        )
    return settings.model_copy(update={"smallest_table": smallest, "largest_table": largest})


@cache
def time_zones() -> dict[str, str]:
    """Each IANA zone, by its name in lower case."""
    return {zone.casefold(): zone for zone in sorted(available_timezones() - {"localtime"})}


def _zone_called(typed: str) -> str | None:
    """By its whole name, or by a city that only one zone has."""
    key = typed.strip().casefold().replace(" ", "_")
    cities = [zone for name, zone in time_zones().items() if name.endswith(f"/{key}")]
    return time_zones().get(key) or (cities[0] if len(cities) == 1 else None)


def differences(old: LadderSettings, new: LadderSettings) -> dict[str, Any]:
    return {name: value for name, value in new if value != getattr(old, name)}


def described(old: LadderSettings, new: LadderSettings) -> Words:
    def change(name: str) -> Words:
        if control(name) in ("channel", "role"):
            return SETTINGS[name].label
        return _(
            "{setting} from {old} to {new}",
            setting=SETTINGS[name].label,
            old=old.shown(name),
            new=new.shown(name),
        )

    return joined(", ", *map(change, differences(old, new)))
