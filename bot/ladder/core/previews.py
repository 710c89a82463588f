"""Large changes wait, previewed, until whoever asked for them says yes."""

from abc import abstractmethod
from dataclasses import dataclass, field

from bot import store
from bot.errors import LadderError
from bot.ladder.core import players
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.context import Context, Move
from bot.ladder.core.log import Change
from bot.ladder.core.saved import Saved
from bot.records.chores import ChoreKind
from bot.words import Words, _

LIFETIME = HOUR


@dataclass(frozen=True, slots=True)
class Preview:
    question: Words
    details: list[Words]
    moves: list[Move] = field(default_factory=list)


class Pending(Saved):
    """Whatever waits behind a preview."""


class PendingChange(Pending):
    @abstractmethod
    def preview(self, ctx: Context) -> Preview:
        """May be slow, and writes nothing."""

    @abstractmethod
    def carry_out(self, ctx: Context) -> Change: ...


class ForModerators(PendingChange):
    reason: str | None = None


class ForOrganisers(PendingChange):
    pass


def keep(ctx: Context, pending: Pending, file: bytes | None = None) -> int:
    players.enrol(ctx, ctx.caller)
    details = pending.model_dump_json()
    preview_id = store.previews.add(
        ctx.db, ctx.guild_id, ctx.caller.user_id, pending.kind, details, file
    )
    store.chores.schedule(ctx.db, ChoreKind.PREVIEW, preview_id, ctx.guild_id, ctx.now + LIFETIME)
    return preview_id


def kept[T: Pending](ctx: Context, preview_id: int, expected: type[T]) -> T:
    """Only its owner finds it."""
    row = store.previews.get(ctx.db, ctx.guild_id, ctx.caller.user_id, preview_id)
    if row and expected.covers(row.kind):
        return expected.load(row.kind, row.details)
    raise LadderError(_("That preview has expired, or has been answered. Run the command again."))


def take[T: Pending](ctx: Context, preview_id: int, expected: type[T]) -> T:
    pending = kept(ctx, preview_id, expected)
    discard(ctx, preview_id)
    return pending


def discard(ctx: Context, preview_id: int) -> None:
    store.previews.drop(ctx.db, preview_id)


def agree(ctx: Context, preview_id: int, expected: type[PendingChange]) -> Change:
    return take(ctx, preview_id, expected).carry_out(ctx)
