"""The hello, the set-up card, and how set-up went."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.ladder.staff.presets import PRESETS
from bot.ladder.staff.set_up_drafts import OpenDraft
from bot.words import LANGUAGES, Words, _
from cogs.cards.menus import channel_menu, menu, switch
from cogs.common import text
from cogs.common.card import AMBER, GREEN, Card, Row, button, embed, route, with_sections
from cogs.common.text import Text, lines, md

KEEP_RULES, ANOTHER_ZONE = "keep", "another"


def hello_card() -> Card:
    body = text.paragraphs(
        _("I rate your matches and keep the leaderboard. Anyone can /challenge someone now."),
        _("Organisers: pick your rules, channel and time zone. It takes a minute."),
    )
    row = [button(_("Set up"), route("set-up"), ButtonStyle.primary)]
    return Card(embed(_("Hello! I run ladders"), body), [row])


def set_up_card(current: OpenDraft, guild: discord.Guild, zones: Sequence[str]) -> Card:
    draft, ladder = current.draft, current.ladder
    presets: dict[str, Words] = {key: preset.title for key, preset in PRESETS.items()}
    if ladder:
        presets = {KEEP_RULES: _("Keep the current rules")} | presets
        title = _("Set up {ladder}", ladder=ladder.name)
        footer = _("Next you see what would change.")
    else:
        title, footer = _("Set up a ladder"), _("You can change any of this later.")
    channel = guild.get_channel(draft.channel or 0)
    body = lines(
        PRESETS[draft.preset].summary if draft.preset else _("Its rules stay as they are."),
        _("Played in {channel}.", channel=text.channel(channel.id)) if channel else None,
        _("Weeks and dates follow {zone}.", zone=_spaced(draft.time_zone)),
        _("Roles for the champion, gold, silver and bronze.") if draft.tiers else None,
    )
    offered = [*dict.fromkeys([draft.time_zone, *zones])][:24]
    zone_labels: dict[str, Words | str] = {zone: _spaced(zone) for zone in offered}
    zone_labels[ANOTHER_ZONE] = _("Type another zone…")
    notes = {key: preset.summary for key, preset in PRESETS.items()}
    preset = draft.preset or KEEP_RULES
    go = _("Preview") if ladder else _("Start the ladder")
    rows: list[Row] = [
        [menu(route("set-up-preset", current.id), _("Rules"), presets, preset, notes)],
        [channel_menu(route("set-up-channel", current.id), _("Where it is played"), channel)],
        [menu(route("set-up-zone", current.id), _("Time zone"), zone_labels, draft.time_zone)],
        [menu(route("set-up-language", current.id), _("Language"), LANGUAGES, draft.language)],
        [
            switch(_("Live board"), route("set-up-board", current.id), on=draft.board),
            switch(_("Tier roles"), route("set-up-tiers", current.id), on=draft.tiers),
            button(go, route("set-up-start", current.id), ButtonStyle.primary),
        ],
    ]
    return Card(embed(title, body, footer=footer), rows)


def _spaced(zone: str) -> str:
    return zone.replace("_", " ")


def outcome_card(
    ladder: str, done: Sequence[Words], not_done: Sequence[Text], rest_id: int | None
) -> Card:
    """`rest_id` is the draft with which to try again."""
    body = text.fitted((md(t"✅ {step}.") for step in done), 3000)
    footer = _("/ladder settings has every rule, and /ladder doctor checks my permissions.")
    if not not_done:
        return Card(embed(_("{ladder} is ready", ladder=ladder), body, GREEN, footer))
    card = embed(_("{ladder} is partly set up", ladder=ladder), body, AMBER, footer)
    again = button(_("Try the rest again"), route("set-up-rest", rest_id), ButtonStyle.primary)
    return Card(with_sections(card, (_("⚠️ Not done"), text.fitted(not_done, 1024))), [[again]])
