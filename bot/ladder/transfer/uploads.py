"""A file that was uploaded in Discord, while its questions are answered."""

from dataclasses import astuple, replace
from typing import Any

from pydantic import Field

from bot import store
from bot.files.apart import Source
from bot.files.choices import Named, Question
from bot.files.contents import Contents, Entrant
from bot.ladder.core import previews
from bot.ladder.core.context import Context, Person
from bot.ladder.core.previews import Pending
from bot.ladder.transfer import identifying
from bot.ladder.transfer.planning import Plan
from bot.ladder.transfer.request import Request


class PendingImport(Pending, kind="import"):
    request: Request
    file_name: str = ""
    earlier: list[Request] = Field(default_factory=list)
    """The request as it was before each answer."""
    offered: list[tuple[str, str]] = Field(default_factory=list)
    """Questions' keys and answers, which may be too long for a button to hold."""
    sheets: list[str] | None = None
    """None until the file has been opened."""


def pending(ctx: Context, preview_id: int) -> PendingImport:
    return previews.kept(ctx, preview_id, PendingImport)


def note(ctx: Context, /, preview_id: int, **fields: Any) -> PendingImport:
    revised = pending(ctx, preview_id).model_copy(update=fields)
    store.previews.set_details(ctx.db, preview_id, revised.model_dump_json())
    return revised


def note_plan(ctx: Context, preview_id: int, plan: Plan) -> PendingImport:
    """So that what is imported is what was previewed."""
    request = replace(pending(ctx, preview_id).request, ladder=plan.name, links=plan.links)
    return note(ctx, preview_id, request=request, sheets=list(plan.contents.sheets))


def answer(ctx: Context, /, preview_id: int, **answers: Any) -> None:
    was = pending(ctx, preview_id)
    if (request := replace(was.request, **answers)) != was.request:
        earlier = [*was.earlier, replace(was.request, links=None)]
        note(ctx, preview_id, request=request, earlier=earlier)


def go_back(ctx: Context, preview_id: int) -> None:
    if earlier := pending(ctx, preview_id).earlier:
        note(ctx, preview_id, request=earlier[-1], earlier=earlier[:-1])


def offer(ctx: Context, preview_id: int, question: Question) -> int:
    """Returns the number of its first option."""
    offered = pending(ctx, preview_id).offered
    options = [(question.key, value) for value, _label in question.options]
    note(ctx, preview_id, offered=offered + options)
    return len(offered)


def choose(ctx: Context, preview_id: int, option: int) -> None:
    was = pending(ctx, preview_id)
    chosen = dict(was.offered[option : option + 1])
    answer(ctx, preview_id, answers=was.request.answers | chosen)


def choose_sheet(ctx: Context, preview_id: int, number: int) -> None:
    """What was said of another sheet doesn't hold for this one."""
    sheets = pending(ctx, preview_id).sheets or []
    for name in sheets[number - 1 : number]:
        answer(ctx, preview_id, sheet=name, columns=Named(), answers={})


def name_columns(ctx: Context, preview_id: int, role: str, columns: list[str]) -> None:
    """The menus together are one answer."""
    request = pending(ctx, preview_id).request
    named = replace(request.columns, **{role: sorted(columns, key=int)})
    if any(astuple(request.columns)):
        note(ctx, preview_id, request=replace(request, columns=named))
    else:
        answer(ctx, preview_id, columns=named)


def upload(ctx: Context, preview_id: int) -> tuple[Source, Request]:
    kept = pending(ctx, preview_id)
    data = store.previews.file(ctx.db, preview_id)
    return Source(data, kept.file_name, uploaded=True), kept.request


def who_is_known(ctx: Context, contents: Contents) -> tuple[list[Person], list[str]]:
    """The members on record, and the file's names that mean no player yet."""
    known = store.players.of_guild(ctx.db, ctx.guild_id)
    taken = {Entrant(player.name, player.user_id).key for player in known}
    taken.update(store.players.aliases(ctx.db, ctx.guild_id))
    strangers = [e.name for e in contents.entrants if not e.user_id and e.key not in taken]
    return identifying.members(known), strangers
