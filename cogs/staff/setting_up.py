"""/ladder setup, and the Set up button of the hello."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.errors import LadderError
from bot.ladder.core.ladders import Ladder
from bot.ladder.staff import presets, set_up_drafts
from bot.ladder.staff.presets import PRESETS
from bot.ladder.staff.set_up_drafts import Applied, OpenDraft
from bot.ladder.upkeep import tiers
from bot.words import Words, _, joined, nearest, render, speaking
from cogs.cards.setting_sections import zone_field
from cogs.cards.setting_up import ANOTHER_ZONE, outcome_card, set_up_card
from cogs.cards.staff import preview_card
from cogs.common import api, text
from cogs.common.call import Call, Interaction
from cogs.common.card import route
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, ladder_option
from cogs.common.router import Audience
from cogs.replies.forms import answers, show_form
from cogs.staff.doctor import may_open_rooms
from cogs.staff.panels import Postable, post_panel
from cogs.staff.tiers import make_role

_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
"""By server, so that two organisers at once don't get two boards or two sets of roles."""


@dataclass(slots=True)
class _Steps:
    done: list[Words]
    not_done: list[Words] = field(default_factory=list)

    @contextmanager
    def attempt(self, what: Words) -> Iterator[None]:
        """A step that fails is noted, and the rest go on."""
        try:
            yield
        except LadderError as error:
            self.not_done.append(joined(": ", what, error.words))
        except discord.HTTPException as error:
            why = _("Discord refused. /ladder doctor may say why.")
            if api.passing(error):
                why = _("Discord had trouble with that, but it may have gone through. Check first.")
            self.not_done.append(joined(": ", what, why))


def _locales(call: Call) -> list[str]:
    return [call.interaction.locale.value, call.member.guild.preferred_locale.value]


async def _show(call: Call, current: OpenDraft) -> None:
    await call.replace(
        set_up_card(current, call.member.guild, presets.likely_zones(_locales(call)))
    )


async def _begin(call: Call, which: str | None) -> None:
    here = call.member.guild.get_channel(call.service.channel_id or 0)
    channel_id = here.id if isinstance(here, discord.TextChannel) else None
    zone = presets.guessed_zone(_locales(call))
    await _show(call, await call.write(set_up_drafts.begin, which, channel_id, zone, call.language))


async def _revise(call: Call, draft_id: int, **choices: Any) -> None:
    await _show(call, await call.write(set_up_drafts.revise, draft_id, choices))


async def _start(call: Call, draft_id: int, *, agreed: bool) -> None:
    draft = (await call.read(set_up_drafts.opened, draft_id)).draft
    channel = call.member.guild.get_channel(draft.channel or 0)
    name = channel.name if channel else None
    if applied := await call.write(set_up_drafts.apply, draft_id, name, agreed=agreed):
        await _finish(call, applied)
        return
    previewing = call.service.long_read(set_up_drafts.preview, draft_id, name)
    preview, given_up = await call.slowly(previewing)
    if not preview.details:
        raise LadderError(_("It is set up like that already, so there is nothing to change."))
    await call.write(set_up_drafts.revise, draft_id, {"results_given_up": tuple(given_up)})
    await call.replace(preview_card(preview, "set-up-agreed", draft_id))


async def _finish(call: Call, applied: Applied) -> None:
    """The part that is done in Discord. Only what is missing is made, so it can be repeated."""
    await call.defer()
    steps = _Steps([*applied.done])
    async with _turns.setdefault(call.guild_id, asyncio.Lock()):
        await _post_panels(call, applied, steps)
        if applied.draft.tiers:
            with steps.attempt(_("Tier roles")):
                await _make_tiers(call, applied.ladder, steps)
    rest = await call.write(set_up_drafts.keep_the_rest, applied) if steps.not_done else None
    await call.replace(outcome_card(applied.ladder.name, steps.done, steps.not_done, rest))


def _usable_channel(call: Call, applied: Applied) -> Postable:
    chosen = applied.draft.channel
    channel = call.member.guild.get_channel(chosen) if chosen else call.interaction.channel
    if not isinstance(channel, Postable):
        raise LadderError(_("That channel is gone. Choose another with /ladder setup."))
    api.check_postable(channel, call.member)
    return channel


