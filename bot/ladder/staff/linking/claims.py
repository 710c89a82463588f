"""A member says that a guest's record is theirs, and a moderator decides."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, guests, log, notices, players
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.guests import ClaimCase
from bot.ladder.core.log import Change
from bot.ladder.core.notices import Claimed
from bot.ladder.core.players import Who
from bot.ladder.staff import merges
from bot.ladder.staff.linking import links
from bot.store.guests import Claim
from bot.words import _, ngettext

MOST_CLAIMS = 3
"""For a member: those still waiting, and any others of the past week."""
CLAIMS_LISTED = 10


def claim(ctx: Context, who: Who) -> None:
    guest, member = players.look_up(ctx, who), players.enrol(ctx, ctx.caller)
    players.check_may_play(ctx, member)
    links.check_linkable(ctx, guest, member)
    theirs = guests.claims(ctx, member_id=member.id)
    states = {one.state for one in theirs if one.guest_id == guest.id}
    if "waiting" in states:
        return
    if "refused" in states:
        raise LadderError(
            _("Your claim to {name} was refused. Ask a moderator about it.", name=guest.name)
        )
    if sum(one.state == "waiting" or one.at > ctx.now - WEEK for one in theirs) >= MOST_CLAIMS:
        raise LadderError(
            ngettext(
                "You have {count} claim waiting or made this past week. Ask a moderator for more.",
                "You have {count} claims waiting or made this past week. Ask a moderator for more.",
                MOST_CLAIMS,
            )
        )
    guests.redraw_claims_to(ctx, guest.id)
    claim_id = store.guests.add_claim(ctx.db, ctx.guild_id, guest.id, member.id, ctx.now)
    ladder_id = store.guests.a_ladder_of(ctx.db, guest.id)
    assert ladder_id
    notice_id = notices.announce(ctx, ladder_id, Claimed(claim=claim_id))
    store.guests.update_claim(ctx.db, claim_id, notice_id=notice_id)


def mine(ctx: Context) -> list[ClaimCase]:
    """Those that wait come first, and then the newest."""
    member = players.me(ctx)
    theirs = guests.claims(ctx, member_id=member.id) if member else []
    theirs.sort(key=lambda one: (one.state == "waiting", one.id), reverse=True)
    return [guests.case(ctx, one) for one in theirs[:CLAIMS_LISTED]]


def _waiting(ctx: Context, claim_id: int) -> Claim:
    if found := guests.claims(ctx, id=claim_id, state="waiting"):
        return found[0]
    raise LadderError(_("That claim is no longer waiting."))


def withdraw(ctx: Context, claim_id: int) -> None:
    found, member = _waiting(ctx, claim_id), players.me(ctx)
    if not member or member.id != found.member_id:
        raise LadderError(_("Only whoever made a claim can withdraw it."))
    guests.settle(ctx, found, "withdrawn")


def approve(ctx: Context, claim_id: int) -> Change:
    case = guests.case(ctx, _waiting(ctx, claim_id))
    links.check_linkable(ctx, case.guest, case.member)
    return merges.merge(ctx, case.guest.id, case.member.id, None)


def refuse(ctx: Context, claim_id: int) -> Change:
    found = _waiting(ctx, claim_id)
    guests.settle(ctx, found, "refused")
    return log.note(ctx, events.ClaimRefused(guest=found.guest_id, member=found.member_id))
