"""Whatever goes wrong in a command or a component ends here, as one private reply."""

import logging
from contextlib import suppress

import discord
from discord.app_commands import AppCommandError

from bot.errors import LadderError
from bot.ladder.core import previews
from bot.ladder.service import storage_trouble
from bot.words import _, joined, render
from cogs.common.call import Call, Interaction
from cogs.common.card import Card, Row, button, route
from cogs.common.text import Markup, Text, clipped, escape, when

log = logging.getLogger(__name__)


def explained(error: BaseException) -> Text:
    if isinstance(error, LadderError):
        text = "\n".join(map(escape, clipped(render(error.words), 900).splitlines()))
        again = _("You can try again {when}.", when=when(error.until)) if error.until else None
        return joined(" ", Markup(text), again, Markup(error.link) if error.link else None)
    if isinstance(error, discord.RateLimited):
        log.warning("Discord put off a call: %s", error)
        return _("Discord has asked me to slow down. Try again in a few minutes.")
    if isinstance(error, discord.HTTPException):
        log.warning("Discord refused a call: %s", error)
        return _("Discord had trouble with that, but it may have gone through. Check first.")
    trouble = storage_trouble(error)
    log.error(LadderError(trouble) if trouble else "An interaction failed", exc_info=error)
    return trouble or _("That failed on our side, and the host's log says why.")


async def _way_back(call: Call) -> list[Row]:
    """To the form that was refused, if it was one."""
    if not (refused := call.interaction.extras.get("refused")):
        return []
    try:
        preview_id = await call.patiently(call.service.jot(previews.keep, refused))
    except Exception:  # The refusal matters more than its button.
        log.warning("A refused form could not be kept", exc_info=True)
        return []
    return [[button(_("Try again"), route("pick-again", preview_id), discord.ButtonStyle.primary)]]


async def on_error(interaction: Interaction, error: AppCommandError) -> None:
    call = interaction.extras.get("call") or Call(interaction)
    cause = error.__cause__ or error
    card = Card(content=explained(cause))
    if isinstance(cause, LadderError):  # After any other failure, it may have gone through.
        card.rows = await _way_back(call)
    with suppress(discord.HTTPException):
        await call.send(card, private=True)
