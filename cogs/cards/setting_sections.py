"""One section of a ladder's settings, with the controls that change it."""

from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.ladder.core.ladders import Ladder
from bot.ladder.core.setting_names import SECTIONS, SETTINGS
from bot.ladder.core.settings import LadderSettings, choices, control, in_section, limits
from bot.words import Words, _, render
from cogs.cards.menus import channel_menu, menu, role_menu, switch
from cogs.common import text
from cogs.common.card import Card, Row, button, embed, route
from cogs.common.text import Markup, Text, lines, md

OVERVIEW = "overview"


def sections_menu(ladder_id: int, chosen: str | None = None) -> ui.Select[Any]:
    labels = ({OVERVIEW: _("Overview")} if chosen else {}) | SECTIONS
    return menu(route("settings-section", ladder_id), _("Change settings…"), labels, chosen)


def _value(settings: LadderSettings, name: str) -> Text:
    value = getattr(settings, name)
    match control(name):
        case "channel" | "role" if value is None:
            return _("not set")
        case "channel":
            return text.channel(value)
        case "role":
            return text.role(value)
    return md(t"**{settings.shown(name)}**")


def setting_line(settings: LadderSettings, name: str) -> Markup:
    return md(t"{SETTINGS[name].title}: {_value(settings, name)}")


def section_card(ladder: Ladder, section: str, guild: discord.Guild, news: Words | None) -> Card:
    settings = ladder.settings
    names = in_section(section, "typed", "channel", "role", "switch")
    listing = lines(*(setting_line(settings, name) for name in names))
    buttons = [
        switch(
            SETTINGS[name].title,
            route("settings-switch", ladder.id, name),
            on=getattr(settings, name),
        )
        for name in in_section(section, "switch")
    ]
    if in_section(section, "typed"):
        edit = route("settings-edit", ladder.id, section)
        buttons.insert(0, button(_("Edit"), edit, ButtonStyle.primary))
    rows: list[Row] = [[sections_menu(ladder.id, section)]]
    for name in in_section(section, "channel", "role"):
        custom_id, title = route("settings-pick", ladder.id, name), SETTINGS[name].title
        chosen = getattr(settings, name) or 0
        if control(name) == "role":
            rows.append([role_menu(custom_id, title, guild.get_role(chosen))])
            gone = chosen and not guild.get_role(chosen)
        else:
            rows.append([channel_menu(custom_id, title, guild.get_channel(chosen), optional=True)])
            gone = chosen and not guild.get_channel(chosen)
        if gone:  # Its menu is empty already, and so can't be emptied.
            clear = _("Clear {setting}", setting=SETTINGS[name].label)
            buttons.append(button(clear, route("settings-clear", ladder.id, name)))
    body = text.paragraphs(listing, md(t"✅ {news}.") if news else None)
    heading = _("{ladder}: {section}", ladder=ladder.name, section=SECTIONS[section])
    return Card(embed(heading, body), [*rows, buttons])


def as_typed(settings: LadderSettings, name: str) -> str:
    value = getattr(settings, name)
    return render(value, spec=".12g") if isinstance(value, float) else str(value)


def form_field(settings: LadderSettings, name: str) -> tuple[Words, ui.Item[Any]]:
    setting, value = SETTINGS[name], getattr(settings, name)
    if few := choices(name):
        labels = {str(choice): label for choice, label in few.items()}
        return setting.title, menu(name, setting.title, labels, str(value))
    if isinstance(value, str):
        return setting.title, zone_field(value)
    low, high = limits(name)
    hint = _("From {low} to {high}", low=low, high=high)
    if setting.zero:
        hint = _("Up to {high}, or 0 for {meaning}", high=high, meaning=setting.zero)
    shown = as_typed(settings, name)
    return setting.title, ui.TextInput(
        custom_id=name, default=shown, placeholder=render(hint), max_length=24
    )


def zone_field(zone: str | None) -> ui.TextInput[Any]:
    return ui.TextInput(
        custom_id="time_zone", default=zone, placeholder="Europe/Berlin", max_length=60
    )
