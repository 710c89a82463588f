"""/queue, and the buttons of its panel and its parties."""

from typing import Any, Literal

from discord import app_commands, ui

from bot.app import LadderBot
from bot.ladder.play import queue, queue_parties, queue_pings
from bot.ladder.play.showing import GameView
from bot.words import _
from cogs.cards.queue import party_card, queue_card
from cogs.common import text
from cogs.common.api import is_shut_out_of, may_send
from cogs.common.call import Call, Interaction
from cogs.common.card import Card, embed, route
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, ladder_option
from cogs.common.router import Audience
from cogs.replies import queue_role
from cogs.replies.forms import picked_members, show_form
from cogs.replies.games import post


def _postable_channel(call: Call) -> int | None:
    channel, may = call.interaction.channel, call.interaction.app_permissions
    postable = may_send(channel, may) and may.embed_links and not is_shut_out_of(channel)
    return call.interaction.channel_id if postable else None


async def _join(call: Call, which: str | int | None) -> None:
    view = await call.write(queue.join, which, _postable_channel(call))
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

    @component("party", Audience.EVERYONE)
    async def pick_friends(self, call: Call, ladder_id: int) -> None:
        ladder = await call.service.read(queue_parties.ladder_for, ladder_id)
        menu: ui.UserSelect[Any] = ui.UserSelect(
            custom_id="friends", max_values=ladder.settings.team_size - 1, required=True
        )
        fields = [(_("Who do you want on your team?"), menu)]
        await show_form(call, _("Join with friends"), route("party-picked", ladder_id), fields)

    @component("party-picked", Audience.EVERYONE)
    async def invite(self, call: Call, ladder_id: int) -> None:
        friends = picked_members(call, "friends")
        view = await call.write(queue_parties.invite, ladder_id, friends, _postable_channel(call))
        await call.send(party_card(view), private=False)

    @component("party-yes", Audience.ITS_OWNERS)
    async def accept(self, call: Call, party_id: int) -> None:
        view = await call.write(queue_parties.accept, party_id, _postable_channel(call))
        await call.update(party_card(view))

    @component("party-no", Audience.ITS_OWNERS)
    async def decline(self, call: Call, party_id: int) -> None:
        view = await call.write(queue_parties.decline, party_id, _postable_channel(call))
        await call.update(party_card(view))

    @component("queue-pings", Audience.EVERYONE)
    async def toggle_pings(self, call: Call, ladder_id: int) -> None:
        role = await call.read(queue_pings.role_of, ladder_id)
        if await call.patiently(queue_role.toggle(call.member, role)):
            done = _(
                "🔔 Pings are on: you'll hear when the queue needs players. Tap again to stop."
            )
        else:
            done = _("🔕 Pings are off.")
        await call.send(Card(embed(_("Queue pings"), done)), private=True)

    @component("ask-for-players", Audience.EVERYONE)
    async def ask_for_players(self, call: Call, ladder_id: int) -> None:
        role = await call.read(queue_pings.role_of, ladder_id)
        queue_role.check_pingable(call.member.guild, role)
        await call.write(queue.ask_for_players, ladder_id)
        done = _("I'm pinging {role}.", role=text.role(role))
        await call.send(Card(embed(_("Queue pings"), done)), private=True)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Queue(bot))
