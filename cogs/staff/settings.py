"""/ladder settings."""

import asyncio
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from bot.errors import LadderError
from bot.ladder.core.settings import WEEKDAYS, LadderSettings, time_zones
from bot.ladder.staff import set_up
from bot.words import _
from cogs.cards.organiser import settings_card
from cogs.common.api import check_postable
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog
from cogs.common.options import BestOf, LadderName, Suggested, ladder_option
from cogs.replies.changes import show_change, show_preview

Weekday = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


class _TimeZones(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        typed = str(value).strip().casefold().replace(" ", "_")
        zones = [zone for key, zone in time_zones().items() if typed in key]
        return [Choice(name=zone, value=zone) for zone in zones[:25]]


class Settings(LadderCog):
    async def cog_load(self) -> None:
        await super().cog_load()
        await asyncio.to_thread(time_zones)  # The first call reads hundreds of files.

    @app_commands.command()
    @ladder_option
    async def settings(
        self,
        interaction: Interaction,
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
        referee_role: discord.Role | None = None,
        unset: Literal["announcements_channel", "moderators_channel", "referee_role"] | None = None,
        ladder: LadderName | None = None,
        best_of: BestOf | None = None,
        placement_matches: int | None = None,
        smallest_table: int | None = None,
        largest_table: int | None = None,
        low_points_win: bool | None = None,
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
            team_size: Players on each side, from 1 to 12.
            smallest_table: The fewest players, or teams, in a free-for-all, from 2 to 24.
            largest_table: The most players, or teams, up to 24. Over 2 makes a free-for-all.
            low_points_win: Whether the lowest points win a free-for-all, as in golf.
            best_of: The games in a series, unless a challenge says otherwise.
            challenge_hours: Until a challenge expires, from 1 to 720.
            confirm_hours: Until an unanswered report counts or lapses, from 1 to 720.
            inactive_weeks: Idle weeks until a player is unranked, from 1 to 520.
            placement_matches: Matches before a player can earn a tier role, from 1 to 100.
            weekly_recap: Whether to post a recap at each close.
            announcements_channel: Where recaps and podiums go.
            moderators_channel: Where disputes and warnings go.
            referee_role: Its members record other people's results outright, with /record.
            unset: A channel or a role to stop using.
        """
        call = Call(interaction, private=True)
        changes = {
            name: value
            for name, value in interaction.namespace
            if name in LadderSettings.model_fields
        }
        if turn_day:
            changes["turn_day"] = WEEKDAYS.index(turn_day)
        for name, channel in (
            ("announcements_channel", announcements_channel),
            ("moderators_channel", moderators_channel),
        ):
            if channel:
                check_postable(channel, call.member)
                changes[name] = channel.id
        if referee_role:
            if referee_role.is_default():
                raise LadderError(
                    _("With everyone a referee, no result would need consent. Pick a smaller role.")
                )
            changes["referee_role"] = referee_role.id
        if unset:
            changes[unset] = None

        overview = await call.write(set_up.overview_or_first, ladder)
        if not changes:
            await call.send(settings_card(overview))
        elif pending := await call.read(set_up.to_preview, overview.ladder.id, changes):
            await show_preview(call, pending)
        else:
            await show_change(call, await call.write(set_up.configure, ladder, changes))
