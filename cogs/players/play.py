"""Challenging, reporting and confirming."""

import discord
from discord import app_commands

from bot.app import LadderBot
from bot.ladder.core import players
from bot.ladder.core.context import Person
from bot.ladder.play import challenges, games, results
from bot.ladder.views import explanations
from bot.records.games import State
from bot.words import _
from cogs.cards.game import awaited, calling, open_list, reported
from cogs.cards.why import why_card
from cogs.common.call import Call, Interaction, person
from cogs.common.card import route
from cogs.common.cog import LadderCog, component
from cogs.common.options import RESULTS, LadderName, Result, ladder_option
from cogs.common.router import Audience
from cogs.replies.forms import answers
from cogs.replies.games import post, redraw
from cogs.replies.teams import Picker, picked, teams_if_needed


async def _challenge(call: Call, which: str | int | None, opponent: Person) -> None:
    async with teams_if_needed(call, "team-challenge", _pickers(opponent)):
        await post(call, await call.write(challenges.challenge, which, [], [opponent]))


def _pickers(opponent: Person) -> list[Picker]:
    return [Picker(_("Your team-mates"), None), Picker(_("Opponents"), opponent)]


class Play(LadderCog):
    @app_commands.command()
    @ladder_option
    async def challenge(
        self, interaction: Interaction, opponent: discord.User, ladder: LadderName | None = None
    ) -> None:
        """Challenge someone to a rated match.

        Args:
            opponent: Who you want to play.
        """
        call = Call(interaction)
        await _challenge(call, ladder, person(opponent))

    @component("challenge", Audience.EVERYONE)
    async def challenge_suggested(self, call: Call, ladder_id: int, player_id: int) -> None:
        await _challenge(call, ladder_id, await call.read(players.as_member, player_id))

    @component("team-challenge", Audience.EVERYONE)
    async def team_challenge(self, call: Call, ladder_id: int) -> None:
        await post(call, await call.write(challenges.challenge, ladder_id, *picked(call)))

    @app_commands.command()
    @ladder_option
    async def report(
        self,
        interaction: Interaction,
        opponent: discord.User,
        result: Result,
        score: str | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Report a match that you played. It counts when your opponent confirms it.

        Args:
            opponent: Who you played.
            result: How it went for you.
            score: Yours first, like 3-1.
        """
        call = Call(interaction)
        rival, outcome = person(opponent), RESULTS[result]
        async with teams_if_needed(
            call, route("team-report", outcome), _pickers(rival), score=score
        ):
            await post(call, await call.write(results.report, ladder, [], [rival], outcome, score))

    @component("team-report", Audience.EVERYONE)
    async def team_report(self, call: Call, result: float, ladder_id: int) -> None:
        score = answers(call).get("score") or None
        await post(call, await call.write(results.report, ladder_id, *picked(call), result, score))

    @app_commands.command(name="challenges")
    async def my_challenges(self, interaction: Interaction) -> None:
        """List your open challenges and unconfirmed results."""
        call = Call(interaction, private=True)
        await call.send(open_list(await call.read(games.mine), call.user.user_id))

    @component("repost", Audience.ITS_OWNERS)
    async def repost(self, call: Call) -> None:
        await post(call, await call.read(games.show, int(call.data["values"][0])))

    @component("accept", Audience.ITS_OWNERS)
    async def accept(self, call: Call, game_id: int) -> None:
        view = await call.write(challenges.accept, game_id)
        await redraw(call, view)
        if view.game.state is State.ACCEPTED:  # An edit notifies nobody.
            others = [s.player for s in view.game.seats if s.player.id != view.game.acted_by]
            await call.send(calling(others, _("{mentions} your match is on.")))

    @component("decline", Audience.ITS_OWNERS)
    async def decline(self, call: Call, game_id: int) -> None:
        view = await call.write(challenges.decline, game_id)
        await redraw(call, view)

    @component("cancel", Audience.ITS_OWNERS)
    async def cancel(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(challenges.cancel, game_id))

    @component("result", Audience.ITS_OWNERS)
    async def report_by_button(self, call: Call, game_id: int, result: float) -> None:
        view = await call.write(results.report_accepted, game_id, result)
        await redraw(call, view)
        if waiting := awaited(view.game):
            await call.send(
                calling(
                    waiting,
                    _("{mentions} please confirm above: {result}.", result=reported(view.game)),
                )
            )

    @component("confirm", Audience.ITS_OWNERS)
    async def confirm(self, call: Call, game_id: int, reports: int) -> None:
        await redraw(call, await call.write(results.confirm, game_id, reports))

    @component("dispute", Audience.ITS_OWNERS)
    async def dispute(self, call: Call, game_id: int, reports: int) -> None:
        await redraw(call, await call.write(results.dispute, game_id, reports))

    @component("withdraw", Audience.ITS_OWNERS)
    async def withdraw(self, call: Call, game_id: int, reports: int) -> None:
        await redraw(call, await call.write(results.withdraw, game_id, reports))

    @component("why", Audience.ITS_OWNERS)
    async def why(self, call: Call, number: int) -> None:
        await call.send(why_card(await call.read(explanations.explain, number)), private=True)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Play(bot))
