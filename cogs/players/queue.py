"""/queue, and the Join and Leave buttons."""

from typing import Literal

from discord import app_commands

from bot.app import LadderBot
from bot.ladder.play import queue
from bot.ladder.play.showing import GameView
from bot.words import _
from cogs.cards.queue import paused_card, queue_card
from cogs.common.api import is_shut_out_of, may_send
from cogs.common.call import Call, Interaction
from cogs.common.card import Card
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, ladder_option
from cogs.common.router import Audience
from cogs.replies.games import post


async def _join(call: Call, which: str | int | None) -> None:
    channel, may = call.interaction.channel, call.interaction.app_permissions
    postable = may_send(channel, may) and may.embed_links and not is_shut_out_of(channel)
    channel_id = call.interaction.channel_id if postable else None
    try:
        view = await call.write(queue.join, which, channel_id)
    except queue.Paused as pause:
        await call.send(paused_card(pause), private=True)
        return
    if isinstance(view, GameView):
        await post(call, view)
    elif any(entry.player.user_id == call.user.user_id for entry in view.waiting):
        await call.replace(queue_card(view, call.user.user_id))
    else:
        found = _("Match found. Tap **Ready** on its card. If none appears, use /queue again.")
        await call.replace(Card(content=found))


async def _leave(call: Call, which: str | int | None) -> None:
    await call.replace(queue_card(await call.write(queue.leave, which), call.user.user_id))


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
            await (_join if action == "join" else _leave)(call, ladder)

    @component("join-queue", Audience.EVERYONE)
    async def join(self, call: Call, ladder_id: int) -> None:
        await _join(call, ladder_id)

    @component("leave-queue", Audience.EVERYONE)
    async def leave(self, call: Call, ladder_id: int) -> None:
        await _leave(call, ladder_id)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Queue(bot))
