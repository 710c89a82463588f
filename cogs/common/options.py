"""The options that several commands share."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from bot.app import LadderBot
from bot.errors import LadderError
from bot.ladder.core import guests, ladders, players
from bot.ladder.core.context import Person
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.players import Guest, Who
from bot.names import name_key
from bot.words import _, render
from cogs.common.call import Call, Interaction, person

RESULTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}

BestOf = Literal[1, 3, 5, 7, 9]
Result = Literal["win", "loss", "draw"]


class Suggested(app_commands.Transformer[LadderBot]):
    """Free text with suggestions. Discord sends whatever was typed, so the rules check it."""

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value


def _ladder_label(ladder: Ladder) -> str:
    if ladder.row.state == "archived":
        return render(_("{ladder} (archived)", ladder=ladder.name))
    return ladder.name


class _LadderNames(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        every = await Call(interaction).service.read(ladders.every)
        return [
            Choice(name=_ladder_label(ladder), value=ladder.name)
            for ladder in every
            if name_key(str(value)) in ladder.row.name_key
        ][:25]


LadderName = Transform[str, _LadderNames]
ladder_option = app_commands.describe(ladder="Which ladder, if not this channel's.")


class _PlayerNames(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        found = await Call(interaction).service.read(players.suggestions, str(value))
        return [
            Choice(
                name=render(_("{name} (guest)", name=p.name)) if p.is_guest else p.name,
                value=f"player:{p.id}",
            )
            for p in found
        ]


PlayerName = Transform[str, _PlayerNames]


class _GuestNames(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        known, new = await Call(interaction).service.read(guests.to_pick, str(value))
        choices = [Choice(name=guest.name, value=guest.name) for guest in known]
        if new:
            choices.append(Choice(name=render(_("New guest: {name}", name=new)), value=new))
        return choices


GuestName = Transform[str, _GuestNames]
"""For a match, in which a name that nobody has makes a new guest."""


def member_or_guest(member: discord.User | None, guest: str | None) -> Person | Guest:
    named = one_of(member, guest)
    return Guest(named) if isinstance(named, str) else named


def whom(call: Call, player: discord.User | None, guest: str | None) -> Who:
    return person(player) if player else guest or call.user


def one_of(member: discord.User | None, guest: str | None) -> Person | str:
    if member and not guest:
        return person(member)
    if guest and not member:
        return guest
    if member:
        raise LadderError(_("Name each player once: as a member, or else as a guest."))
    raise LadderError(_("A player is missing. Pick a member, or else type the name of a guest."))