async def _post_panels(call: Call, applied: Applied, steps: _Steps) -> None:
    ladder = applied.ladder
    missing = await call.read(set_up_drafts.missing_panels, ladder.id, applied.draft)
    for kind in missing:
        what = _("Live board") if kind == "board" else _("Queue panel")
        with steps.attempt(what):
            link = await post_panel(call, ladder.id, kind, _usable_channel(call, applied))
            steps.done.append(joined("", text.md(t"[{what}]({link})")))
    if applied.draft.channel and not missing:
        with steps.attempt(_("Announcements")):
            _usable_channel(call, applied)
    if ladder.settings.match_rooms:
        with steps.attempt(_("Match rooms")):
            channel = call.member.guild.get_channel(applied.draft.channel or 0)
            if channel and not may_open_rooms(channel):
                raise LadderError(
                    _("I need Create Public Threads and Send Messages in Threads there.")
                )


async def _make_tiers(call: Call, ladder: Ladder, steps: _Steps) -> None:
    if not (missing := await call.read(set_up_drafts.missing_tiers, ladder.id)):
        steps.done.append(_("Its tier roles stay as they are"))
    for tier in missing:
        with speaking(ladder.language):
            name = render(tier.name)
        if discord.utils.get(call.member.guild.roles, name=name):  # It may be for something else.
            steps.not_done.append(
                _("A role is called “{name}” already. To use it, run /ladder tier.", name=name)
            )
            continue
        role = await make_role(call, name)
        await call.write(
            tiers.set_tier, ladder.id, role.id, name, tier.rating, tier.top, vouch=True
        )
        steps.done.append(_("Made the tier role {role}", role=text.role(role.id)))


class SettingUp(LadderCog):
    @app_commands.command(name="setup")
    @ladder_option
    async def set_up(self, interaction: Interaction, ladder: LadderName | None = None) -> None:
        """Pick a preset, a channel and a time zone, in a few taps."""
        await _begin(Call(interaction, private=True), ladder)

    @component("set-up", Audience.ORGANISERS)
    async def set_up_from_hello(self, call: Call) -> None:
        await _begin(call, None)

    @component("set-up-preset", Audience.ORGANISERS)
    async def choose_preset(self, call: Call, draft_id: int) -> None:
        [preset] = call.data["values"]
        await _revise(call, draft_id, preset=preset if preset in PRESETS else None)

    @component("set-up-channel", Audience.ORGANISERS)
    async def choose_channel(self, call: Call, draft_id: int) -> None:
        await _revise(call, draft_id, channel=int(call.data["values"][0]))

    @component("set-up-zone", Audience.ORGANISERS)
    async def choose_zone(self, call: Call, draft_id: int) -> None:
        [zone] = call.data["values"]
        if zone != ANOTHER_ZONE:
            await _revise(call, draft_id, time_zone=zone)
            return
        fields = [(_("A zone, or its city"), zone_field(None))]
        await show_form(call, _("Time zone"), route("set-up-typed-zone", draft_id), fields)

    @component("set-up-typed-zone", Audience.ORGANISERS)
    async def type_zone(self, call: Call, draft_id: int) -> None:
        await _revise(call, draft_id, time_zone=answers(call)["time_zone"])

    @component("set-up-language", Audience.ORGANISERS)
    async def choose_language(self, call: Call, draft_id: int) -> None:
        await _revise(call, draft_id, language=nearest(call.data["values"][0]))

    @component("set-up-board", Audience.ORGANISERS)
    async def choose_board(self, call: Call, draft_id: int, on: int) -> None:
        await _revise(call, draft_id, board=bool(on))

    @component("set-up-tiers", Audience.ORGANISERS)
    async def choose_tiers(self, call: Call, draft_id: int, on: int) -> None:
        await _revise(call, draft_id, tiers=bool(on))

    @component("set-up-start", Audience.ORGANISERS)
    async def start_set_up(self, call: Call, draft_id: int) -> None:
        await _start(call, draft_id, agreed=False)

    @component("set-up-agreed", Audience.ORGANISERS)
    async def agree_to_set_up(self, call: Call, draft_id: int) -> None:
        await _start(call, draft_id, agreed=True)

    @component("set-up-rest", Audience.ORGANISERS)
    async def finish_set_up(self, call: Call, draft_id: int) -> None:
        await _finish(call, await call.write(set_up_drafts.take_the_rest, draft_id))
