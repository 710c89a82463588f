"""A ladder's settings."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.errors import LadderError
from bot.rating.glicko import Parameters

MAX_TEAM = 5
WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"

AFFECT_RATINGS = frozenset(
    {"turn_day", "turn_hour", "time_zone", "start_rating", "start_rd", "start_volatility", "tau"}
)


class LadderSettings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    turn_day: int = Field(0, ge=0, le=6, title="The week's first day")
    turn_hour: int = Field(0, ge=0, le=23, title="The hour at which the week turns")
    time_zone: str = Field("UTC", title="The time zone")
    start_rating: float = Field(1500, ge=100, le=5000, title="The starting rating")
    start_rd: float = Field(350, ge=50, le=500, title="The starting RD")
    start_volatility: float = Field(0.06, ge=0.01, le=0.3, title="The starting volatility")
    tau: float = Field(0.5, ge=0.2, le=1.2, title="Tau")
    allow_draws: bool = Field(True, title="Allowing draws")
    team_size: int = Field(1, ge=1, le=MAX_TEAM, title="The team size")
    challenge_hours: int = Field(24, ge=1, le=720, title="The hours to accept a challenge")
    confirm_hours: int = Field(24, ge=1, le=720, title="The hours to answer a report")
    inactive_weeks: int = Field(8, ge=1, le=520, title="The weeks until a player is inactive")
    weekly_recap: bool = Field(True, title="The weekly recap")
    announcements_channel: int | None = Field(None, title="The announcements channel")
    moderators_channel: int | None = Field(None, title="The moderators' channel")

    @property
    def parameters(self) -> Parameters:
        return Parameters(self.start_rating, self.start_rd, self.start_volatility, self.tau)

    def shown(self, name: str) -> str:
        match getattr(self, name):
            case bool() as on:
                return "on" if on else "off"
            case float() as number:
                return f"{number:g}"
            case value:
                return WEEKDAYS[value] if name == "turn_day" else str(value)

    def changed(self, changes: dict[str, Any]) -> LadderSettings:
        if typed := changes.get("time_zone"):
            if not (zone := time_zones().get(typed.strip().casefold().replace(" ", "_"))):
                raise LadderError(f"“{typed}” is not a time zone. Use one like Europe/Berlin.")
            changes = changes | {"time_zone": zone}
        try:
            return LadderSettings.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            field = LadderSettings.model_fields[str(error.errors()[0]["loc"][0])]
            low, high = field.metadata
            raise LadderError(f"{field.title} must be from {low.ge} to {high.le}.") from None


@cache
def time_zones() -> dict[str, str]:
    """Each IANA zone, by its name in lower case."""
    return {zone.casefold(): zone for zone in sorted(available_timezones() - {"localtime"})}


def differences(old: LadderSettings, new: LadderSettings) -> dict[str, Any]:
    return {name: value for name, value in new if value != getattr(old, name)}
