"""/ladder import, with its questions and preview; and undoing an import."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import ui
from discord.app_commands import Choice, Transform

from bot import store
from bot.app import LadderBot
from bot.errors import LadderError
from bot.files import columns
from bot.files.columns import UnknownColumns
from bot.files.dates import AmbiguousDates, iso
from bot.files.reading import NoDates, Progress
from bot.files.tables import MEGABYTE, Table, check_size, head
from bot.ladder.core.context import Context, Person
from bot.ladder.staff import previews
from bot.ladder.staff.previews import PendingImport, UndoImport
from bot.ladder.transfer import importing, planning
from bot.ladder.transfer.planning import Plan, Request
from bot.records.chores import ChoreKind
from cogs.cards import imports as cards
from cogs.common.call import Call, Interaction
from cogs.common.card import route
from cogs.common.changes import FOLLOW_UPS, propose
from cogs.common.commands import ORGANISERS, action, add_commands, slash
from cogs.common.forms import answers, show_form
from cogs.common.options import LadderName, Suggested

MAX_UPLOAD = 25 * MEGABYTE
MAX_UNPACKED = 100 * MEGABYTE
NAMES_SEARCHED = 50
"""Each is one query to Discord, which allows about a hundred a minute."""
PROGRESS_SECONDS = 3


@slash("ladder import")
async def import_file(
    call: Call,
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
    check_size(file.size, MAX_UPLOAD, "The host can import it with: ladder import")
    await call.defer()
    draft = PendingImport(request=Request(ladder, date_order=date_order, date=date))
    await preview(call, await call.write(previews.keep, draft, await file.read()))


async def _on_file[T](
    call: Call,
    draft_id: int,
    work: Callable[[Context, Table, Request, Progress], T],
    **changes: Any,
) -> T:
    """Run a long job on a draft's file, showing its progress."""
    latest: tuple[str, float] = "Opening", 0

    def report(stage: str, share: float) -> None:
        nonlocal latest
        latest = stage, share

    def job(ctx: Context) -> T:
        request, data = previews.upload(ctx, draft_id)
        return work(ctx, Table(data, MAX_UNPACKED), replace(request, **changes), report)

    await call.defer()
    task = asyncio.create_task(call.slowly(call.service.long_job(job)))
    while not (await asyncio.wait([task], timeout=PROGRESS_SECONDS))[0]:
        with suppress(discord.HTTPException):
            await call.update(cards.progress_card(*latest))
    return task.result()


@action("import-preview", ORGANISERS)
async def preview(call: Call, draft_id: int) -> None:
    try:
        plan = await _on_file(call, draft_id, planning.plan, links=None)
        if (links := await _links(call, plan)) != plan.links:
            plan = await _on_file(call, draft_id, planning.plan, links=links)
    except UnknownColumns as unknown:
        await _ask_for_columns(call, draft_id, unknown)
    except AmbiguousDates as ambiguous:
        await call.update(cards.order_card(ambiguous, draft_id))
    except NoDates as dateless:
        await call.update(cards.date_card(str(dateless), draft_id))
    else:
        await call.write(previews.revise, draft_id, ladder=plan.name, links=plan.links)
        await call.update(await asyncio.to_thread(cards.plan_card, plan, draft_id))


async def _links(call: Call, plan: Plan) -> dict[str, Person]:
    """The bot can't list a server's members, but it can search for a few names."""
    known = await call.service.long_read(lambda ctx: store.players.of_guild(ctx.db, ctx.guild_id))
    candidates, guild = planning.members(known), call.member.guild
    with suppress(TimeoutError):
        for name in list(plan.unsettled.values())[:NAMES_SEARCHED]:
            for member in await guild.query_members(name, limit=100, cache=False):
                if not member.bot:
                    candidates += [Person(member.id, n) for n in (member.name, member.display_name)]
    exact = planning.exact_links(candidates)
    return {key: exact[key] for key in plan.unsettled if key in exact}


async def _ask_for_columns(call: Call, draft_id: int, unknown: UnknownColumns) -> None:
    draft = await call.read(previews.kept, draft_id, PendingImport)
    await call.update(cards.columns_card(unknown, draft.request.columns, draft_id))


@action("import-columns", ORGANISERS)
async def change_columns(call: Call, draft_id: int) -> None:
    sample = await _on_file(call, draft_id, lambda ctx, table, *_: columns.sample(head(table)))
    await _ask_for_columns(call, draft_id, UnknownColumns("Which hold what?", sample))


@action("import-column", ORGANISERS)
async def name_columns(call: Call, draft_id: int, role: str) -> None:
    await call.write(previews.name_columns, draft_id, role, call.data["values"])
    await call.defer()


@action("import-order", ORGANISERS)
async def set_date_order(call: Call, draft_id: int, order: str) -> None:
    await call.write(previews.revise, draft_id, date_order=order)
    await preview(call, draft_id)


@action("import-ask-date", ORGANISERS)
async def ask_for_date(call: Call, draft_id: int) -> None:
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="date", placeholder="2026-03-31", max_length=40
    )
    await show_form(call, "When were they played?", route("import-date", draft_id), {"Date": field})


@action("import-date", ORGANISERS)
async def set_date(call: Call, draft_id: int) -> None:
    await call.write(previews.revise, draft_id, date=answers(call)["date"])
    await preview(call, draft_id)


@action("import", ORGANISERS)
async def carry_out(call: Call, draft_id: int) -> None:
    # Where there are problem rows, the button says that it skips them.
    plan, done = await _on_file(call, draft_id, importing.run, skip_problems=True)
    await call.write(previews.discard, draft_id)
    await call.update(await asyncio.to_thread(cards.imported_card, plan, done.id if done else None))
    call.nudge(ChoreKind.MEMBERS, *FOLLOW_UPS)


class _Imports(Suggested):
    async def autocomplete(
        self, interaction: Interaction, value: str | int | float, /
    ) -> list[Choice[Any]]:
        return [
            Choice(
                name=f"{r.id}: {importing.holdings(r)}, imported {iso(r.at)[:10]}", value=str(r.id)
            )
            for r in await Call(interaction).service.read(importing.undoable)
            if str(r.id).startswith(str(value))
        ][:25]


@slash("ladder undo-import")
async def undo_import(call: Call, number: Transform[str, _Imports]) -> None:
    """Take back a whole import.

    Args:
        number: Which import.
    """
    if not number.isdecimal():
        raise LadderError("Pick an import from the suggestions.")
    await undo(call, int(number[:18]))


@action("undo-import", ORGANISERS)
async def undo(call: Call, import_id: int) -> None:
    await propose(call, UndoImport(id=import_id))


async def setup(bot: LadderBot) -> None:
    add_commands(bot, import_file, undo_import)
