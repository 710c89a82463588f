"""Leaderboards, profiles and match histories."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.app import LadderBot
from bot.ladder.core.players import Who
from bot.ladder.views import boards, history, profiles
from bot.records.standings import LAST_CLOSE, LIVE
from cogs.cards.board import board_card
from cogs.cards.player import history_card
from cogs.cards.profile import details_card
from cogs.common.call import Call, Interaction
from cogs.common.card import Card
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, PlayerName, ladder_option, whom
from cogs.common.router import Audience
from cogs.replies.profiles import send_profile


async def _board(call: Call, which: str | int | None, board: int, page: int, order: str) -> Card:
    found = await call.read(boards.leaderboard, which, board, page, order)
    with call.for_its_readers(found.ladder):
        return board_card(found)


async def _history(call: Call, which: str | int | None, whose: Who, page: int) -> Card:
    found = await call.read(history.history, which, whose, page)
    with call.for_its_readers(found.ladder):
        return history_card(found)


class Standings(LadderCog):
    @app_commands.command()
    @ladder_option
    async def leaderboard(
        self,
        interaction: Interaction,
        page: Range[int, 1] = 1,
        last_close: bool = False,
        season: Range[int, 1] | None = None,
        sort: Literal["score", "rating", "wins", "games"] = "score",
        ladder: LadderName | None = None,
    ) -> None:
        """Show the standings.

        Args:
            page: The page to open.
            last_close: Show the standings as they were when last week closed.
            season: Show the final standings of this past season.
            sort: What to list the players by. Their ranks stay the same.
        """
        call = Call(interaction)
        board = season or (LAST_CLOSE if last_close else LIVE)
        await call.send(await _board(call, ladder, board, page, sort))

    @component("board", Audience.EVERYONE)
    async def turn_board(self, call: Call, ladder_id: int, board: int, page: int) -> None:
        await call.turn_to(await _board(call, ladder_id, board, page, "score"))

    @component("sort-board", Audience.EVERYONE)
    async def sort_board(
        self, call: Call, ladder_id: int, board: int, order: str, page: int = 1
    ) -> None:
        await call.turn_to(await _board(call, ladder_id, board, page, order))

    @component("my-place", Audience.EVERYONE)
    async def my_place(self, call: Call, ladder_id: int, board: int, order: str = "score") -> None:
        page = await call.read(boards.leaderboard, ladder_id, board, None, order)
        # It says "you", which is true for one reader only.
        await call.replace(board_card(page, viewer=call.user.user_id))

    @app_commands.command()
    @ladder_option
    async def profile(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        guest: PlayerName | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Show a player's rating, rank, record and form.

        Args:
            player: Whose profile, if not yours.
            guest: Someone who is a guest, or has left.
        """
        call = Call(interaction)
        found = await call.read(profiles.profile, ladder, whom(call, player, guest))
        await send_profile(call, found, player or interaction.user)

    @component("details-of", Audience.EVERYONE)
    async def details_of(self, call: Call, ladder_id: int, player_id: int) -> None:
        found = await call.read(profiles.profile, ladder_id, player_id)
        await call.send(details_card(found), private=True)

    @app_commands.command(name="history")
    @ladder_option
    async def show_history(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        guest: PlayerName | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """List a player's matches, with what each did to their rating.

        Args:
            player: Whose matches, if not yours.
            guest: Someone who is a guest, or has left.
        """
        call = Call(interaction)
        await call.send(await _history(call, ladder, whom(call, player, guest), 1))

    @component("history", Audience.EVERYONE)
    async def turn_history(self, call: Call, ladder_id: int, player_id: int, page: int) -> None:
        await call.turn_to(await _history(call, ladder_id, player_id, page))

    @component("history-of", Audience.EVERYONE)
    async def history_of(self, call: Call, ladder_id: int, player_id: int) -> None:
        page = await call.read(history.history, ladder_id, player_id, 1)
        await call.send(history_card(page), private=True)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(Standings(bot))
