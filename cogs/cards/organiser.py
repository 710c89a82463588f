"""A ladder's settings, the list of ladders, and warnings to organisers."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import Troubled
from bot.ladder.core.settings import LadderSettings, differences
from bot.ladder.staff.set_up import Overview
from bot.words import Words, _, joined, ngettext
from cogs.cards.setting_sections import sections_menu, setting_line
from cogs.common import text
from cogs.common.card import AMBER, GREEN, Card, button, embed, with_sections
from cogs.common.text import UNDER, Markup, Text, dotted, lines, md, when

_OTHER_RULES = {
    "language",
    "player_role",
    "challenge_reach",
    "rematch_hours",
    "ignore_limit",
    "away_weeks",
    "match_times",
    "reminders",
    "match_rooms",
    "queue_minutes",
    "ready_minutes",
    "table_wait_minutes",
    "queue_role",
}


def warning_text(warning: Troubled) -> Words:
    channel, role = text.channel(warning.subject), text.role(warning.subject)
    match warning.about:
        case "board":
            return _(
                "I can't update the live board in {channel}: it was deleted or locked, or I lost"
                " access. Post a new one with /ladder board.",
                channel=channel,
            )
        case "queue":
            return _(
                "I can't update the queue panel in {channel}: it was deleted or locked, or I lost"
                " access. Post a new one with /ladder queue-panel.",
                channel=channel,
            )
        case "channel":
            return _(
                "I can't post in {channel}. Give me View Channel, Send Messages, Send Messages in"
                " Threads, Embed Links and Attach Files there, or choose another channel in"
                " /ladder settings.",
                channel=channel,
            )
        case "rooms":
            return _(
                "I can't open match rooms in {channel}. Give me Create Public Threads and Send"
                " Messages in Threads there. Matches are played in the channel meanwhile.",
                channel=channel,
            )
        case "nowhere":
            return _(
                "I have nowhere to post this ladder's weekly recap and podiums. Choose an"
                " announcements_channel in /ladder settings, or turn weekly_recap off."
            )
        case "role":
            return _(
                "I can't hand out {role}. In Server Settings → Roles, give me Manage Roles and"
                " drag my role above it. Results are saved as usual meanwhile.",
                role=role,
            )
        case "unsafe":
            return _(
                "I have stopped handing out {role}, because it now carries moderation powers.",
                role=role,
            )
        case "unconfirmed":
            return _(
                "I have stopped handing out {role}, because I can't see what it may do in channels"
                " that are hidden from me. An administrator can confirm it with /ladder tier.",
                role=role,
            )
        case "two-factor":
            return _(
                "I can't hand out {role}, because this server requires two-factor authentication."
                " Whoever hosts me must turn it on for the Discord account that owns the bot.",
                role=role,
            )
        case "deleted":
            return _(
                "A tier's role ({id}) was deleted, so I have dropped that tier.", id=warning.subject
            )


def warning_card(ladder: Ladder, warning: Troubled) -> Card:
    return Card(
        embed(_("For the organisers"), warning_text(warning), AMBER, joined("", ladder.name))
    )


def doctor_card(findings: Sequence[tuple[str | None, Words]]) -> Card:
    """Each finding has the name of the ladder that it concerns, if any. Repeats are left out."""
    entries: dict[Markup, Markup] = {}
    for ladder, trouble in findings:
        entry = md(t"⚠️ **{ladder}**: {trouble}") if ladder else md(t"⚠️ {trouble}")
        entries.setdefault(md(trouble), entry)
    if not entries:
        fine = _("I can post, ping and hand out roles wherever this server's ladders need me to.")
        return Card(embed(_("All is well"), fine, GREEN))
    title = ngettext("{count:,} thing to fix", "{count:,} things to fix", len(entries))
    footer = _("Run /ladder doctor again to check.")
    return Card(embed(title, text.fitted(entries.values(), 4000), AMBER, footer))


def hidden_channels_card(role_id: int, confirm: str | None) -> Card:
    """`confirm` is the custom id of the button that an administrator gets."""
    doubt = _(
        "Some channels are hidden from me, so I can't tell whether {role} has moderation powers or"
        " private access there. Anyone who wins it would get them.",
        role=text.role(role_id),
    )
    ways = _(
        "An administrator can confirm it with this command. Or use new_role, and I'll make one."
    )
    body = text.paragraphs(doubt, None if confirm else ways)
    row = [button(_("It's safe to hand out"), confirm, ButtonStyle.danger)] if confirm else []
    return Card(embed(_("Is that role safe?"), body, AMBER, _("Nothing has changed yet.")), [row])


def _channel(channel_id: int | None, otherwise: Words) -> Text:
    return text.channel(channel_id) if channel_id else otherwise


def _rules_of_play(settings: LadderSettings) -> Iterator[Words]:
    draws = settings.shown("allow_draws")
    if settings.free_for_all:
        yield _("Free-for-all: {sizes}, draws {allowed}", sizes=settings.sizes, allowed=draws)
        yield _("Low points win") if settings.low_points_win else _("High points win")
    else:
        yield _("{sizes}, draws {allowed}", sizes=settings.sizes, allowed=draws)
    if settings.best_of > 1 and settings.smallest_table == 2:
        yield _("Best of {games}", games=settings.best_of)
    if settings.free_for_all:
        yield _("Lobbies expire after {hours} h", hours=settings.challenge_hours)
    else:
        yield _("Challenges expire after {hours} h", hours=settings.challenge_hours)


def _other_rules(settings: LadderSettings) -> Iterator[Markup]:
    """Those that the overview shows only where they aren't the default."""
    for name in differences(LadderSettings(), settings):
        if name in _OTHER_RULES:
            yield setting_line(settings, name)


