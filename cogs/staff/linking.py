"""/ladder link: giving imported names to members."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from discord import app_commands, ui

from bot.ladder.core import players, previews
from bot.ladder.core.context import Person
from bot.ladder.core.log import Change
from bot.ladder.staff.linking import links
from bot.words import _
from cogs.cards.guests import all_linked_card, links_card
from cogs.common.api import search_members
from cogs.common.call import Call, Interaction
from cogs.common.card import Card, route
from cogs.common.cog import LadderCog, component
from cogs.common.router import Audience
from cogs.common.text import clipped
from cogs.replies.forms import picked_members, show_form


async def _screen(call: Call, number: int, done: Sequence[Change] = ()) -> Card:
    await call.defer()
    page = await call.service.long_read(links.guest_page, number)
    if not page.guests:
        return all_linked_card(done)
    found: list[Person] = []
    with suppress(TimeoutError):
        for term in links.search_terms(page):
            found += await search_members(call.bot, call.member.guild, term)
    suggested = await call.service.long_read(links.suggest, page, found)
    return links_card(page, suggested, await call.write(previews.keep, suggested), done)


class Linking(LadderCog):
    @app_commands.command(name="link")
    async def link_guests(
        self, interaction: Interaction, page: app_commands.Range[int, 1] = 1
    ) -> None:
        """Link imported names to members, with suggestions.

        Args:
            page: Where to start. Names are in alphabetical order.
        """
        call = Call(interaction, private=True)
        await call.send(await _screen(call, page))

    @component("link-guests", Audience.ORGANISERS)
    async def start_linking(self, call: Call) -> None:
        await call.send(await _screen(call, 1), private=True)

    @component("link-page", Audience.ORGANISERS)
    async def turn_guests(self, call: Call, page: int) -> None:
        await call.update(await _screen(call, page))

    @component("link-all", Audience.ORGANISERS)
    async def accept_all(self, call: Call, preview_id: int) -> None:
        page, done = await call.write(links.accept, preview_id, None)
        await call.update(await _screen(call, page, done))

    @component("link-some", Audience.ORGANISERS)
    async def accept_some(self, call: Call, preview_id: int) -> None:
        page, done = await call.write(links.accept, preview_id, [*map(int, call.data["values"])])
        await call.update(await _screen(call, page, done))

    @component("link-guest", Audience.ORGANISERS)
    async def ask_for_member(self, call: Call, page: int) -> None:
        guest = await call.read(players.by_id, int(call.data["values"][0]))
        member: ui.UserSelect[Any] = ui.UserSelect(custom_id="member", required=True)
        question = _("Who is {name}?", name=clipped(guest.name, 30))
        await show_form(
            call, _("Link a guest"), route("link-picked", page, guest.id), [(question, member)]
        )

    @component("link-picked", Audience.ORGANISERS)
    async def link_picked(self, call: Call, page: int, guest_id: int) -> None:
        done = await call.write(links.link, {guest_id: picked_members(call, "member")[0]})
        await call.update(await _screen(call, page, done))
