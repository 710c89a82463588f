"""/mod: dealing with players."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Transform

from bot.ladder.play import answering
from bot.ladder.staff import bans, bulk_voids, erasure, merges, unmerges
from bot.words import _, render
from cogs.cards.unanswered import unanswered_card
from cogs.common.call import Call, Interaction
from cogs.common.cog import LadderCog
from cogs.common.options import LadderName, PlayerName, Suggested, ladder_option, one_of
from cogs.common.text import clipped
from cogs.replies.changes import show_change, show_preview
from cogs.staff.moderation import Reason


class _Merges(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        choices = []
        for merger in await Call(interaction).service.read(unmerges.suggestions, str(value)):
            label = _(
                "{source} into {target}", source=merger.source.name, target=merger.target.name
            )
            choices.append(Choice(name=clipped(render(label), 100), value=f"merge:{merger.id}"))
        return choices


class Players(LadderCog):
    @app_commands.command()
    @ladder_option
    async def unanswered(self, interaction: Interaction, ladder: LadderName | None = None) -> None:
        """Show who declines or ignores challenges."""
        call = Call(interaction, private=True)
        await call.send(unanswered_card(*await call.read(answering.listing, ladder)))

    @app_commands.command()
    async def ban(
        self,
        interaction: Interaction,
        reason: Reason,
        player: discord.User | None = None,
        void_since: str | None = None,
        void_losses: bool = False,
        guest: PlayerName | None = None,
    ) -> None:
        """Bar a player from all of this server's ladders.

        Args:
            reason: Why, for the log.
            player: Whom to ban.
            void_since: Also void their wins and draws from this date, like 2026-03-31.
            void_losses: Void their losses too, which takes those wins from their opponents.
            guest: Whom to ban, if they are a guest or were erased.
        """
        call, who = Call(interaction, private=True), one_of(player, guest)
        if void_since:
            await show_preview(
                call,
                await call.read(bulk_voids.cheats_matches, who, void_since, reason, void_losses),
            )
        else:
            await show_change(call, await call.write(bans.set_banned, who, True, reason))

    @app_commands.command()
    async def unban(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        guest: PlayerName | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Let a banned player back in.

        Args:
            player: Whom to unban.
            guest: Whom to unban, if they are a guest or were erased.
            reason: Why, for the log.
        """
        call, who = Call(interaction, private=True), one_of(player, guest)
        await show_change(call, await call.write(bans.set_banned, who, False, reason))

    @app_commands.command()
    async def merge(
        self,
        interaction: Interaction,
        player: PlayerName,
        into: discord.User | None = None,
        into_guest: PlayerName | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Give a guest's or a second account's matches to a member, or join two guests.

        Args:
            player: The guest or second account.
            into: The member who takes over its matches.
            into_guest: The guest who does, where one guest has two spellings.
            reason: Why, for the log.
        """
        call = Call(interaction, private=True)
        await show_preview(
            call, await call.write(merges.merger, player, one_of(into, into_guest), reason)
        )

    @app_commands.command()
    async def unmerge(
        self, interaction: Interaction, merge: Transform[str, _Merges], reason: Reason | None = None
    ) -> None:
        """Take back a merge.

        Args:
            merge: Which one. Type either player's name.
            reason: Why, for the log.
        """
        call = Call(interaction, private=True)
        await show_preview(call, await call.read(unmerges.unmerger, merge, reason))

    @app_commands.command(name="erase-guest")
    async def erase_guest(self, interaction: Interaction, guest: PlayerName) -> None:
        """Remove a guest's name from the records, for good. Their matches stay.

        Args:
            guest: Whose name to remove.
        """
        call = Call(interaction, private=True)
        await show_preview(call, await call.read(erasure.guest_erasure, guest))
