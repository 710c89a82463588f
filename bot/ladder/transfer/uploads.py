"""A file that was uploaded in Discord, while its questions are answered."""

from dataclasses import replace
from typing import Any

from bot import store
from bot.ladder.core import previews
from bot.ladder.core.context import Context, Person
from bot.ladder.core.previews import Pending
from bot.ladder.transfer import planning
from bot.ladder.transfer.planning import Request


class PendingImport(Pending, kind="import"):
    request: Request


def request_of(ctx: Context, preview_id: int) -> Request:
    return previews.kept(ctx, preview_id, PendingImport).request


def revise(ctx: Context, /, preview_id: int, **answers: Any) -> None:
    revised = PendingImport(request=replace(request_of(ctx, preview_id), **answers))
    store.previews.set_details(ctx.db, preview_id, revised.model_dump_json())


def name_columns(ctx: Context, preview_id: int, role: str, columns: list[str]) -> None:
    named = request_of(ctx, preview_id).columns
    revise(ctx, preview_id, columns=replace(named, **{role: sorted(columns, key=int)}))


def upload(ctx: Context, preview_id: int) -> tuple[Request, bytes]:
    return request_of(ctx, preview_id), store.previews.file(ctx.db, preview_id)


def known_members(ctx: Context) -> list[Person]:
    return planning.members(store.players.of_guild(ctx.db, ctx.guild_id))
