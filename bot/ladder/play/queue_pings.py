"""Pinging the role of those who want to hear when a queue needs players."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, notices
from bot.ladder.core.calendar import MINUTE
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.notices import PlayersWanted
from bot.words import _

BETWEEN_PINGS = 30 * MINUTE
"""Of one role, whichever ladders share it."""
STALE_AFTER = 2 * MINUTE
"""A ping that is later than this is dropped. Until then, its nonce stops a second copy."""


def next_allowed(ctx: Context, ladder: Ladder) -> int | None:
    """None if it may be now."""
    lately = (
        notice.at + BETWEEN_PINGS
        for other in ladders.every(ctx)
        for notice in notices.about(ctx, other.id, PlayersWanted, ctx.now - BETWEEN_PINGS + 1)
        if notice.topic.role == ladder.settings.queue_role
    )
    return max(lately, default=None) if ladder.settings.queue_role else None


def send(ctx: Context, ladder: Ladder, joined_in: int) -> None:
    if not (role := ladder.settings.queue_role):
        return
    for old in notices.about(ctx, ladder.id, PlayersWanted):
        if old.at <= ctx.now - BETWEEN_PINGS:
            store.notices.drop(ctx.db, old.id)
    panels = store.panels.panels(ctx.db, ladder.id)
    channel = next((panel.channel_id for panel in panels if panel.kind == "queue"), joined_in)
    notices.announce(ctx, ladder.id, PlayersWanted(role=role, channel=channel, at=ctx.now))


def role_of(ctx: Context, ladder_id: int) -> int:
    """Anyone may take it, so it must mean nothing else to any ladder."""
    if not (role := ladders.playable(ctx, ladder_id).settings.queue_role):
        raise LadderError(_("This queue no longer pings a role."))
    for other in ladders.every(ctx):
        tiers = (tier.role_id for tier in store.tiers.of_ladder(ctx.db, other.id))
        if role in (other.settings.referee_role, other.settings.player_role, *tiers):
            raise LadderError(
                _(
                    "The queue's role has another use on {ladder}, so it isn't free to take."
                    " An organiser can pick another in /ladder settings.",
                    ladder=other.name,
                )
            )
    return role
