"""Guests, and the claims to them as they stand."""

from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core import players
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.names import name_key
from bot.records.players import Player
from bot.store.guests import Claim, ClaimState

MOST_OFFERED = 24
MOST_COMPARED = 300


@dataclass(frozen=True, slots=True)
class ClaimCase:
    claim: Claim
    guest: Player
    member: Player
    matches: int
    rivals: int
    """How many other members' claims to the guest are waiting."""


@dataclass(frozen=True, slots=True)
class ClaimGone:
    """Its member was erased, or its guest's import undone."""


def suggestions(ctx: Context, typed: str) -> list[Player]:
    return store.guests.starting_with(ctx.db, ctx.guild_id, name_key(typed))


class Offer(NamedTuple):
    known: list[Player]
    new: str | None
    """The guest that the name would make, if it is nobody's and may be used."""


def to_pick(ctx: Context, typed: str) -> Offer:
    """Those whose name starts so, and then those for whom it could be a slip of the finger."""
    key, meant = name_key(typed), players.known_guest(ctx, typed)
    known = [meant] if meant else []
    known += store.guests.in_use(ctx.db, ctx.guild_id, key, MOST_OFFERED)
    others = store.guests.in_use(ctx.db, ctx.guild_id, key[:1], MOST_COMPARED)
    by_key = {name_key(guest.name): guest for guest in others}
    known += [by_key[close] for close in get_close_matches(key, by_key)]
    new = None
    if not meant:
        with suppress(LadderError):  # The command says why, if the name is sent all the same.
            new = players.new_guest_name(ctx, typed)
    return Offer([*dict.fromkeys(known)][:MOST_OFFERED], new)


def _stands(ctx: Context, claim: Claim) -> bool:
    return claim.state != "waiting" or bool(store.guests.a_ladder_of(ctx.db, claim.guest_id))


def claims(ctx: Context, **columns: object) -> list[Claim]:
    found = store.guests.claims(ctx.db, ctx.guild_id, **columns)
    return [claim for claim in found if _stands(ctx, claim)]


def case(ctx: Context, claim: Claim) -> ClaimCase:
    waiting = claims(ctx, guest_id=claim.guest_id, state="waiting")
    return ClaimCase(
        claim,
        players.by_id(ctx, claim.guest_id),
        players.by_id(ctx, claim.member_id),
        store.guests.count_matches(ctx.db, claim.guest_id),
        sum(other.id != claim.id for other in waiting),
    )


def case_by_id(ctx: Context, claim_id: int) -> ClaimCase | ClaimGone:
    found = claims(ctx, id=claim_id)
    return case(ctx, found[0]) if found else ClaimGone()


def redraw_claims_to(ctx: Context, guest_id: int) -> None:
    """All of them, as each counts its rivals."""
    for claim in store.guests.claims(ctx.db, ctx.guild_id, guest_id=guest_id):
        if claim.notice_id:
            changed(ctx, Changed.CLAIM, claim.notice_id)


def settle(ctx: Context, claim: Claim, state: ClaimState) -> None:
    store.guests.update_claim(ctx.db, claim.id, state=state)
    redraw_claims_to(ctx, claim.guest_id)


def settle_by_merge(ctx: Context, source: Player, target: Player) -> None:
    for claim in store.guests.claims(ctx.db, ctx.guild_id, guest_id=source.id, state="waiting"):
        settle(ctx, claim, "approved" if claim.member_id == target.id else "overtaken")


def erase_claims(ctx: Context, player: Player) -> None:
    """Theirs, and those to their name."""
    for role in "member_id", "guest_id":
        for claim in store.guests.claims(ctx.db, ctx.guild_id, **{role: player.id}):
            redraw_claims_to(ctx, claim.guest_id)
            store.guests.drop_claim(ctx.db, claim.id)
