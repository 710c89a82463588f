"""Leaderboards, profiles, match histories and charts."""

from collections.abc import Sequence
from typing import Literal

import discord
from discord.app_commands import Range

from bot.app import LadderBot
from bot.ladder.core.players import Who
from bot.ladder.views import boards, history, profiles
from bot.records.standings import LAST_CLOSE, LIVE
from cogs.cards.board import board_card
from cogs.cards.player import chart_card, history_card, profile_card, with_chart
from cogs.common.call import Call, person
from cogs.common.commands import action, add_commands, slash
from cogs.common.options import LadderName, PlayerName, whom

SPANS = {"month": 5, "3 months": 13, "6 months": 26, "year": 52, "season": 0, "all time": None}


@slash("leaderboard")
async def leaderboard(
    call: Call,
    page: Range[int, 1] = 1,
    last_close: bool = False,
    season: Range[int, 1] | None = None,
    ladder: LadderName | None = None,
) -> None:
    """Show the standings.

    Args:
        page: The page to open.
        last_close: Show the standings as they were when last week closed.
        season: Show the final standings of this past season.
    """
    board = season or (LAST_CLOSE if last_close else LIVE)
    await call.send(board_card(await call.read(boards.leaderboard, ladder, board, page)))


@action("board")
async def turn_board(call: Call, ladder_id: int, board: int, page: int) -> None:
    await call.turn_to(board_card(await call.read(boards.leaderboard, ladder_id, board, page)))


@action("my-place")
async def my_place(call: Call, ladder_id: int, board: int) -> None:
    page = await call.read(boards.leaderboard, ladder_id, board, None)
    await call.turn_to(board_card(page, viewer=call.user.user_id))


@slash("profile")
async def profile(
    call: Call,
    player: discord.User | None = None,
    guest: PlayerName | None = None,
    ladder: LadderName | None = None,
) -> None:
    """Show a player's rating, rank, record and form.

    Args:
        player: Whose profile, if not yours.
        guest: Someone who was imported by name, or has left.
    """
    await call.send(
        profile_card(await call.read(profiles.profile, ladder, whom(call, player, guest)))
    )


@slash("history")
async def show_history(
    call: Call,
    player: discord.User | None = None,
    guest: PlayerName | None = None,
    ladder: LadderName | None = None,
) -> None:
    """List a player's matches, with what each did to their rating.

    Args:
        player: Whose matches, if not yours.
        guest: Someone who was imported by name, or has left.
    """
    await call.send(
        history_card(await call.read(history.history, ladder, whom(call, player, guest), 1))
    )


@action("history")
async def turn_history(call: Call, ladder_id: int, player_id: int, page: int) -> None:
    await call.turn_to(history_card(await call.read(history.history, ladder_id, player_id, page)))


@action("history-of")
async def history_of(call: Call, ladder_id: int, player_id: int) -> None:
    page = await call.read(history.history, ladder_id, player_id, 1)
    await call.send(history_card(page), private=True)


@slash("chart")
async def chart(
    call: Call,
    player: discord.User | None = None,
    player2: discord.User | None = None,
    player3: discord.User | None = None,
    player4: discord.User | None = None,
    player5: discord.User | None = None,
    range: Literal["month", "3 months", "6 months", "year", "season", "all time"] = "all time",
    guest: PlayerName | None = None,
    ladder: LadderName | None = None,
) -> None:
    """Draw a player's rating week by week, alone or beside others.

    Args:
        player: Whose rating, if not yours.
        player2: Someone to compare with.
        player3: A third player.
        player4: A fourth player.
        player5: A fifth player.
        range: How far back to go.
        guest: Someone who was imported by name, or has left.
    """
    others = map(person, filter(None, (player2, player3, player4, player5)))
    await _send_chart(call, ladder, [whom(call, player, guest), *others], SPANS[range])


@action("chart-of")
async def chart_of(call: Call, ladder_id: int, player_id: int) -> None:
    call.private = True
    await _send_chart(call, ladder_id, [player_id], None)


async def _send_chart(
    call: Call, which: str | int | None, whose: Sequence[Who], weeks: int | None
) -> None:
    ladder, curves = await call.read(profiles.curves, which, whose, weeks)
    card = chart_card(ladder, curves)
    await call.send(await call.slowly(with_chart(call.bot, card, ladder, curves)))


async def setup(bot: LadderBot) -> None:
    add_commands(bot, leaderboard, profile, show_history, chart)
