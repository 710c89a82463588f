"""/ladder doctor: whatever would stop the bot from posting, pinging or granting roles."""

from collections.abc import AsyncIterator, Iterator

import discord
from discord import app_commands

from bot.ladder.core.notices import Trouble, Troubled
from bot.ladder.core.setting_names import SETTINGS
from bot.ladder.core.settings import LadderSettings, control
from bot.ladder.staff import set_up
from bot.ladder.staff.set_up import Overview
from bot.ladder.upkeep import tiers
from bot.records.panels import Panel
from bot.words import Words, _
from cogs.cards.organiser import doctor_card, warning_text
from cogs.common import api, text
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog


def _warning(about: Trouble, subject: int) -> Words:
    return warning_text(Troubled(about=about, subject=subject))


def may_open_rooms(channel: api.Channel) -> bool:
    may = channel.permissions_for(channel.guild.me)
    return may.create_public_threads and may.send_messages_in_threads


def _about_here(call: Call) -> Iterator[Words]:
    guild, here = call.member.guild, call.interaction.channel
    if guild.me.is_timed_out():
        yield _("I have been timed out, so I can't post anywhere. Remove my timeout.")
    if api.is_shut_out_of(here):
        yield _("I'm not in this private thread. Mention me in it, then try again.")
    elif isinstance(here, discord.abc.GuildChannel | discord.Thread) and not api.may_post(here):
        yield _warning("channel", here.id)


def _about_chosen(guild: discord.Guild, settings: LadderSettings) -> Iterator[Words]:
    """The channels and roles that settings name."""
    for name, chosen in settings:
        if not chosen or control(name) not in ("channel", "role"):
            continue
        channel = guild.get_channel(chosen)
        if not (channel or guild.get_role(chosen)):
            yield _(
                "What was chosen as {setting} has been deleted. Choose another in"
                " /ladder settings, or clear it.",
                setting=SETTINGS[name].label,
            )
        elif channel and not api.may_post(channel):
            yield _warning("channel", chosen)


def _about_play(call: Call, overview: Overview) -> Iterator[Words]:
    """The channels in which matches start."""
    guild, row, settings = call.member.guild, overview.ladder.row, overview.ladder.settings
    if row.channel_id and not guild.get_channel(row.channel_id):
        yield _("Its channel has been deleted. Choose another with /ladder channel.")
    queues = [panel.channel_id for panel in overview.panels if panel.kind == "queue"]
    ids = row.channel_id or row.last_channel_id or call.service.channel_id or 0, *queues
    queue_role = guild.get_role(settings.queue_role or 0)
    for channel in filter(None, map(guild.get_channel, ids)):
        if not api.may_post(channel):
            yield _warning("channel", channel.id)
        if settings.match_rooms and not may_open_rooms(channel):
            yield _warning("rooms", channel.id)
        pings_any = channel.permissions_for(guild.me).mention_everyone
        if queue_role and not (queue_role.mentionable or pings_any):
            yield _(
                "I can't ping {role}. In Server Settings → Roles, allow anyone to mention it.",
                role=text.role(queue_role.id),
            )


async def _panel_works(call: Call, panel: Panel) -> bool:
    guild = call.member.guild
    try:  # An archived thread is not in the cache.
        channel = guild.get_channel(panel.channel_id) or await guild.fetch_channel(panel.channel_id)
        if channel.permissions_for(guild.me).read_message_history:
            await call.bot.get_partial_messageable(channel.id).fetch_message(panel.message_id)
    except discord.NotFound, discord.Forbidden:
        return False
    return not isinstance(channel, discord.Thread) or api.may_post(channel)


async def _about_roles(call: Call, overview: Overview) -> AsyncIterator[Words]:
    guild = call.member.guild
    tier_ids = [tier.role_id for tier in overview.tiers]
    for role_id in tier_ids:
        if not guild.get_role(role_id):  # /ladder remove-tier can't name it any more.
            await call.write(tiers.role_deleted, overview.ladder.id, role_id)
            yield _("A tier's role was deleted, so I dropped the tier. Make one with /ladder tier.")
    for role in filter(
        None, map(guild.get_role, [*tier_ids, overview.ladder.settings.queue_role or 0])
    ):
        if not api.may_grant(role):
            yield _warning("role", role.id)
        if api.has_powers(role):
            yield _(
                "I won't hand out {role}, because it carries moderation powers. Take them off it"
                " in Server Settings → Roles, and in each channel's permissions.",
                role=text.role(role.id),
            )
        elif role.id in tier_ids and not (
            api.sees_every_channel(guild) or await call.read(tiers.is_vouched_for, role.id)
        ):
            yield _warning("unconfirmed", role.id)
        if guild.mfa_level is discord.MFALevel.require_2fa and not _has_two_factor(call):
            yield _warning("two-factor", role.id)


def _has_two_factor(call: Call) -> bool:
    """A bot's flag is its owner's."""
    return bool(call.bot.user and call.bot.user.mfa_enabled)


async def _about_ladder(call: Call, overview: Overview) -> list[Words]:
    guild, ladder = call.member.guild, overview.ladder
    found = [*_about_chosen(guild, ladder.settings), *_about_play(call, overview)]
    for panel in overview.panels:
        channel = guild.get_channel(panel.channel_id)
        if channel and not api.may_post(channel):
            found.append(_warning("channel", channel.id))
        elif not await _panel_works(call, panel):
            found.append(_warning(panel.kind, panel.channel_id))
    # These leave no trace but their warning.
    remembered = ["board", "queue"]
    if ladder.settings.weekly_recap and not ladder.row.channel_id:
        remembered.append("nowhere")
    found += [warning_text(w) for w in overview.warnings if w.about in remembered]
    return found + [trouble async for trouble in _about_roles(call, overview)]


class Doctor(LadderCog):
    @app_commands.command()
    async def doctor(self, interaction: Interaction) -> None:
        """Check that I can post, ping and hand out roles here, and say how to fix what I can't."""
        call = Call(interaction, private=True)
        findings: list[tuple[str | None, Words]] = [(None, found) for found in _about_here(call)]
        for overview in await call.read(set_up.overviews):
            if overview.ladder.row.state != "archived":
                troubles = await call.patiently(_about_ladder(call, overview))
                findings += [(overview.ladder.name, trouble) for trouble in troubles]
        await call.send(doctor_card(findings))
