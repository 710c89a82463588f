"""Where a ladder's live board and queue panel are."""

from bot import store
from bot.ladder.core import notices
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.records.panels import Panel


def of_ladder(ctx: Context, ladder_id: int) -> list[Panel]:
    return store.panels.panels(ctx.db, ladder_id)


def install(ctx: Context, ladder_id: int, panel: Panel) -> None:
    store.panels.set_panel(ctx.db, ladder_id, panel)
    notices.forget_warnings(ctx, ladder_id, panel.kind)
    changed(ctx, Changed.LADDER, ladder_id)


def note_edit(ctx: Context, ladder_id: int, panel: Panel, digest: str) -> None:
    store.panels.set_digest(ctx.db, ladder_id, panel.message_id, digest)


def lost(ctx: Context, ladder_id: int, panel: Panel) -> None:
    store.panels.drop_panel(ctx.db, ladder_id, panel.message_id)
    notices.warn(ctx, ladder_id, panel.kind, panel.channel_id)
