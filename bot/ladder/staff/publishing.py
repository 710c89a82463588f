"""Making a ladder's page public, and a member's name on it private."""

import re
import secrets

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, ladders, log, players
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change
from bot.words import _

_ADDRESS = re.compile(r"[a-z0-9][a-z0-9-]{2,39}")


def publish(ctx: Context, which: str | int | None, typed: str | None = None) -> Ladder:
    """It keeps any address that it has, unless another is given."""
    ladder = ladders.find(ctx, which)
    address = typed.strip().lower() if typed else ladder.row.address or secrets.token_hex(12)
    if not _ADDRESS.fullmatch(address):
        raise LadderError(_("An address has 3 to 40 letters, digits and hyphens, like chess-club."))
    if address != ladder.row.address:
        if not store.ladders.set_address(ctx.db, ladder.id, address):
            raise LadderError(_("The address {address} is taken. Pick another.", address=address))
        changed(ctx, Changed.LADDER, ladder.id)
        log.note(ctx, events.Published(ladder=ladder.name, public=True))
    return ladders.find(ctx, ladder.id)


def unpublish(ctx: Context, which: str | int | None) -> Change:
    ladder = ladders.find(ctx, which)
    if not ladder.row.address:
        raise LadderError(_("{ladder} isn't published.", ladder=ladder.name))
    store.ladders.set_address(ctx.db, ladder.id, None)
    changed(ctx, Changed.LADDER, ladder.id)
    return log.note(ctx, events.Published(ladder=ladder.name, public=False))


def visibility(ctx: Context) -> tuple[list[str], bool]:
    """The ladders that are public, and whether the caller's name is hidden there."""
    player = players.me(ctx)
    return [one.name for one in ladders.every(ctx) if one.row.address], bool(
        player and player.hidden
    )


def set_hidden(ctx: Context, hidden: bool) -> None:
    store.players.update(ctx.db, players.enrol(ctx, ctx.caller).id, hidden=hidden)
