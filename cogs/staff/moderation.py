"""/mod: correcting results, and the log."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from bot.errors import LadderError
from bot.ladder.core import log, matches
from bot.ladder.staff import bulk_voids, corrections
from bot.ladder.staff.editing import edits
from bot.words import _, joined, render
from cogs.cards.staff import log_card
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog, component
from cogs.common.options import (
    GuestName,
    LadderName,
    PlayerName,
    Suggested,
    ladder_option,
    member_or_guest,
    one_of,
)
from cogs.common.router import Audience
from cogs.common.text import clipped
from cogs.replies.changes import show_change, show_preview


class _MatchNumbers(Suggested):
    def __init__(self, *, void: bool) -> None:
        self.void = void

    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        service = Call(interaction).service
        found = await service.read(matches.suggestions, str(value), void=self.void)
        return [
            Choice(name=clipped(f"#{number} {render(told)}", 100), value=str(number))
            for number, told in found
        ]


CountedMatch = Transform[str, _MatchNumbers(void=False)]
VoidMatch = Transform[str, _MatchNumbers(void=True)]
Reason = Range[str, 1, 200]


class Moderation(LadderCog):
    @app_commands.command()
    async def void(self, interaction: Interaction, match: CountedMatch, reason: Reason) -> None:
        """Stop a match from counting. It can be restored.

        Args:
            match: The number on its card.
            reason: Why, for the log.
        """
        call = Call(interaction, private=True)
        await show_change(call, await call.write(corrections.void, match, reason))

    @app_commands.command()
    async def restore(
        self,
        interaction: Interaction,
        match: VoidMatch,
        all_voided_with_it: bool = False,
        reason: Reason | None = None,
    ) -> None:
        """Make a voided match count again.

        Args:
            match: The number on its card.
            all_voided_with_it: Also restore the matches that were voided in the same step.
            reason: Why, for the log.
        """
        call = Call(interaction, private=True)
        if all_voided_with_it:
            await show_preview(call, await call.read(bulk_voids.voided_together, match, reason))
        else:
            await show_change(call, await call.write(corrections.restore, match, reason))

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        match: CountedMatch,
        winner: discord.User | None = None,
        draw: bool = False,
        score: str | None = None,
        date: str | None = None,
        guest_winner: PlayerName | None = None,
        order: Range[str, 1, 3000] | None = None,
        remove: PlayerName | None = None,
        add: discord.User | None = None,
        add_guest: GuestName | None = None,
        undo: bool = False,
        reason: Reason | None = None,
    ) -> None:
        """Change a match's result, players, score or date.

        Args:
            match: The number on its card.
            winner: Who really won, or anyone on the winning team.
            draw: It was really a draw.
            score: The winner's first, like 3-1.
            date: When it was really played, like 2026-03-31 19:00.
            guest_winner: The real winner, if they are a guest or have left.
            order: A table's real order, like Ann, Ben = Cy. Or points, like Ann 12, Ben 8, Cy dnf.
            remove: Someone who didn't play.
            add: Someone who did. They take the place of whoever is removed, or else the last.
            add_guest: The same, for a guest.
            undo: Take back this match's latest edit.
            reason: Why, for the log.
        """
        call = Call(interaction, private=True)
        won = one_of(winner, guest_winner) if winner or guest_winner else None
        added = member_or_guest(add, add_guest) if add or add_guest else None
        if not undo:
            change = await call.write(
                edits.edit,
                match,
                winner=won,
                draw=draw,
                score=score,
                order=order,
                remove=remove,
                add=added,
                date=date,
                reason=reason,
            )
        elif any([won, draw, score, order, remove, added, date]):
            raise LadderError(_("Take an edit back or make a new one, but not both at once."))
        else:
            change = await call.write(edits.undo, match, reason)
            again = _("Another undo would bring that edit back")
            change = replace(change, what=joined(". ", change.what, again))
        await show_change(call, change)

    @app_commands.command(name="void-pair")
    @ladder_option
    async def void_pair(
        self,
        interaction: Interaction,
        reason: Reason,
        player: discord.User | None = None,
        opponent: discord.User | None = None,
        since: str | None = None,
        until: str | None = None,
        guest: PlayerName | None = None,
        guest_opponent: PlayerName | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Void the matches between two players in a span of time.

        Args:
            player: One of the pair.
            opponent: The other.
            reason: Why, for the log.
            since: The first day or time, like 2026-03-31.
            until: The last day or time.
            guest: One of the pair, if they are a guest or were erased.
            guest_opponent: The other, if they are a guest or were erased.
        """
        call = Call(interaction, private=True)
        pair = one_of(player, guest), one_of(opponent, guest_opponent)
        await show_preview(
            call, await call.read(bulk_voids.pairs_matches, ladder, *pair, since, until, reason)
        )

    @app_commands.command(name="log")
    async def show_log(self, interaction: Interaction) -> None:
        """Show who changed what, when and why."""
        call = Call(interaction, private=True)
        await call.send(log_card(await call.read(log.page, 1)))

    @component("log", Audience.MODERATORS)
    async def turn_log(self, call: Call, page: int) -> None:
        await call.update(log_card(await call.read(log.page, page)))
