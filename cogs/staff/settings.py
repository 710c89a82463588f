"""/ladder settings."""

import asyncio
from typing import Any, Literal

import discord
from discord.app_commands import Choice, Transform

from bot.app import LadderBot
from bot.ladder.core.settings import (
    AFFECT_RATINGS,
    WEEKDAYS,
    LadderSettings,
    differences,
    time_zones,
)
from bot.ladder.staff import set_up
from bot.ladder.staff.previews import Reconfigure
from cogs.cards.organiser import settings_card
from cogs.common.api import check_postable
from cogs.common.call import Call, Interaction
from cogs.common.changes import propose, show_change
from cogs.common.commands import add_commands, slash
from cogs.common.options import LadderName, Suggested

Weekday = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


class _TimeZones(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        typed = str(value).strip().casefold().replace(" ", "_")
        zones = [zone for key, zone in time_zones().items() if typed in key]
        return [Choice(name=zone, value=zone) for zone in zones[:25]]


@slash("ladder settings")
async def settings(
    call: Call,
    turn_day: Weekday | None = None,
    turn_hour: int | None = None,
    time_zone: Transform[str, _TimeZones] | None = None,
    start_rating: float | None = None,
    start_rd: float | None = None,
    start_volatility: float | None = None,
    tau: float | None = None,
    allow_draws: bool | None = None,
    team_size: int | None = None,
    challenge_hours: int | None = None,
    confirm_hours: int | None = None,
    inactive_weeks: int | None = None,
    weekly_recap: bool | None = None,
    announcements_channel: discord.TextChannel | None = None,
    moderators_channel: discord.TextChannel | None = None,
    unset: Literal["announcements_channel", "moderators_channel"] | None = None,
    ladder: LadderName | None = None,
) -> None:
    """Show a ladder's settings, or change them.

    Args:
        turn_day: The day on which the week turns.
        turn_hour: The hour at which it turns, from 0 to 23.
        time_zone: The zone of that hour, and of typed and imported dates.
        start_rating: A newcomer's rating, from 100 to 5000.
        start_rd: A newcomer's RD, and the most for anyone, from 50 to 500.
        start_volatility: How quickly skill is expected to drift, from 0.01 to 0.3.
        tau: How quickly volatility may change, from 0.2 to 1.2.
        allow_draws: Whether a match may be a draw.
        team_size: Players on each side, from 1 to 5.
        challenge_hours: Until a challenge expires, from 1 to 720.
        confirm_hours: Until an unanswered report counts or lapses, from 1 to 720.
        inactive_weeks: Idle weeks until a player is unranked, from 1 to 520.
        weekly_recap: Whether to post a recap at each close.
        announcements_channel: Where recaps and podiums go.
        moderators_channel: Where disputes and warnings go.
        unset: A channel to stop using.
    """
    changes = {
        k: v for k, v in locals().items() if k in LadderSettings.model_fields and v is not None
    }
    for name, value in changes.items():
        if isinstance(value, discord.TextChannel):
            check_postable(value, call.member)
            changes[name] = value.id
    changes |= {"turn_day": WEEKDAYS.index(turn_day)} if turn_day else {}
    changes |= {unset: None} if unset else {}

    overview = await call.write(set_up.overview, ladder)
    old = overview.ladder.settings
    if not changes:
        await call.send(settings_card(overview))
    elif overview.players and differences(old, old.changed(changes)).keys() & AFFECT_RATINGS:
        await propose(call, Reconfigure(ladder=overview.ladder.id, changes=changes))
    else:
        await show_change(call, await call.write(set_up.configure, ladder, changes))


async def setup(bot: LadderBot) -> None:
    await asyncio.to_thread(time_zones)  # The first call reads hundreds of files.
    add_commands(bot, settings)
