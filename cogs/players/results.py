"""Reporting, confirming, disputing and fixing a result."""

from typing import Any

import discord
from discord import SelectOption, app_commands, ui

from bot.app import LadderBot
from bot.ladder.play import fixes, reports, results, showing
from bot.ladder.play.reports import PlayerReport
from bot.ladder.views import explanations
from bot.records.matches import LOSS, WIN
from bot.scores import MAX_SCORE
from bot.words import _, render
from cogs.cards.games.private import fix_menu
from cogs.cards.why import why_card
from cogs.common.call import Call, Interaction
from cogs.common.card import route
from cogs.common.cog import LadderCog, component
from cogs.common.options import (
    RESULTS,
    GuestName,
    LadderName,
    Result,
    ladder_option,
    member_or_guest,
)
from cogs.common.router import Audience
from cogs.replies.forms import answers, show_form
from cogs.replies.games import answer_report, redraw
from cogs.replies.teams import own_pickers, picked, teams_if_needed


def _series(ours: int, theirs: int) -> tuple[float, str]:
    return WIN if ours > theirs else LOSS, f"{ours}-{theirs}"


class Results(LadderCog):
    @app_commands.command()
    @ladder_option
    async def report(
        self,
        interaction: Interaction,
        result: Result,
        opponent: discord.User | None = None,
        guest: GuestName | None = None,
        score: str | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Report a match that you played. It counts when your opponent confirms it.

        Args:
            opponent: Who you played.
            guest: Who you played, if they aren't on Discord.
            result: How it went for you.
            score: Yours first, like 3-1.
        """
        call, rival, own = Call(interaction), member_or_guest(opponent, guest), RESULTS[result]
        async with teams_if_needed(
            call, route("team-report", own), own_pickers(rival), score=score
        ):
            await answer_report(
                call, await call.write(reports.report, ladder, [], [rival], own, score)
            )

    @component("team-report", Audience.EVERYONE)
    async def team_report(self, call: Call, result: float, ladder_id: int) -> None:
        score = answers(call).get("score") or None
        await answer_report(
            call, await call.write(reports.report, ladder_id, *picked(call), result, score)
        )

    @component("same-game", Audience.ITS_OWNERS)
    async def same_game(self, call: Call, preview_id: int, game_id: int) -> None:
        await answer_report(
            call, await call.write(reports.same_game, preview_id, game_id, PlayerReport), same=True
        )

    @component("another-game", Audience.ITS_OWNERS)
    async def another_game(self, call: Call, preview_id: int) -> None:
        await answer_report(call, await call.write(reports.another_game, preview_id, PlayerReport))

    @component("result", Audience.ITS_OWNERS)
    async def tap_result(self, call: Call, game_id: int, result: float, ballot: int = 0) -> None:
        await redraw(call, await call.write(results.tap, game_id, result, ballot=ballot))

    @component("result-of-series", Audience.ITS_OWNERS)
    async def tap_series(self, call: Call, game_id: int, ours: int, theirs: int) -> None:
        await redraw(call, await call.write(results.tap, game_id, *_series(ours, theirs)))

    @component("score", Audience.ITS_OWNERS)
    async def ask_for_score(self, call: Call, game_id: int) -> None:
        await call.service.read(showing.to_repost, game_id)
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id="score", placeholder="3-1", max_length=MAX_SCORE, required=False
        )
        labels = {"win": _("I won"), "loss": _("I lost"), "draw": _("Draw")}
        options = [SelectOption(label=render(label), value=key) for key, label in labels.items()]
        menu: ui.Select[Any] = ui.Select(
            custom_id="result", options=options, min_values=0, required=False
        )
        fields = [
            (_("The score, yours first"), box),
            (_("The result, if the score doesn't show it"), menu),
        ]
        await show_form(call, _("What was the score?"), route("score-given", game_id), fields)

    @component("score-given", Audience.ITS_OWNERS)
    async def give_score(self, call: Call, game_id: int) -> None:
        given = answers(call)
        result = RESULTS[given["result"][0]] if given.get("result") else None
        await redraw(
            call, await call.write(results.give_score, game_id, result, given.get("score") or None)
        )

    @component("confirm", Audience.ITS_OWNERS)
    async def confirm(self, call: Call, game_id: int, ballot: int) -> None:
        await redraw(call, await call.write(results.confirm, game_id, ballot))

    @component("confirm-all", Audience.ITS_OWNERS)
    async def confirm_all(self, call: Call, game_id: int, stamp: int) -> None:
        await redraw(call, await call.write(results.confirm_all, game_id, stamp))

    @component("dispute", Audience.ITS_OWNERS)
    async def dispute(self, call: Call, game_id: int, ballot: int) -> None:
        await redraw(call, await call.write(results.dispute, game_id, ballot))

    @component("withdraw", Audience.ITS_OWNERS)
    async def withdraw(self, call: Call, game_id: int, ballot: int) -> None:
        await redraw(call, await call.write(results.withdraw, game_id, ballot))

    @component("fix", Audience.ITS_OWNERS)
    async def open_fix_menu(self, call: Call, game_id: int) -> None:
        await call.send(
            fix_menu(await call.read(fixes.to_fix, game_id), call.user.user_id), private=True
        )

    @component("fix-result", Audience.ITS_OWNERS)
    async def fix_result(self, call: Call, game_id: int, result: float, ballot: int) -> None:
        await redraw(call, await call.write(fixes.tap, game_id, result, ballot=ballot))

    @component("fix-result-of-series", Audience.ITS_OWNERS)
    async def fix_series(self, call: Call, game_id: int, ours: int, theirs: int) -> None:
        await redraw(call, await call.write(fixes.tap, game_id, *_series(ours, theirs)))

    @component("fix-not-played", Audience.ITS_OWNERS)
    async def fix_not_played(self, call: Call, game_id: int) -> None:
        await redraw(call, await call.write(fixes.tap, game_id, None))

    @component("why", Audience.EVERYONE)
    async def why(self, call: Call, number: int) -> None:
        await call.send(why_card(await call.read(explanations.explain, number)), private=True)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Results(bot))
