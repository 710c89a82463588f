"""/ladder settings."""

import asyncio
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from bot.errors import LadderError
from bot.ladder.core import ladders, previews
from bot.ladder.core.setting_names import SECTIONS, SETTINGS
from bot.ladder.core.settings import (
    WEEKDAYS,
    LadderSettings,
    choices,
    control,
    differences,
    in_section,
    time_zones,
)
from bot.ladder.staff import set_up
from bot.words import LANGUAGES, Words, _, plain_number
from cogs.cards.organiser import settings_card
from cogs.cards.setting_sections import as_typed, form_field, section_card
from cogs.cards.staff import preview_card
from cogs.common.api import check_postable, sees_every_channel
from cogs.common.call import Call, Interaction
from cogs.common.card import route
from cogs.common.cog import LadderCog, component
from cogs.common.options import BestOf, LadderName, Suggested, ladder_option
from cogs.common.router import Audience
from cogs.replies.changes import show_change, show_preview
from cogs.replies.forms import answers, show_form
from cogs.staff.tiers import check_role

Weekday = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


class _TimeZones(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        typed = str(value).strip().casefold().replace(" ", "_")
        zones = [zone for key, zone in time_zones().items() if typed in key]
        return [Choice(name=zone, value=zone) for zone in zones[:25]]


def _checked(call: Call, name: str, picked: int) -> int:
    """The id of a channel or a role, if it will do for this setting."""
    guild = call.member.guild
    if control(name) == "channel":
        if not (channel := guild.get_channel(picked)):
            raise LadderError(_("That channel has been deleted."))
        check_postable(channel, call.member)
    elif not (role := guild.get_role(picked)):
        raise LadderError(_("That role has been deleted."))
    elif name == "queue_role":
        check_role(role, call.member)
        if not (sees_every_channel(guild) or call.interaction.permissions.administrator):
            raise LadderError(
                _(
                    "Some channels are hidden from me, so I can't tell what that role may do"
                    " there, and anyone could take it. An administrator can choose it."
                )
            )
    elif role.is_default() and name == "referee_role":
        raise LadderError(
            _("With everyone a referee, no result would need consent. Pick a smaller role.")
        )
    elif role.is_default():
        raise LadderError(_("To let everyone play, leave the role empty."))
    return picked


def _chosen(name: str, option: str) -> object:
    return {str(value): value for value in choices(name)}[option]


async def _show_section(
    call: Call, ladder_id: int, section: str, news: Words | None = None
) -> None:
    ladder = await call.read(ladders.find, ladder_id)
    await call.replace(section_card(ladder, section, call.member.guild, news))


async def _change(call: Call, ladder_id: int, section: str, changes: dict[str, Any]) -> None:
    """A preview takes the card's place, so that no card is left showing the old values."""
    settings = (await call.read(ladders.find, ladder_id)).settings
    if not differences(settings, settings.changed(changes)):
        await _show_section(call, ladder_id, section)
    elif pending := await call.read(set_up.to_preview, ladder_id, changes):
        preview = await call.slowly(call.service.long_read(pending.preview))
        preview_id = await call.write(previews.keep, pending)
        await call.replace(preview_card(preview, "organiser-agrees", preview_id))
    else:
        change = await call.write(set_up.configure, ladder_id, changes)
        await _show_section(call, ladder_id, section, change.what)


class Settings(LadderCog):
    async def cog_load(self) -> None:
        await super().cog_load()
        await asyncio.to_thread(time_zones)  # The first call reads hundreds of files.

    @app_commands.command()
    @app_commands.choices(
        language=[Choice(name=name, value=code) for code, name in LANGUAGES.items()]
    )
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
        language: str | None = None,
    ) -> None:
        """Open a card with all of a ladder's settings, or change some at once.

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
            language: The language of public cards, charts and web pages.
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
        for name, picked in changes.items():
            if control(name) in ("channel", "role"):
                changes[name] = _checked(call, name, picked.id)
        if unset:
            changes[unset] = None

        overview = await call.write(set_up.overview_or_first, ladder)
        if not changes:
            await call.send(settings_card(overview))
        elif pending := await call.read(set_up.to_preview, overview.ladder.id, changes):
            await show_preview(call, pending)
        else:
            await show_change(call, await call.write(set_up.configure, ladder, changes))

    @component("settings-section", Audience.ORGANISERS)
    async def open_section(self, call: Call, ladder_id: int) -> None:
        [section] = call.data["values"]
        if section in SECTIONS:
            await _show_section(call, ladder_id, section)
        else:
            await call.replace(settings_card(await call.read(set_up.overview, ladder_id)))

    @component("settings-switch", Audience.ORGANISERS)
    async def switch_setting(self, call: Call, ladder_id: int, name: str, on: int) -> None:
        await _change(call, ladder_id, SETTINGS[name].section, {name: bool(on)})

    @component("settings-pick", Audience.ORGANISERS)
    async def pick_setting(self, call: Call, ladder_id: int, name: str) -> None:
        picked = call.data.get("values")
        value = _checked(call, name, int(picked[0])) if picked else None
        await _change(call, ladder_id, SETTINGS[name].section, {name: value})

    @component("settings-clear", Audience.ORGANISERS)
    async def clear_setting(self, call: Call, ladder_id: int, name: str) -> None:
        await _change(call, ladder_id, SETTINGS[name].section, {name: None})

    @component("settings-edit", Audience.ORGANISERS)
    async def edit_section(self, call: Call, ladder_id: int, section: str) -> None:
        ladder = ladders.unarchived(await call.read(ladders.find, ladder_id))
        fields = [form_field(ladder.settings, name) for name in in_section(section, "typed")]
        await show_form(
            call, SECTIONS[section], route("settings-typed", ladder_id, section), fields
        )

    @component("settings-typed", Audience.ORGANISERS)
    async def section_typed(self, call: Call, ladder_id: int, section: str) -> None:
        typed = {
            name: _chosen(name, answer[0]) if isinstance(answer, list) else answer.strip()
            for name, answer in answers(call).items()
        }
        # Only what was edited, so that one end of a range can make way for the other.
        settings = (await call.read(ladders.find, ladder_id)).settings
        edited = {
            name: plain_number(str(value)) if isinstance(getattr(settings, name), float) else value
            for name, value in typed.items()
            if str(value) != as_typed(settings, name)
        }
        await _change(call, ladder_id, section, edited)
