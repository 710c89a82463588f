"""A ladder's settings, the list of ladders, and warnings to organisers."""

from collections.abc import Sequence

from bot.ladder.core.ladders import Ladder
from bot.ladder.staff.set_up import Overview
from bot.names import counted
from cogs.common import text
from cogs.common.card import AMBER, Card, embed, with_sections
from cogs.common.text import UNDER, lines, md, when

_WARNINGS = {
    "board": "I can't update the live board in <#{}>: it was deleted, or I lost access."
    " Post a new one with /ladder board.",
    "queue": "I can't update the queue panel in <#{}>: it was deleted, or I lost access."
    " Post a new one with /ladder queue-panel.",
    "channel": "I can't post in <#{}>. Give me View Channel, Send Messages, Embed Links and"
    " Attach Files there, or choose another channel in /ladder settings.",
    "role": "I can't hand out <@&{}>. In Server Settings → Roles, give me Manage Roles and drag my"
    " role above it. Results are saved as usual meanwhile.",
    "unsafe": "I have stopped handing out <@&{}>, because it now carries moderation powers.",
    "deleted": "A tier's role ({}) was deleted, so I have dropped that tier.",
}


def warning_text(subject: str) -> str:
    about, which = subject.split(":")
    return _WARNINGS[about].format(which)


def warning_card(ladder: Ladder, subject: str) -> Card:
    return Card(embed("For the organisers", warning_text(subject), AMBER, ladder.name))


def _channel(channel_id: int | None, otherwise: str) -> str:
    return f"<#{channel_id}>" if channel_id else otherwise


def settings_card(overview: Overview) -> Card:
    ladder, settings = overview.ladder, overview.ladder.settings
    turn = md(t"{settings.shown('turn_day')} {settings.turn_hour:02}:00, {settings.time_zone}")
    tiers = (
        f"<@&{tier.role_id}> "
        + (f"top {tier.threshold}" if tier.by_rank else f"from {tier.threshold}")
        for tier in overview.tiers
    )
    sections = {
        "Week": lines(
            f"Turns on {turn}",
            f"Next close {when(ladder.closes_at)}",
            f"Unranked after {counted(settings.inactive_weeks, 'idle week')}",
        ),
        "Ratings": lines(
            f"Start at {settings.start_rating:g} ± {settings.start_rd:g}",
            f"Volatility {settings.start_volatility:g}, tau {settings.tau:g}",
        ),
        "Matches": lines(
            f"{settings.team_size} against {settings.team_size}, draws {settings.shown('allow_draws')}",
            f"Challenges expire after {settings.challenge_hours} h",
            f"Reports wait {settings.confirm_hours} h for an answer",
        ),
        "Channels": lines(
            f"Played in {_channel(ladder.row.channel_id, 'any channel')}",
            f"Announcements: {_channel(settings.announcements_channel, 'where it is played')}",
            f"Weekly recap {settings.shown('weekly_recap')}",
            f"Moderators: {_channel(settings.moderators_channel, 'not set; see /mod disputes')}",
        ),
        "Tier roles": lines(*tiers),
        "⚠️ Recent trouble": text.fitted((warning_text(n.subject) for n in overview.warnings), 1024),
    }
    card = embed(md(t"{ladder.name}: settings"), footer="Change them with this command's options.")
    return Card(with_sections(card, *sections.items()))


def ladders_card(overviews: Sequence[Overview]) -> Card:
    entries = []
    for overview in overviews:
        row, size = overview.ladder.row, overview.ladder.settings.team_size
        marks = " · default" * row.is_default + " · archived" * (row.state == "archived")
        players = counted(overview.players, "player")
        facts = f"{size}v{size} · {players} · season {overview.ladder.season}"
        home = f" · <#{row.channel_id}>" if row.channel_id else ""
        entries.append(md(t"**{row.name}**") + f"{marks}{UNDER}{facts}{home}")
    return Card(embed("Ladders", text.fitted(entries, 4000) or "None yet. Try /ladder create."))
