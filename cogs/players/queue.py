"""/queue, and the Join and Leave buttons."""

from typing import Literal

from discord import Thread, app_commands

from bot.app import LadderBot
from bot.errors import LadderError
from bot.ladder.play import queue
from bot.words import _
from cogs.cards.queue import queue_card
from cogs.common.call import Call, Interaction
from cogs.common.card import Card
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, ladder_option
from cogs.common.router import Audience


async def _join(call: Call, which: str | int | None) -> Card:
    channel, may = call.interaction.channel, call.interaction.app_permissions
    send = may.send_messages_in_threads if isinstance(channel, Thread) else may.send_messages
    if not (channel and send and may.view_channel and may.embed_links):
        raise LadderError(
            _("I can't post here, so I couldn't ping you. Join from another channel.")
        )
    view = await call.write(queue.join, which, channel.id)
    if any(entry.player.user_id == call.user.user_id for entry in view.waiting):
        return queue_card(view, call.user.user_id)
    return Card(content=_("Match found. Tap **Ready** on its card."))


async def _leave(call: Call, which: str | int | None) -> Card:
    view = await call.write(queue.leave, which)
    return queue_card(view, call.user.user_id)


class Queue(LadderCog):
    @app_commands.command(name="queue")
    @ladder_option
    async def show_queue(
        self,
        interaction: Interaction,
        action: Literal["join", "leave", "show"] = "join",
        ladder: LadderName | None = None,
    ) -> None:
        """Wait to be paired with someone near your level.

        Args:
            action: Join the queue, leave it, or see who is in it.
        """
        call = Call(interaction, private=True)
        if action == "show":
            await call.send(queue_card(await call.read(queue.show, ladder), call.user.user_id))
        else:
            await call.send(await (_join if action == "join" else _leave)(call, ladder))

    @component("join-queue", Audience.EVERYONE)
    async def join(self, call: Call, ladder_id: int) -> None:
        await call.turn_to(await _join(call, ladder_id))

    @component("leave-queue", Audience.EVERYONE)
    async def leave(self, call: Call, ladder_id: int) -> None:
        await call.turn_to(await _leave(call, ladder_id))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Queue(bot))
