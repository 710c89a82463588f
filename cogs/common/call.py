"""One interaction, from its arrival to its answer."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import Any, cast

import discord
from discord import InteractionResponseType, app_commands

from bot.app import PERMISSIONS, LadderBot
from bot.errors import LadderError
from bot.ladder.core.context import Person
from bot.ladder.core.ladders import Ladder
from bot.ladder.service import Rule
from bot.words import _, nearest, speak, speaking
from cogs.common.card import Card

PATIENCE = 1.5
"""Seconds after which an answer is deferred. Discord allows three."""

MOST_AT_ONCE = {"commands": 3, "slow jobs": 1}

type Interaction = discord.Interaction[LadderBot]


def person(user: discord.User | discord.Member) -> Person:
    if not isinstance(user, discord.Member):
        return Person(user.id, user.display_name, user.bot, in_server=False)
    roles = frozenset(role.id for role in user.roles if not role.is_default())
    return Person(user.id, user.display_name, user.bot, roles=roles)


def _this_task() -> asyncio.Task[Any]:
    """discord.py gives each interaction a task of its own."""
    task = asyncio.current_task()
    assert task
    return task


def admit(interaction: Interaction, *, needs_bot_user: bool) -> None:
    """One member's flood can only ever put a few things ahead of anyone else's."""
    try:
        if needs_bot_user:
            _check_invited(interaction)
        _count(interaction, "commands", _this_task())
    except LadderError as refusal:
        raise app_commands.CheckFailure from refusal


def _check_invited(interaction: Interaction) -> None:
    """A server can add the commands alone. The bot can then post, edit and look up nothing."""
    assert interaction.guild_id
    if not interaction.client.get_guild(interaction.guild_id):
        invite = discord.utils.oauth_url(
            interaction.application_id,
            permissions=PERMISSIONS,
            guild=discord.Object(interaction.guild_id),
        )
        raise LadderError(
            _("This server has my commands, but not me. Someone with Manage Server can add me:"),
            link=f"<{invite}>",
        )


def _count(interaction: Interaction, sort: str, work: asyncio.Future[Any]) -> None:
    key, in_flight = (sort, interaction.user.id), interaction.client.in_flight
    if in_flight[key] >= MOST_AT_ONCE[sort]:
        raise LadderError(_("I'm still working on your last request. Try again in a moment."))

    def release(work: asyncio.Future[Any]) -> None:
        in_flight[key] -= 1
        if not in_flight[key]:
            del in_flight[key]

    in_flight[key] += 1
    work.add_done_callback(release)


class Call:
    def __init__(self, interaction: Interaction, *, private: bool = False) -> None:
        assert interaction.guild_id
        self.interaction = interaction
        self.bot = interaction.client
        self.guild_id = interaction.guild_id
        self.user = person(interaction.user)
        self.private = private
        self.language = nearest(interaction.locale.value)
        speak(self.language)
        self.data = cast(dict[str, Any], interaction.data)
        channel = interaction.channel  # A thread plays on its parent channel's ladder.
        home = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
        named = [
            person(value)
            for name, value in interaction.namespace
            if isinstance(value, discord.User | discord.Member)
        ]
        self.service = replace(
            self.bot.service(self.guild_id, home, self.user, {self.user, *named}),
            thread_id=interaction.channel_id,
        )
        self._defer_at = time.perf_counter() + PATIENCE
        self._placeholder = False
        interaction.extras["call"] = self
        _this_task().add_done_callback(self._wake_chores)

    @property
    def member(self) -> discord.Member:
        assert isinstance(self.interaction.user, discord.Member)
        return self.interaction.user

    @property
    def is_deferred(self) -> bool:
        """Whether the next public message fills a placeholder, which notifies nobody."""
        return self._placeholder and not self.private

    @property
    def is_on_private_message(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    @property
    def _is_on_own_message(self) -> bool:
        origin = self.interaction.message and self.interaction.message.interaction_metadata
        return bool(origin and origin.user.id == self.user.user_id)

    def for_its_readers(self, ladder: Ladder) -> AbstractContextManager[None]:
        """Around making a card that is public as a command's answer, or as its pages are turned."""
        is_turned_in_public = self._is_on_own_message and not self.is_on_private_message
        is_public = not self.private and (is_turned_in_public or not self.interaction.message)
        return speaking(ladder.language if is_public else self.language)

    async def read[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.patiently(self.service.read(rule, *args, **kwargs))

    async def write[**P, T](self, rule: Rule[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.patiently(self.service.write(rule, *args, **kwargs))

    async def slowly[T](self, work: Awaitable[T]) -> T:
        """For charts and long jobs, of which a member gets one at a time."""
        task = asyncio.ensure_future(work)
        try:
            _count(self.interaction, "slow jobs", task)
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
            # A form that a command opened has no message to promise an edit of.
            await self.interaction.response.defer(
                ephemeral=self.private, thinking=not self.interaction.message
            )
            thinking = InteractionResponseType.deferred_channel_message
            self._placeholder = self.interaction.response.type is thinking

    async def send(self, card: Card, *, private: bool | None = None) -> int:
        """Answer with a new message, and return its id."""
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

    async def replace(self, card: Card) -> None:
        """Answer privately: in place of the message that was used, if that is private too."""
        if self.is_on_private_message:
            await self.update(card)
        else:
            await self.send(card, private=True)

    async def turn_to(self, card: Card) -> None:
        """Turn one's own pages in place; anyone else gets a private copy to turn."""
        if self.is_on_private_message or self._is_on_own_message:
            await self.update(card)
        else:
            await self.send(card, private=True)

    def _wake_chores(self, task: asyncio.Task[Any]) -> None:
        if self.service.woken:
            self.bot.ticker.wake(self.guild_id, self.service.woken)
