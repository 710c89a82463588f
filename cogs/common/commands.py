"""Declaring slash commands and button actions as plain functions of a `Call`."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import discord
from discord import app_commands

from bot.app import LadderBot
from bot.errors import LadderError
from cogs.common.call import Call, Interaction

type Handler = Callable[..., Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Audience:
    permission: str
    label: str

    def check(self, call: Call) -> None:
        if not getattr(call.interaction.permissions, self.permission):
            raise LadderError(f"You need the {self.label} permission for that.")


MODERATORS = Audience("manage_messages", "Manage Messages")
ORGANISERS = Audience("manage_guild", "Manage Server")

GROUPS = {
    "mod": ("Correct results and deal with players.", MODERATORS),
    "ladder": ("Set up and run this server's ladders.", ORGANISERS),
}


@dataclass(frozen=True, slots=True)
class Slash:
    path: str
    handler: Handler
    private: bool

    def add_to(self, tree: app_commands.CommandTree[LadderBot]) -> None:
        @wraps(self.handler)
        async def callback(interaction: Interaction, **options: Any) -> None:
            await Call(interaction, private=self.private).answer(self.handler, **options)

        command: Any = callback
        if "ladder" in inspect.signature(self.handler).parameters:
            app_commands.describe(ladder="Which ladder, if not this channel's.")(command)
        *group, name = self.path.split()
        command = app_commands.command(name=name)(command)
        (_group(tree, *group) if group else tree).add_command(command)


def _group(tree: app_commands.CommandTree[LadderBot], name: str) -> app_commands.Group:
    group = tree.get_command(name)
    if not isinstance(group, app_commands.Group):
        description, audience = GROUPS[name]
        needs = discord.Permissions(**{audience.permission: True})
        group = app_commands.Group(name=name, description=description, default_permissions=needs)
        tree.add_command(group)
    return group


def slash(path: str, *, private: bool | None = None) -> Callable[[Handler], Slash]:
    """The docstring describes the command and its options. Staff commands answer privately."""
    return lambda handler: Slash(path, handler, " " in path if private is None else private)


def add_commands(bot: LadderBot, *commands: Slash) -> None:
    for command in commands:
        command.add_to(bot.tree)


ACTIONS: dict[str, Handler] = {}


def action(name: str, audience: Audience | None = None) -> Callable[[Handler], Handler]:
    """Answer the buttons, menus and forms whose custom id starts with this name.

    The id holds all of the arguments, so a button works for as long as its message exists.
    """

    def register(handler: Handler) -> Handler:
        parameters = list(inspect.signature(handler).parameters.values())[1:]

        @wraps(handler)
        async def routed(call: Call, *texts: str) -> None:
            if audience:
                audience.check(call)
            await handler(call, *(p.annotation(t) for p, t in zip(parameters, texts, strict=True)))

        ACTIONS[name] = routed
        return handler

    return register
