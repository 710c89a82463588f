"""Challenging, reporting and confirming."""

import discord

from bot.app import LadderBot
from bot.ladder.core import players
from bot.ladder.core.context import Person
from bot.ladder.play import challenges, games, results
from bot.ladder.views import explanations
from bot.records.chores import ChoreKind
from bot.records.games import State
from cogs.cards.game import awaited, calling, open_list, reported
from cogs.cards.why import why_card
from cogs.common.call import Call, person
from cogs.common.commands import action, add_commands, slash
from cogs.common.forms import answers
from cogs.common.game_messages import post, redraw
from cogs.common.options import RESULTS, LadderName, Result
from cogs.common.teams import picked, teams_if_needed


@slash("challenge")
async def challenge(call: Call, opponent: discord.User, ladder: LadderName | None = None) -> None:
    """Challenge someone to a rated match.

    Args:
        opponent: Who you want to play.
    """
    await _challenge(call, ladder, person(opponent))


@action("challenge")
async def challenge_suggested(call: Call, ladder_id: int, player_id: int) -> None:
    await _challenge(call, ladder_id, await call.read(players.as_member, player_id))


async def _challenge(call: Call, which: str | int | None, opponent: Person) -> None:
    async with teams_if_needed(call, ["team-challenge"], _pickers(opponent)):
        await post(call, await call.write(challenges.challenge, which, [], [opponent]))


def _pickers(opponent: Person) -> dict[str, Person | None]:
    return {"Your team-mates": None, "Opponents": opponent}


@action("team-challenge")
async def team_challenge(call: Call, ladder_id: int) -> None:
    await post(call, await call.write(challenges.challenge, ladder_id, *picked(call)))


@slash("report")
async def report(
    call: Call,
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
    rival, outcome = person(opponent), RESULTS[result]
    async with teams_if_needed(call, ["team-report", outcome], _pickers(rival), score=score):
        await post(call, await call.write(results.report, ladder, [], [rival], outcome, score))


@action("team-report")
async def team_report(call: Call, result: float, ladder_id: int) -> None:
    score = answers(call).get("score") or None
    await post(call, await call.write(results.report, ladder_id, *picked(call), result, score))


@slash("challenges", private=True)
async def my_challenges(call: Call) -> None:
    """List your open challenges and unconfirmed results."""
    await call.send(open_list(await call.read(games.mine), call.user.user_id))


@action("repost")
async def repost(call: Call) -> None:
    await post(call, await call.read(games.show, int(call.data["values"][0])))


@action("accept")
async def accept(call: Call, game_id: int) -> None:
    view = await call.write(challenges.accept, game_id)
    await redraw(call, view)
    if view.game.state is State.ACCEPTED:  # An edit notifies nobody.
        others = [s.player for s in view.game.seats if s.player.id != view.game.acted_by]
        await call.send(calling(others, "your match is on."))


@action("decline")
async def decline(call: Call, game_id: int) -> None:
    view = await call.write(challenges.decline, game_id)
    await redraw(call, view)
    if view.game.origin == "queue":
        call.nudge(ChoreKind.QUEUE, ChoreKind.NOTICE, ChoreKind.PANELS)


@action("cancel")
async def cancel(call: Call, game_id: int) -> None:
    await redraw(call, await call.write(challenges.cancel, game_id))


@action("result")
async def report_by_button(call: Call, game_id: int, result: float) -> None:
    view = await call.write(results.report_accepted, game_id, result)
    await redraw(call, view)
    if waiting := awaited(view.game):
        await call.send(calling(waiting, f"please confirm above: {reported(view.game)}."))


@action("confirm")
async def confirm(call: Call, game_id: int, reports: int) -> None:
    await redraw(call, await call.write(results.confirm, game_id, reports))


@action("dispute")
async def dispute(call: Call, game_id: int, reports: int) -> None:
    await redraw(call, await call.write(results.dispute, game_id, reports))
    call.nudge(ChoreKind.NOTICE)


@action("withdraw")
async def withdraw(call: Call, game_id: int, reports: int) -> None:
    await redraw(call, await call.write(results.withdraw, game_id, reports))


@action("why")
async def why(call: Call, number: int) -> None:
    await call.send(why_card(await call.read(explanations.explain, number)), private=True)


async def setup(bot: LadderBot) -> None:
    add_commands(bot, challenge, report, my_challenges)
