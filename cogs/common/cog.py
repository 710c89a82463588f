"""What a cog has besides commands and listeners: answers to its components, and its chores."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from discord.ext import commands

from bot.app import LadderBot
from bot.records.chores import ChoreKind
from cogs.common.call import admit
from cogs.common.router import Audience, Handler, Router

type Method = Callable[..., Awaitable[Any]]


@dataclass(frozen=True, slots=True)
class _Component:
    name: str
    audience: Audience


def component[M: Method](name: str, audience: Audience) -> Callable[[M], M]:
    """Answer the buttons, menus and forms whose custom id starts with this name.

    The id holds the method's arguments too, so a button works for as long as its message exists.
    """
    return _marking(_Component(name, audience))


def chore[M: Method](kind: ChoreKind) -> Callable[[M], M]:
    """Do this kind of chore. The method may be run twice, and is tried again later if it raises."""
    return _marking(kind)


def _marking[M: Method](duty: _Component | ChoreKind) -> Callable[[M], M]:
    def mark(method: M) -> M:
        vars(method)["duty"] = duty
        return method

    return mark


class LadderCog(commands.Cog):
    needs_bot_user = True
    """Whether it is refused in a server that added the commands without the bot."""

    def __init__(self, bot: LadderBot) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        router = self.bot.get_cog("Router")
        assert isinstance(router, Router)
        for topic in type(self).__mro__:
            for method in vars(topic).values():
                match getattr(method, "duty", None):
                    case _Component(name, audience):
                        router.add(
                            name, Handler(method.__get__(self), audience, self.needs_bot_user)
                        )
                    case ChoreKind() as kind:
                        self.bot.ticker.add(kind, method.__get__(self))

    def interaction_check(self, interaction: Any, /) -> bool:
        admit(interaction, needs_bot_user=self.needs_bot_user)
        return True