def settings_card(overview: Overview) -> Card:
    ladder, settings = overview.ladder, overview.ladder.settings
    week = lines(
        _(
            "Turns on {day} {hour:02}:00, {zone}",
            day=settings.shown("turn_day"),
            hour=settings.turn_hour,
            zone=settings.time_zone,
        ),
        _("Next close {when}", when=when(ladder.closes_at)),
        ngettext(
            "Unranked after {count:,} idle week",
            "Unranked after {count:,} idle weeks",
            settings.inactive_weeks,
        ),
    )
    ratings = lines(
        _("Start at {rating:g} ± {rd:g}", rating=settings.start_rating, rd=settings.start_rd),
        _(
            "Volatility {volatility:g}, tau {tau:g}",
            volatility=settings.start_volatility,
            tau=settings.tau,
        ),
    )
    matches = lines(
        *_rules_of_play(settings),
        _("Reports wait {hours} h for an answer", hours=settings.confirm_hours),
        _("Referees: {role}", role=text.role(settings.referee_role))
        if settings.referee_role
        else None,
    )
    channels = lines(
        _("Played in {channel}", channel=_channel(ladder.row.channel_id, _("any channel"))),
        _(
            "Announcements: {channel}",
            channel=_channel(settings.announcements_channel, _("where it is played")),
        ),
        _("Weekly recap {posted}", posted=settings.shown("weekly_recap")),
        _(
            "Moderators: {channel}",
            channel=_channel(settings.moderators_channel, _("not set; see /mod disputes")),
        ),
    )
    tiers = (
        _("{role} top {rank}", role=text.role(tier.role_id), rank=tier.threshold)
        if tier.by_rank
        else _("{role} from {rating}", role=text.role(tier.role_id), rating=tier.threshold)
        for tier in overview.tiers
    )
    placement = ngettext(
        "Given after {count:,} match", "Given after {count:,} matches", settings.placement_matches
    )
    card = with_sections(
        embed(
            _("{ladder}: settings", ladder=ladder.name),
        ),
        (_("Week"), week),
        (_("Ratings"), ratings),
        (_("Matches"), matches),
        (_("Other rules"), lines(*_other_rules(settings))),
        (_("Channels"), channels),
        (_("Tier roles"), lines(*tiers, placement)),
        (_("⚠️ Recent trouble"), text.fitted(map(warning_text, overview.warnings), 1024)),
    )
    return Card(card, [[sections_menu(ladder.id)]])


def _ladder_entry(overview: Overview) -> Markup:
    ladder, settings = overview.ladder, overview.ladder.settings
    headline = dotted(
        md(t"**{ladder.name}**"),
        _("default") if ladder.row.is_default else None,
        _("archived") if ladder.row.state == "archived" else None,
    )
    facts = dotted(
        settings.sizes if settings.free_for_all else _("{size}v{size}", size=settings.team_size),
        ngettext("{count:,} player", "{count:,} players", overview.players),
        _("season {season}", season=ladder.season),
        text.channel(ladder.row.channel_id) if ladder.row.channel_id else None,
    )
    return md(t"{headline}{UNDER}{facts}")


def ladders_card(overviews: Sequence[Overview]) -> Card:
    listing = text.fitted(map(_ladder_entry, overviews), 4000)
    return Card(embed(_("Ladders"), listing or _("None yet. Try /ladder create.")))
