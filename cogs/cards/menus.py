"""Menus and switches."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.words import Words, _, render
from cogs.common.card import button
from cogs.common.text import clipped


def menu[K: str | int](
    custom_id: str,
    prompt: Words,
    labels: Mapping[K, Words | str],
    chosen: str | int | None = None,
    notes: Mapping[K, Words] | None = None,
    *,
    most: int = 1,
) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=clipped(render(label), 100),
            value=str(value),
            description=clipped(render(notes[value]), 100) if notes and value in notes else None,
            default=value == chosen,
        )
        for value, label in labels.items()
    ]
    return ui.Select(
        custom_id=custom_id, placeholder=render(prompt), options=options, max_values=most
    )


def channel_menu(
    custom_id: str, prompt: Words, chosen: discord.abc.Snowflake | None, *, optional: bool = False
) -> ui.ChannelSelect[Any]:
    return ui.ChannelSelect(
        custom_id=custom_id,
        placeholder=render(prompt),
        channel_types=[ChannelType.text, ChannelType.news],
        default_values=[discord.Object(chosen.id)] if chosen else [],
        min_values=0 if optional else 1,
    )


def role_menu(custom_id: str, prompt: Words, chosen: discord.Role | None) -> ui.RoleSelect[Any]:
    return ui.RoleSelect(
        custom_id=custom_id,
        placeholder=render(prompt),
        default_values=[chosen] if chosen else [],
        min_values=0,
    )


def switch(title: Words, custom_id: str, *, on: bool) -> ui.Button[Any]:
    """Its id ends in the value that a tap asks for, so a double tap does no more than one."""
    if on:
        return button(_("{setting}: on", setting=title), f"{custom_id}:0", ButtonStyle.success)
    return button(_("{setting}: off", setting=title), f"{custom_id}:1")
