"""Which placed players should hold which roles."""

from collections.abc import Iterable
from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, ladders, log, notices, players
from bot.ladder.core.context import Context, Person
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change
from bot.records.standings import LIVE, Standing
from bot.records.tiers import Holding, Tier
from bot.words import _

MAX_TIERS = 20


class RoleChange(NamedTuple):
    user_id: int
    role_id: int
    wanted: bool
    holding: Holding | None


def check_tier(
    ctx: Context, which: str | int | None, role_id: int | None, rating: int | None, top: int | None
) -> Ladder:
    """The ladder that would take this tier. `role_id` is None for a role yet to be made."""
    ladder = ladders.playable(ctx, which)
    if (rating is None) == (top is None):
        raise LadderError(_("Give either a rating or a top rank for the role, but not both."))
    if role_id and role_id in (other.settings.queue_role for other in ladders.every(ctx)):
        raise LadderError(_("Anyone can take that role from the queue's panel. Pick another."))
    owner = store.tiers.ladder_of(ctx.db, role_id) if role_id else None
    if owner not in (None, ladder.id):
        raise LadderError(_("Another ladder already hands out that role."))
    if owner is None and len(store.tiers.of_ladder(ctx.db, ladder.id)) >= MAX_TIERS:
        raise LadderError(_("A ladder can have {most} tiers. Remove one first.", most=MAX_TIERS))
    return ladder


def is_vouched_for(ctx: Context, role_id: int) -> bool:
    """Whether the bot made this tier's role, or an administrator said that it is safe."""
    return store.tiers.is_vouched_for(ctx.db, role_id)


def set_tier(
    ctx: Context,
    which: str | int | None,
    role_id: int,
    role_name: str,
    rating: int | None,
    top: int | None,
    *,
    vouch: bool = False,
) -> Change:
    ladder = check_tier(ctx, which, role_id, rating, top)
    store.tiers.put(ctx.db, ladder.id, Tier(role_id, top is not None, top or rating or 0))
    if vouch:
        store.tiers.vouch_for(ctx.db, role_id)
    notices.forget_warnings(ctx, ladder.id, subject=role_id)
    changed(ctx, Changed.TIERS, ladder.id)
    return log.note(
        ctx,
        events.TierSet(
            ladder=ladder.name,
            role=role_name,
            by_rank=top is not None,
            threshold=top or rating or 0,
        ),
    )


def remove_tier(ctx: Context, which: str | None, role_id: int, role_name: str) -> Change:
    ladder = ladders.find(ctx, which)
    if not store.tiers.drop(ctx.db, ladder.id, role_id):
        raise LadderError(_("That role is not a tier of {ladder}.", ladder=ladder.name))
    notices.forget_warnings(ctx, ladder.id, subject=role_id)
    changed(ctx, Changed.TIERS, ladder.id)
    return log.note(ctx, events.TierRemoved(ladder=ladder.name, role=role_name))


def changes(ctx: Context, ladder_id: int) -> list[RoleChange]:
    """For the whole board."""
    has_tiers = store.tiers.of_ladder(ctx.db, ladder_id)
    rows = store.ratings.page(ctx.db, ladder_id, LIVE, 0, -1) if has_tiers else []
    return _differences(ctx, ladder_id, rows, store.tiers.holdings(ctx.db, ladder_id))


def changes_after_results(ctx: Context, ladder_id: int) -> tuple[list[RoleChange], int]:
    """For those who have played, and whom they may have displaced; and what to `mark_reviewed`."""
    db, moved = ctx.db, store.tiers.moved(ctx.db, ladder_id)
    ranks = [tier.threshold for tier in store.tiers.of_ladder(db, ladder_id) if tier.by_rank]
    rows = store.ratings.top(db, ladder_id, LIVE, max(ranks)) if ranks else []
    others = {*moved.values(), *store.tiers.holders_by_rank(db, ladder_id)}
    for player_id in others - {row.player.id for row in rows}:
        if row := store.ratings.standing(db, ladder_id, LIVE, player_id):
            rows.append(row)
    user_ids = [row.player.user_id for row in rows if row.player.user_id]
    held = store.tiers.holdings_among(db, ladder_id, user_ids)
    return _differences(ctx, ladder_id, rows, held), max(moved, default=0)


def mark_reviewed(ctx: Context, ladder_id: int, up_to: int) -> None:
    store.tiers.forget_moved(ctx.db, ladder_id, up_to)


def _differences(
    ctx: Context, ladder_id: int, rows: Iterable[Standing], held: dict[tuple[int, int], Holding]
) -> list[RoleChange]:
    offered = store.tiers.of_ladder(ctx.db, ladder_id)
    needed = ladders.stored(ctx, ladder_id).settings.placement_matches
    wanted = {
        (row.player.user_id, tier.role_id)
        for row in rows
        if row.player.user_id
        for tier in row.tiers_held(offered, needed)
    }
    return [
        RoleChange(*key, key in wanted, held.get(key))
        for key in sorted(wanted | held.keys())
        if key not in wanted or held.get(key) in (None, "granting")
    ]


def look_again(ctx: Context, ladder_id: int | None = None) -> None:
    changed(ctx, Changed.TIERS, ladder_id)


def note_holding(ctx: Context, ladder_id: int, change: RoleChange, state: Holding | None) -> None:
    """Unless they have been erased meanwhile."""
    still_known = store.players.by_user(ctx.db, ctx.guild_id, change.user_id)
    store.tiers.set_holding(
        ctx.db, ladder_id, change.user_id, change.role_id, state if still_known else None
    )


def member_left(ctx: Context, ladder_id: int, change: RoleChange) -> None:
    note_holding(ctx, ladder_id, change, None)
    if player := store.players.by_user(ctx.db, ctx.guild_id, change.user_id):
        players.refresh(ctx, Person(change.user_id, player.name, in_server=False))


def role_deleted(ctx: Context, ladder_id: int, role_id: int) -> None:
    for user_id, held in store.tiers.holdings(ctx.db, ladder_id):
        if held == role_id:
            store.tiers.set_holding(ctx.db, ladder_id, user_id, role_id, None)
    if store.tiers.drop(ctx.db, ladder_id, role_id):
        notices.warn(ctx, ladder_id, "deleted", role_id)
