"""What the API takes and gives. Programs rely on these: add to them, and take nothing away."""

from pydantic import BaseModel, ConfigDict, Field


class _Paged(BaseModel):
    model_config = ConfigDict(extra="forbid")  # Or a slip would silently give other data.

    per_page: int = Field(50, ge=1, le=200)


class BoardQuery(_Paged):
    page: int = Field(1, ge=1, le=1_000_000)
    season: int | None = Field(None, ge=1, description="A past season, for its final standings.")


class MatchesQuery(_Paged):
    before: int | None = Field(None, ge=1, lt=2**53, description="The last number that you have.")


class _Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Refusal(_Answer):
    error: str


class Named(_Answer):
    id: int = Field(description="The ladder's own. It is no Discord id.")
    name: str


class Standing(Named):
    rank: int | None = Field(description="Shared in a tie, and null for the inactive.")
    rating: float
    rd: float
    volatility: float
    games: int
    provisional: bool
    score: float = Field(description="What the board sorts by.")
    wins: int
    losses: int
    draws: int


class Standings(_Answer):
    items: list[Standing]
    total: int
    page: int
    pages: int
    next: str | None = Field(description="The path of the next page.")


class Side(_Answer):
    players: list[Named]
    place: int = Field(description="From 1. Sides that tied share one.")
    points: float | None


class Match(_Answer):
    number: int
    played_at: str = Field(json_schema_extra={"format": "date-time"})
    sides: list[Side]
    score: str | None = Field(description="The first side's first.")


class Matches(_Answer):
    items: list[Match]
    next: str | None = Field(description="The path of the next page.")


class Week(_Answer):
    week_of: str = Field(json_schema_extra={"format": "date-time"})
    rating: float
    rd: float
    wins: int
    losses: int
    draws: int


class Player(Standing):
    weeks: list[Week]
