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
from bot.files.choices import Question
from bot.files.columns import UnknownColumns
from bot.files.contents import NoDates, Progress
from bot.files.dates import AmbiguousDates
from bot.files.tables import MEGABYTE, check_size
from bot.ladder.core import previews
from bot.ladder.core.context import Context
from bot.ladder.transfer import identifying, importing, planning, undoing, uploads
from bot.ladder.transfer.planning import Plan
from bot.ladder.transfer.request import Request
from bot.ladder.transfer.undoing import UndoImport
from bot.ladder.transfer.uploads import PendingImport
from bot.words import _, render
from cogs.cards import imports as cards
from cogs.cards.imports import Step
from cogs.common.api import search_members
from cogs.common.call import Call, Interaction
from cogs.common.card import Card, route
from cogs.common.cog import LadderCog, component
from cogs.common.options import LadderName, Suggested, ladder_option
from cogs.common.router import Audience
from cogs.common.text import clipped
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
        source, request = uploads.upload(ctx, preview_id)
        return work(ctx, source, replace(request, **changes), report)

    await call.defer()
    task = asyncio.create_task(call.slowly(call.service.long_job(job)))
    while not (await asyncio.wait([task], timeout=PROGRESS_SECONDS))[0]:
        with suppress(discord.HTTPException):
            await call.update(cards.progress_card(*latest))
    return task.result()


async def _plan(call: Call, preview_id: int) -> Plan:
    """The bot can't list a server's members, but it can search for a few names."""
    request = (await call.read(uploads.pending, preview_id)).request
    opened = await _on_file(call, preview_id, planning.open_file)
    candidates, strangers = await call.service.long_read(uploads.who_is_known, opened.contents)
    with suppress(TimeoutError):
        for name in strangers[:NAMES_SEARCHED]:
            candidates += await search_members(call.bot, call.member.guild, name)
    request = replace(request, links=await asyncio.to_thread(identifying.exact_links, candidates))
    return await call.slowly(call.service.long_job(planning.plan_for, opened, request))


async def _step(call: Call, preview_id: int) -> Step:
    pending = await call.read(uploads.pending, preview_id)
    if pending.sheets is None:
        with suppress(LadderError):  # A file that can't be opened has no sheets to offer.
            sheets = await _on_file(
                call, preview_id, lambda ctx, source, request, progress: apart.sheets(source)
            )
            pending = await call.write(uploads.note, preview_id, sheets=sheets)
    return Step(preview_id, pending)


async def _way_forward(call: Call, preview_id: int, refusal: LadderError) -> Card:
    step = await _step(call, preview_id)
    match refusal:
        case Question():
            first_option = await call.write(uploads.offer, preview_id, refusal)
            return cards.question_card(refusal, first_option, step)
        case UnknownColumns() if (
            step.pending.sheets and not step.pending.request.sheet and not step.pending.earlier
        ):
            return cards.first_sheet_card(step)
        case UnknownColumns():
            return cards.columns_card(refusal, step)
        case AmbiguousDates():
            return cards.order_card(refusal, step)
        case NoDates():
            return cards.date_card(refusal.words, step)
    if step.pending.sheets or step.pending.earlier:
        return cards.refusal_card(refusal.words, step)
    raise refusal


class _Imports(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        labels = await Call(interaction).service.read(undoing.suggestions, str(value))
        return [
            Choice(name=clipped(render(label), 100), value=str(number))
            for number, label in labels.items()
        ]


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
        sheet: app_commands.Range[str, 1, 100] | None = None,
    ) -> None:
        """Bring in past matches or starting ratings from a file. You see a preview first.

        Args:
            file: A CSV, TSV, xlsx, PGN or JSON file.
            date_order: What comes first in dates like 03/04/2026.
            date: When the matches were played, for rows with no date.
            sheet: Which sheet of a workbook, by name or number.
        """
        call = Call(interaction, private=True)
        check_size(file.size, MAX_UPLOAD, _("The host can import it with: ladder import"))
        await call.defer()
        request = Request(ladder, date_order=date_order, date=date, sheet=sheet)
        pending = PendingImport(request=request, file_name=file.filename)
        await self.preview(call, await call.write(previews.keep, pending, await file.read()))

    @component("import-preview", Audience.ORGANISERS)
    async def preview(self, call: Call, preview_id: int) -> None:
        try:
            plan = await _plan(call, preview_id)
        except LadderError as refusal:
            await call.update(await _way_forward(call, preview_id, refusal))
        else:
            step = Step(preview_id, await call.write(uploads.note_plan, preview_id, plan))
            await call.update(await asyncio.to_thread(cards.plan_card, plan, step))

    @component("import-columns", Audience.ORGANISERS)
    async def change_columns(self, call: Call, preview_id: int) -> None:
        sample = await _on_file(
            call,
            preview_id,
            lambda ctx, source, request, progress: apart.sample(source, request.choices),
        )
        unknown = UnknownColumns(_("Which hold what?"), sample)
        await call.update(cards.columns_card(unknown, await _step(call, preview_id)))

    @component("import-answer", Audience.ORGANISERS)
    async def answer_question(self, call: Call, preview_id: int, option: int) -> None:
        await call.write(uploads.choose, preview_id, option)
        await self.preview(call, preview_id)

    @component("import-back", Audience.ORGANISERS)
    async def take_answer_back(self, call: Call, preview_id: int) -> None:
        await call.write(uploads.go_back, preview_id)
        await self.preview(call, preview_id)

    @component("import-sheets", Audience.ORGANISERS)
    async def ask_for_sheet(self, call: Call, preview_id: int) -> None:
        await call.update(cards.sheets_card(await _step(call, preview_id)))

    @component("import-sheet", Audience.ORGANISERS)
    async def set_sheet(self, call: Call, preview_id: int) -> None:
        await call.write(uploads.choose_sheet, preview_id, int(call.data["values"][0]))
        await self.preview(call, preview_id)

    @component("import-repeats", Audience.ORGANISERS)
    async def set_repeats(self, call: Call, preview_id: int, keep: int) -> None:
        await call.write(uploads.answer, preview_id, keep_likely_repeats=bool(keep))
        await self.preview(call, preview_id)

    @component("import-column", Audience.ORGANISERS)
    async def name_columns(self, call: Call, preview_id: int, role: str) -> None:
        await call.write(uploads.name_columns, preview_id, role, call.data["values"])
        await call.defer()

    @component("import-order", Audience.ORGANISERS)
    async def set_date_order(self, call: Call, preview_id: int, order: str) -> None:
        await call.write(uploads.answer, preview_id, date_order=order)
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
        await call.write(uploads.answer, preview_id, date=answers(call)["date"])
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
