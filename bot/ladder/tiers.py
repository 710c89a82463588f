"""Which established players should hold which roles."""

from typing import NamedTuple

from bot.errors import LadderError
from bot.ladder import journal, ladders, people, posts
from bot.ladder.act import Act, Person
from bot.ladder.journal import Change
from bot.store import notices, players, ratings, tiers
from bot.store.tiers import Holding, Tier

MAX_TIERS = 20


class RoleChange(NamedTuple):
    user_id: int
    role_id: int
    wanted: bool
    holding: Holding | None


def set_tier(
    act: Act, which: str | None, role_id: int, role_name: str, rating: int | None, top: int | None
) -> Change:
    ladder = ladders.playable(act, which)
    if (rating is None) == (top is None):
        raise LadderError("Give either a rating or a top rank for the role, but not both.")
    owner = tiers.ladder_of(act.db, role_id)
    if owner not in (None, ladder.id):
        raise LadderError("Another ladder already hands out that role.")
    if owner is None and len(tiers.of_ladder(act.db, ladder.id)) >= MAX_TIERS:
        raise LadderError(f"A ladder can have {MAX_TIERS} tiers. Remove one first.")
    tiers.put(act.db, ladder.id, Tier(role_id, top is not None, top or rating or 0))
    notices.forget(act.db, ladder.id, "warning", str(role_id))
    tiers.review(act.db, act.guild_id, ladder.id)
    whom = f"in the top {top}" if top else f"rated {rating} or more"
    role, where = journal.quoted(role_name), journal.quoted(ladder)
    return journal.note(act, f"Set the role {role} for established players {whom} on {where}")


def remove_tier(act: Act, which: str | None, role_id: int, role_name: str) -> Change:
    ladder = ladders.find(act, which)
    if not tiers.drop(act.db, ladder.id, role_id):
        raise LadderError(f"That role is not a tier of {ladder.name}.")
    notices.forget(act.db, ladder.id, "warning", str(role_id))
    tiers.review(act.db, act.guild_id, ladder.id)
    return journal.note(
        act, f"Removed the tier {journal.quoted(role_name)} from {journal.quoted(ladder)}"
    )


def changes(act: Act, ladder_id: int) -> list[RoleChange]:
    """A player holds the best tier that they reach by rating, and the best by rank."""
    offered, wanted = tiers.of_ladder(act.db, ladder_id), set()
    for row in ratings.page(act.db, ladder_id, ratings.LIVE, 0, -1) if offered else []:
        if row.player.user_id and row.rank and not row.provisional:
            by_rank = [t for t in offered if t.by_rank and row.rank <= t.threshold]
            by_rating = [t for t in offered if not t.by_rank and round(row.rating) >= t.threshold]
            wanted |= {(row.player.user_id, tier.role_id) for tier in by_rank[:1] + by_rating[:1]}
    held = tiers.holdings(act.db, ladder_id)
    return [
        RoleChange(*key, key in wanted, held.get(key))
        for key in sorted(wanted | held.keys())
        if key not in wanted or held.get(key) in (None, "granting")
    ]


def note_holding(act: Act, ladder_id: int, change: RoleChange, state: Holding | None) -> None:
    still_known = players.by_user(act.db, act.guild_id, change.user_id)  # Not erased meanwhile.
    tiers.set_holding(
        act.db, ladder_id, change.user_id, change.role_id, state if still_known else None
    )


def member_left(act: Act, ladder_id: int, change: RoleChange) -> None:
    note_holding(act, ladder_id, change, None)
    if player := players.by_user(act.db, act.guild_id, change.user_id):
        people.known(act, Person(change.user_id, player.name, in_server=False))


def role_deleted(act: Act, ladder_id: int, role_id: int) -> None:
    for user_id, held in tiers.holdings(act.db, ladder_id):
        if held == role_id:
            tiers.set_holding(act.db, ladder_id, user_id, role_id, None)
    if tiers.drop(act.db, ladder_id, role_id):
        posts.warn(act, ladder_id, "deleted", role_id)
