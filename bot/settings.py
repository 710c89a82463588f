"""The host's settings, from the environment or `.env`."""

import json
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import HostError
from bot.store.engine.locks import MAX_SHARDS


def _without_quotes(value: object) -> object:
    if isinstance(value, str) and (quoted := re.fullmatch(r"""(["'])(.*)\1""", value.strip())):
        return quoted[2]
    return value


def _listed(value: object) -> object:
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        raise HostError("LADDER_SHARD_IDS is not valid. Write it like [0,1].") from None


def _whole_site(url: str) -> str:
    if url and not re.fullmatch(r"https?://[^/\s?#]+/?", url):
        raise HostError(
            "LADDER_WEB_URL is not valid. Write it like https://ladder.example.org, with no path."
        )
    return url


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="LADDER_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    # Resolved, so that every way of naming the file leads to the same locks and backups.
    database: Annotated[Path, AfterValidator(lambda p: p.expanduser().resolve())] = Path(
        "ladder.db"
    )
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"
    backups_kept: int = Field(7, ge=1)
    privacy_url: HttpUrl | None = None
    web_port: int | None = Field(None, ge=0, le=65535)
    web_host: str = "127.0.0.1"
    web_url: Annotated[str, AfterValidator(_whole_site)] = ""
    web_requests_per_minute: int = Field(600, ge=1)
    shard_count: int = Field(1, ge=1, le=MAX_SHARDS)
    shard_ids: Annotated[list[int], NoDecode, BeforeValidator(_listed)] = []

    @model_validator(mode="before")
    @classmethod
    def _unquoted(cls, values: dict[str, object]) -> dict[str, object]:
        """Docker's `--env-file` keeps the quotes that every other reader of `.env` removes."""
        bare = {name: _without_quotes(value) for name, value in values.items()}
        return {name: value for name, value in bare.items() if value != ""}

    @model_validator(mode="after")
    def _own_shards(self) -> Self:
        self.shard_ids = sorted(set(self.shard_ids or range(self.shard_count)))
        if self.shard_ids[0] < 0 or self.shard_ids[-1] >= self.shard_count:
            raise ValueError(f"LADDER_SHARD_IDS must be from 0 to {self.shard_count - 1}")
        return self


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # The input is left out: for a whole-model error it would hold the token.
        problem = error.errors(include_input=False)[0]
        name = f"LADDER_{str(problem['loc'][0]).upper()}" if problem["loc"] else "A setting"
        raise HostError(f"{name} is not valid. {problem['msg']}.") from None
    except UnicodeError:
        raise HostError("The .env file is not UTF-8. Save it again as UTF-8.") from None
    except (ValueError, OSError) as error:
        raise HostError(f"The settings could not be read: {error}. See .env.example.") from None
