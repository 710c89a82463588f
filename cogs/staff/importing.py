"""/ladder import, with its questions and preview; and undoing an import."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands, ui
from discord.app_commands import Choice, Transform

from bot.errors import LadderError
from bot.files import apart
from bot.files.apart import Source
from bot.files.columns import UnknownColumns
from bot.files.dates import AmbiguousDates, iso
from bot.files.reading import NoDates, Progress
from bot.files.tables import MEGABYTE, check_size
from bot.ladder.core import previews
from bot.ladder.core.context import Context, Person
from bot.ladder.transfer import importing, planning, uploads
from bot.ladder.transfer.importing import UndoImport
from bot.ladder.transfer.planning import Plan, Request
from bot.ladder.transfer.uploads import PendingImport
from bot.words import _, render
from cogs.cards import imports as cards
from cogs.common.api import search_members
from cogs.common.call import Call, Interaction
from cogs.common.card import route
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, Suggested, ladder_option
from cogs.common.router import Audience
from cogs.replies.changes import show_preview
from cogs.replies.forms import answers, show_form

MAX_UPLOAD = 25 * MEGABYTE
NAMES_SEARCHED = 50
"""Each is one request to Discord."""
PROGRESS_SECONDS = 3


async def _on_file[T](
    call: Call,
    preview_id: int,
    work: Callable[[Context, Source, Request, Progress], T],
    **changes: Any,
) -> T:
    """Run a long job on an uploaded file, showing its progress."""
    latest: tuple[str, float] = "Opening", 0

    def report(stage: str, share: float) -> None:
        nonlocal latest
        latest = stage, share

    def job(ctx: Context) -> T:
        request, data = uploads.upload(ctx, preview_id)
        return work(ctx, Source(data, uploaded=True), replace(request, **changes), report)

    await call.defer()
    task = asyncio.create_task(call.slowly(call.service.long_job(job)))
    while not (await asyncio.wait([task], timeout=PROGRESS_SECONDS))[0]:
        with suppress(discord.HTTPException):
            await call.update(cards.progress_card(*latest))
    return task.result()


async def _links(call: Call, plan: Plan) -> dict[str, Person]:
    """The bot can't list a server's members, but it can search for a few names."""
    candidates, guild = await call.service.long_read(uploads.known_members), call.member.guild
    with suppress(TimeoutError):
        for name in list(plan.unsettled.values())[:NAMES_SEARCHED]:
            candidates += await search_members(call.bot, guild, name)
    exact = planning.exact_links(candidates)
    return {key: exact[key] for key in plan.unsettled if key in exact}


async def _ask_for_columns(call: Call, preview_id: int, unknown: UnknownColumns) -> None:
    request = await call.read(uploads.request_of, preview_id)
    await call.update(cards.columns_card(unknown, request.columns, preview_id))


class _Imports(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        return [
            Choice(
                name=render(
                    _(
                        "{number}: {rows}, imported {day}",
                        number=r.id,
                        rows=importing.holdings(r),
                        day=iso(r.at)[:10],
                    )
                ),
                value=str(r.id),
            )
            for r in await Call(interaction).service.read(importing.undoable)
            if str(r.id).startswith(str(value))
        ][:25]


class Importing(LadderCog):
    @app_commands.command(name="import")
    @ladder_option
    async def import_file(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        ladder: LadderName | None = None,
        date_order: Literal["day", "month", "year"] | None = None,
        date: str | None = None,
    ) -> None:
        """Bring in past matches or starting ratings from a file. You see a preview first.

        Args:
            file: A CSV, TSV, xlsx, PGN or JSON file.
            date_order: What comes first in dates like 03/04/2026.
            date: When the matches were played, for rows with no date.
        """
        call = Call(interaction, private=True)
        check_size(file.size, MAX_UPLOAD, _("The host can import it with: ladder import"))
        await call.defer()
        pending = PendingImport(request=Request(ladder, date_order=date_order, date=date))
        await self.preview(call, await call.write(previews.keep, pending, await file.read()))

    @component("import-preview", Audience.ORGANISERS)
    async def preview(self, call: Call, preview_id: int) -> None:
        try:
            plan = await _on_file(call, preview_id, planning.plan, links=None)
            if (links := await _links(call, plan)) != plan.links:
                plan = await _on_file(call, preview_id, planning.plan, links=links)
        except UnknownColumns as unknown:
            await _ask_for_columns(call, preview_id, unknown)
        except AmbiguousDates as ambiguous:
            await call.update(cards.order_card(ambiguous, preview_id))
        except NoDates as dateless:
            await call.update(cards.date_card(dateless.words, preview_id))
        else:
            await call.write(uploads.revise, preview_id, ladder=plan.name, links=plan.links)
            await call.update(await asyncio.to_thread(cards.plan_card, plan, preview_id))

    @component("import-columns", Audience.ORGANISERS)
    async def change_columns(self, call: Call, preview_id: int) -> None:
        sample = await _on_file(
            call,
            preview_id,
            lambda ctx, source, request, progress: apart.sample(source, request.choices),
        )
        await _ask_for_columns(call, preview_id, UnknownColumns(_("Which hold what?"), sample))

    @component("import-column", Audience.ORGANISERS)
    async def name_columns(self, call: Call, preview_id: int, role: str) -> None:
        await call.write(uploads.name_columns, preview_id, role, call.data["values"])
        await call.defer()

    @component("import-order", Audience.ORGANISERS)
    async def set_date_order(self, call: Call, preview_id: int, order: str) -> None:
        await call.write(uploads.revise, preview_id, date_order=order)
        await self.preview(call, preview_id)

    @component("import-ask-date", Audience.ORGANISERS)
    async def ask_for_date(self, call: Call, preview_id: int) -> None:
        field: ui.TextInput[Any] = ui.TextInput(
            custom_id="date", placeholder="2026-03-31", max_length=40
        )
        await show_form(
            call,
            _("When were they played?"),
            route("import-date", preview_id),
            [(_("Date"), field)],
        )

    @component("import-date", Audience.ORGANISERS)
    async def set_date(self, call: Call, preview_id: int) -> None:
        await call.write(uploads.revise, preview_id, date=answers(call)["date"])
        await self.preview(call, preview_id)

    @component("import", Audience.ORGANISERS)
    async def carry_out(self, call: Call, preview_id: int) -> None:
        # Where there are problem rows, the button says that it skips them.
        plan, done = await _on_file(call, preview_id, importing.run, skip_problems=True)
        await call.write(previews.discard, preview_id)
        await call.update(
            await asyncio.to_thread(cards.imported_card, plan, done.id if done else None)
        )

    @app_commands.command(name="undo-import")
    async def undo_import(self, interaction: Interaction, number: Transform[str, _Imports]) -> None:
        """Take back a whole import.

        Args:
            number: Which import.
        """
        call = Call(interaction, private=True)
        if not number.isdecimal():
            raise LadderError(_("Pick an import from the suggestions."))
        await self.undo(call, int(number[:18]))

    @component("undo-import", Audience.ORGANISERS)
    async def undo(self, call: Call, import_id: int) -> None:
        await show_preview(call, UndoImport(id=import_id))
