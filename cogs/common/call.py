"""One interaction, from its arrival to its answer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import discord
from discord import InteractionResponseType

from bot.app import LadderBot
from bot.errors import LadderError
from bot.ladder.core.context import Person
from bot.ladder.service import Rule
from bot.records.chores import ChoreKind
from bot.store.engine.connection import storage_trouble
from cogs.common.card import Card
from cogs.common.text import clipped, escape

log = logging.getLogger(__name__)

PATIENCE = 1.5
"""Seconds after which an answer is deferred. Discord allows three."""

MOST_AT_ONCE = {"commands": 3, "slow jobs": 1}

type Interaction = discord.Interaction[LadderBot]


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name, user.bot, isinstance(user, discord.Member))


class Call:
    def __init__(self, interaction: Interaction, *, private: bool = False) -> None:
        assert interaction.guild_id
        self.interaction = interaction
        self.bot = interaction.client
        self.guild_id = interaction.guild_id
        self.user = person(interaction.user)
        self.private = private
        self.data = cast(dict[str, Any], interaction.data)
        channel = interaction.channel  # A thread plays on its parent channel's ladder.
        home = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
        named = [
            person(value)
            for name, value in interaction.namespace
            if isinstance(value, discord.User | discord.Member)
        ]
        self.service = self.bot.service(self.guild_id, home, self.user, {self.user, *named})
        self._defer_at = time.perf_counter() + PATIENCE
        self._placeholder = False

    @property
    def member(self) -> discord.Member:
        assert isinstance(self.interaction.user, discord.Member)
        return self.interaction.user

    async def read[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.patiently(self.service.read(rule, *args, **kwargs))

    async def write[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.patiently(self.service.write(rule, *args, **kwargs))

    async def slowly[T](self, work: Awaitable[T]) -> T:
        """For charts and long jobs, of which a member gets one at a time."""
        task = asyncio.ensure_future(work)
        try:
            with self._counted("slow jobs"):
                return await self.patiently(task)
        finally:
            task.cancel()

    async def patiently[T](self, work: Awaitable[T]) -> T:
        """Wait for work, deferring if it outlasts Discord's patience."""
        task = asyncio.ensure_future(work)
        if not self.interaction.response.is_done():
            await asyncio.wait([task], timeout=max(0, self._defer_at - time.perf_counter()))
            if not task.done():
                with suppress(discord.HTTPException):  # The work goes on regardless.
                    await self.defer()
        return await task

    async def defer(self) -> None:
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=self.private)
            thinking = InteractionResponseType.deferred_channel_message
            self._placeholder = self.interaction.response.type is thinking

    async def send(self, card: Card | str, *, private: bool | None = None) -> int:
        """Answer with a new message, and return its id."""
        card = Card(content=card) if isinstance(card, str) else card
        private = self.private if private is None else private
        interaction = self.interaction
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(**card.to_send(), ephemeral=private)
            return sent.message_id or 0
        if self._placeholder:
            self._placeholder = False
            if private == self.private:
                return (await interaction.edit_original_response(**card.to_edit())).id
            # Its audience can't be changed, and until it is filled a follow-up would inherit it.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        return (await interaction.followup.send(**card.to_send(), ephemeral=private, wait=True)).id

    async def update(self, card: Card) -> None:
        """Answer by changing the message whose button was pressed, or the deferred reply."""
        if self.interaction.response.is_done():
            self._placeholder = False
            await self.interaction.edit_original_response(**card.to_edit())
        else:
            await self.interaction.response.edit_message(**card.to_edit())

    async def turn_to(self, card: Card) -> None:
        """Turn one's own pages in place; anyone else gets a private copy to turn."""
        message = self.interaction.message
        origin = message and message.interaction_metadata
        if message and (
            message.flags.ephemeral or (origin and origin.user.id == self.user.user_id)
        ):
            await self.update(card)
        else:
            await self.send(card, private=True)

    def nudge(self, *kinds: ChoreKind) -> None:
        self.bot.ticker.nudge(self.guild_id, *kinds)

    @contextmanager
    def _counted(self, sort: str) -> Iterator[None]:
        """One member's flood can only ever put a few things ahead of anyone else's."""
        key, in_flight = (sort, self.user.user_id), self.bot.in_flight
        if in_flight[key] >= MOST_AT_ONCE[sort]:
            raise LadderError("I'm still working on your last request. Try again in a moment.")
        in_flight[key] += 1
        try:
            yield
        finally:
            in_flight[key] -= 1
            if not in_flight[key]:
                del in_flight[key]

    async def answer(
        self, handler: Callable[..., Awaitable[None]], *args: Any, **kwargs: Any
    ) -> None:
        """Run a handler, turning whatever goes wrong into one private reply."""
        try:
            with self._counted("commands"):
                await handler(self, *args, **kwargs)
            return
        except LadderError as refusal:
            text = "\n".join(map(escape, clipped(str(refusal), 900).splitlines()))
            text += f" {refusal.link}" if refusal.link else ""
        except discord.HTTPException as error:
            log.warning("Discord refused a call: %s", error)
            text = "Discord had trouble with that, but it may have gone through. Check first."
        except Exception as error:
            trouble = storage_trouble(error)
            log.error(trouble or "An interaction failed", exc_info=error)
            text = trouble or "That failed on our side, and the host's log says why."
        with suppress(discord.HTTPException):
            await self.send(text, private=True)
