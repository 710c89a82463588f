"""Arranging a game: challenges, rematches, cancelling and substitutes."""

from typing import Any

import discord
from discord import SelectOption, app_commands, ui

from bot.app import LadderBot
from bot.ladder.core import players
from bot.ladder.core.context import Person
from bot.ladder.core.players import Guest
from bot.ladder.play import challenges, showing
from bot.ladder.play.tables import lobby
from bot.ladder.views import rivals
from bot.names import MAX_NAME
from bot.words import _, render
from cogs.cards.games.private import open_list
from cogs.cards.rivals import suggestions_card
from cogs.common.call import Call, Interaction
from cogs.common.card import route
from cogs.common.cog import LadderCog, component
from cogs.common.options import BestOf, GuestName, LadderName, ladder_option, member_or_guest
from cogs.common.router import Audience
from cogs.replies.forms import answers, show_form
from cogs.replies.games import offer, others_if_refused, post, redraw
from cogs.replies.teams import own_pickers, picked, teams_if_needed


async def _challenge(
    call: Call, which: str | int | None, opponent: Person | Guest, best_of: int | None = None
) -> None:
    then = route("team-series", best_of) if best_of else "team-challenge"
    async with teams_if_needed(call, then, own_pickers(opponent)):
        await offer(call, call.write(challenges.challenge, which, [], [opponent], best_of))


class Play(LadderCog):
    @app_commands.command()
    @ladder_option
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        guest: GuestName | None = None,
        ladder: LadderName | None = None,
        best_of: BestOf | None = None,
    ) -> None:
        """Challenge someone to a rated match, or anyone who wants one.

        Args:
            opponent: Who you want to play. Leave it out for an open challenge.
            guest: Who you want to play, if they aren't on Discord.
            best_of: Play a series of this many games, which counts as one result.
        """
        call = Call(interaction)
        if opponent or guest:
            await _challenge(call, ladder, member_or_guest(opponent, guest), best_of)
            return
        await offer(call, call.write(lobby.open_table, ladder, best_of, challenge=True))
        played, found = await call.read(rivals.challengeable, ladder)
        if found:
            await call.send(suggestions_card(played, found, call.service.now), private=True)

    @component("take-challenge", Audience.EVERYONE)
    async def take_challenge(self, call: Call, game_id: int) -> None:
        async with others_if_refused(call):
            await redraw(call, await call.write(lobby.take_challenge, game_id))

    @component("challenge", Audience.EVERYONE)
    async def challenge_suggested(self, call: Call, ladder_id: int, player_id: int) -> None:
        await _challenge(call, ladder_id, await call.read(players.as_member, player_id))

    @component("team-challenge", Audience.EVERYONE)
    async def team_challenge(self, call: Call, ladder_id: int) -> None:
        await offer(call, call.write(challenges.challenge, ladder_id, *picked(call)))

    @component("team-series", Audience.EVERYONE)
    async def team_series(self, call: Call, best_of: int, ladder_id: int) -> None:
        await offer(call, call.write(challenges.challenge, ladder_id, *picked(call), best_of))

    @component("rematch", Audience.ITS_OWNERS)
    async def rematch(self, call: Call, game_id: int) -> None:
        await offer(call, call.write(challenges.rematch, game_id))

    @app_commands.command(name="challenges")
    async def my_challenges(self, interaction: Interaction) -> None:
        """List your open challenges and unconfirmed results."""
        call = Call(interaction, private=True)
        await call.send(open_list(await call.read(showing.mine), call.user.user_id))

    @component("repost", Audience.ITS_OWNERS)
    async def repost(self, call: Call) -> None:
        await self.show(call, int(call.data["values"][0]))

    @component("show", Audience.ITS_OWNERS)
    async def show(self, call: Call, game_id: int) -> None:
        await post(call, await call.read(showing.to_repost, game_id))

    @component("accept", Audience.ITS_OWNERS)
    async def accept(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(challenges.accept, game_id))

    @component("decline", Audience.ITS_OWNERS)
    async def decline(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(challenges.decline, game_id))

    @component("cancel", Audience.ITS_OWNERS)
    async def cancel(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(challenges.cancel, game_id))

    @component("play-on", Audience.ITS_OWNERS)
    async def play_on(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(challenges.play_on, game_id))

    @component("sub-out", Audience.ITS_OWNERS)
    async def sub_out(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(challenges.offer_place, game_id))

    @component("step-in", Audience.EVERYONE)
    async def step_in(self, call: Call, game_id: int, leaver_id: int) -> None:
        await redraw(call, await call.write(challenges.step_in, game_id, leaver_id))

    @component("guest-sub", Audience.ITS_OWNERS)
    async def ask_for_guest_substitute(self, call: Call, game_id: int) -> None:
        seats = await call.service.read(challenges.replaceable, game_id)
        options = [SelectOption(label=s.player.name, value=str(s.player.id)) for s in seats]
        leaving: ui.Select[Any] = ui.Select(custom_id="out", options=options)
        joining: ui.TextInput[Any] = ui.TextInput(
            custom_id="guest",
            placeholder=render(_("Leave it empty to let a member step in")),
            required=False,
            max_length=MAX_NAME,
        )
        fields = [(_("Who leaves"), leaving), (_("The guest who takes their place"), joining)]
        await show_form(call, _("Substitute"), route("guest-subbed", game_id), fields)

    @component("guest-subbed", Audience.ITS_OWNERS)
    async def substitute_guest(self, call: Call, game_id: int) -> None:
        leaver, typed = int(answers(call)["out"][0]), answers(call).get("guest")
        await redraw(call, await call.write(challenges.substitute_guest, game_id, leaver, typed))


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Play(bot))
