"""/ladder board and /ladder queue-panel: posting the messages that keep themselves current."""

import discord
from discord import app_commands

from bot.errors import LadderError
from bot.ladder.core import ladders
from bot.ladder.upkeep import panels
from bot.records.panels import Panel, PanelKind
from bot.words import _
from cogs.common.api import check_postable
from cogs.common.call import Call, Interaction
from cogs.common.card import Card
from cogs.common.cog import LadderCog
from cogs.common.options import LadderName, ladder_option
from cogs.common.text import Markup
from cogs.replies.panels import panel_card

Postable = discord.TextChannel | discord.VoiceChannel | discord.Thread


async def post_panel(call: Call, ladder_id: int, kind: PanelKind, channel: Postable) -> Markup:
    """Returns a link to it."""
    card, digest = await call.patiently(panel_card(call.service, ladder_id, kind))
    message = await call.patiently(channel.send(**card.to_send()))
    await call.write(panels.install, ladder_id, Panel(kind, channel.id, message.id, digest))
    return Markup(message.jump_url)


async def _post(
    call: Call, kind: PanelKind, which: str | None, to: discord.TextChannel | None
) -> None:
    channel = to or call.interaction.channel
    if not isinstance(channel, Postable):
        raise LadderError(_("Choose a text channel for it."))
    check_postable(channel, call.member)
    ladder = await call.write(ladders.playable, which)
    link = await post_panel(call, ladder.id, kind, channel)
    await call.send(
        Card(
            content=_(
                "Posted: {link}. I'll keep it current, in place of any earlier one.", link=link
            )
        )
    )


class Panels(LadderCog):
    @app_commands.command()
    @ladder_option
    async def board(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Post a leaderboard that keeps itself current.

        Args:
            channel: Where, if not here.
        """
        call = Call(interaction, private=True)
        await _post(call, "board", ladder, channel)

    @app_commands.command(name="queue-panel")
    @ladder_option
    async def queue_panel(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Post a standing panel with Join and Leave buttons for the queue.

        Args:
            channel: Where, if not here.
        """
        call = Call(interaction, private=True)
        await _post(call, "queue", ladder, channel)
