"""Hands each button, menu and form to the method that its custom id names."""

import inspect
from collections.abc import Awaitable, Callable
from enum import Enum, auto

from discord import InteractionType
from discord.app_commands import AppCommandError
from discord.ext import commands

from bot.app import LadderBot
from bot.errors import LadderError
from bot.words import _
from cogs.common.call import Call, Interaction, admit
from cogs.common.open_forms import OpenForms


class Audience(Enum):
    """Who may use a component."""

    EVERYONE = auto()
    ITS_OWNERS = auto()
    """A game's players or a preview's author. Only the rule can tell, in its own transaction."""
    REFEREES = auto()
    """Of one ladder, so the rule checks this too."""
    MODERATORS = auto()
    ORGANISERS = auto()
    ADMINISTRATORS = auto()

    def check(self, interaction: Interaction) -> None:
        if self is Audience.MODERATORS and not interaction.permissions.manage_messages:
            raise LadderError(_("You need the Manage Messages permission for that."))
        if self is Audience.ORGANISERS and not interaction.permissions.manage_guild:
            raise LadderError(_("You need the Manage Server permission for that."))
        if self is Audience.ADMINISTRATORS and not interaction.permissions.administrator:
            raise LadderError(_("You need the Administrator permission for that."))


class Handler:
    def __init__(
        self, method: Callable[..., Awaitable[None]], audience: Audience, needs_bot_user: bool
    ) -> None:
        self.method, self.audience, self.needs_bot_user = method, audience, needs_bot_user
        _call, *parameters = inspect.signature(method).parameters.values()
        self._types = [parameter.annotation for parameter in parameters]

    async def __call__(self, call: Call, arguments: list[str]) -> None:
        self.audience.check(call.interaction)
        values = (parse(text) for parse, text in zip(self._types, arguments, strict=False))
        await self.method(call, *values)


class Router(commands.Cog):
    def __init__(self, bot: LadderBot) -> None:
        self.bot = bot
        self.handlers: dict[str, Handler] = {}
        self.forms = OpenForms()

    def add(self, name: str, handler: Handler) -> None:
        if name in self.handlers:
            raise ValueError(f"Two components are called {name}")
        self.handlers[name] = handler

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        call = Call(interaction)
        name, *arguments = call.data["custom_id"].split(":")
        try:
            if interaction.type is InteractionType.modal_submit:
                interaction.extras["refused"] = self.forms.submitted(call)
            if not (handler := self.handlers.get(name)):
                raise LadderError(_("That button no longer does anything. Run the command again."))
            admit(interaction, needs_bot_user=handler.needs_bot_user)
            await handler(call, arguments)
        except AppCommandError as error:
            await self.bot.tree.on_error(interaction, error)
        except Exception as cause:
            wrapped = AppCommandError()
            wrapped.__cause__ = cause
            await self.bot.tree.on_error(interaction, wrapped)
