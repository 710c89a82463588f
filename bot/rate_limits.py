"""A long rate limit fails its call, as any other refusal does, rather than sleep inside it."""

from types import SimpleNamespace
from typing import Any, cast

import discord
from discord.http import HTTPClient

LONGEST_SLEEP = 30.0
"""The least that discord.py allows."""


class LongRateLimit(discord.HTTPException):
    def __init__(self, retry_after: float) -> None:
        response = SimpleNamespace(status=429, reason="Too Many Requests")
        super().__init__(cast(Any, response), f"Try again in {retry_after:.0f} s")
        self.retry_after = retry_after


def raise_as_http_errors(http: HTTPClient) -> None:
    """discord.py's `RateLimited` is no `HTTPException`, so each handler would have to name both."""
    request = http.request

    async def limited(*args: Any, **kwargs: Any) -> Any:
        try:
            return await request(*args, **kwargs)
        except discord.RateLimited as error:
            raise LongRateLimit(error.retry_after) from None

    http.request = limited  # type: ignore[method-assign]
