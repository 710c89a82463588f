"""Hands each button, menu and form to its action."""

from discord import InteractionType

from bot.app import LadderBot
from bot.errors import LadderError
from cogs.common.call import Call, Interaction
from cogs.common.commands import ACTIONS


async def on_interaction(interaction: Interaction) -> None:
    if interaction.type in (InteractionType.component, InteractionType.modal_submit):
        call = Call(interaction)
        name, *arguments = call.data["custom_id"].split(":")
        await call.answer(ACTIONS.get(name, _retired), *arguments)


async def _retired(call: Call, *arguments: str) -> None:
    raise LadderError("That button no longer does anything. Run the command again.")


async def setup(bot: LadderBot) -> None:
    bot.add_listener(on_interaction)
