"""Moving tournaments on, and keeping their messages current."""

from hashlib import sha256

import discord

from bot.app import LadderBot
from bot.ladder.core import notices
from bot.ladder.service import Service
from bot.ladder.tournaments import progress, showing
from bot.ladder.tournaments.showing import TournamentView
from bot.records.chores import ChoreKind
from bot.records.posts import Post
from bot.records.tournaments import Role
from cogs.cards.tournaments.event import check_in_calls, event_card, podium_card
from cogs.common.api import edit, unless_gone
from cogs.common.card import Card
from cogs.common.cog import LadderCog, chore
from cogs.replies.tournaments import with_bracket

TIME_TO_POST = 30
"""Seconds for whoever made a tournament to post its card."""


class RunningTournaments(LadderCog):
    @chore(ChoreKind.TOURNAMENT)
    async def advance(self, service: Service, tournament_id: int) -> None:
        await service.write(progress.advance, tournament_id)

    @chore(ChoreKind.BRACKET)
    async def refresh(self, service: Service, tournament_id: int) -> None:
        view = await service.long_read(showing.if_still_there, tournament_id)
        if not (view and self.bot.get_guild(service.guild_id)):
            return
        tournament = view.tournament
        await service.jot(showing.note_chances, view)
        if tournament.is_checking_in(view.now) and not tournament.cancelled:
            await self._call_to_check_in(service, view)
        if view.posts["card"] or view.now >= tournament.active_at + TIME_TO_POST:
            await self._keep(service, view, "card", event_card(view))
        if view.posts["podium"] or (
            tournament.ended_at and view.podium and not tournament.cancelled
        ):
            await self._keep(service, view, "podium", podium_card(view))

    async def _keep(self, service: Service, view: TournamentView, role: Role, card: Card) -> None:
        """One that was deleted is posted again only while its players need it."""
        tournament, was = view.tournament, view.posts[role]
        drawn_from = view.sheet() if role == "card" else None
        digest = sha256(f"{card.digest()}{drawn_from}".encode()).hexdigest()
        if was and (was.digest == digest or not was.message_id):
            return
        if drawn_from:
            card = await with_bracket(self.bot, card, view)
        channel_id = was.channel_id if was else tournament.channel_id
        message = (
            await unless_gone(edit(self.bot, channel_id, was.message_id, card)) if was else None
        )
        is_needed = not was or (
            role == "card" and not (tournament.ended_at or tournament.cancelled)
        )
        if is_needed and not message:
            nonce = f"{role}.{tournament.id}.{was.message_id % 10**6 if was else 0}"
            if not (message := await self._send(channel_id, card, nonce)):
                await service.jot(notices.warn, tournament.ladder_id, "channel", channel_id)
        shown = Post(channel_id, message.id if message else 0, digest)
        await service.write(showing.note_post, tournament.id, role, shown, was)

    async def _send(self, channel_id: int, card: Card, nonce: str) -> discord.Message | None:
        channel = self.bot.get_partial_messageable(channel_id)
        return await unless_gone(channel.send(**card.to_send(), nonce=nonce))

    async def _call_to_check_in(self, service: Service, view: TournamentView) -> None:
        tournament = view.tournament
        if tournament.called_for == tournament.starts_at:
            return
        for number, card in enumerate(check_in_calls(view)):
            nonce = f"{tournament.id}.{tournament.starts_at}.{number}"
            await self._send(tournament.channel_id, card, nonce)
        await service.write(showing.note_call, tournament.id, tournament.starts_at)


async def setup(bot: LadderBot) -> None:
    await bot.add_cog(RunningTournaments(bot))
