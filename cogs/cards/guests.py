"""Linking guests to members, and members' claims to them."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.ladder.core.context import Person
from bot.ladder.core.guests import ClaimCase, ClaimGone
from bot.ladder.core.log import Change
from bot.ladder.staff.linking.links import GuestPage, Suggestions
from bot.words import Words, _, joined, ngettext
from cogs.cards.menus import menu
from cogs.common.card import (
    AMBER,
    GREEN,
    GREY,
    Card,
    Row,
    button,
    embed,
    pager,
    route,
    with_sections,
)
from cogs.common.text import UNDER, Markup, clipped, dotted, fitted, lines, md, name, when

_STATES = {
    "waiting": _("Waiting for a moderator"),
    "approved": _("Approved"),
    "refused": _("Refused"),
    "withdrawn": _("Withdrawn"),
    "overtaken": _("Linked to someone else"),
}


def _record(matches: int) -> Words:
    return ngettext("{count:,} match", "{count:,} matches", matches)


def _account(user_id: int | None) -> Markup:
    """Names can be copied, and a mention opens the member's own profile."""
    return Markup(f"<@{user_id}>")


def _suggestion(member: Person | None) -> Markup:
    if not member:
        return md(_("No suggestion"))
    return md(t"→ {clipped(member.name, 32)} ({_account(member.user_id)})")


def links_card(
    page: GuestPage, suggested: Suggestions, preview_id: int, done: Sequence[Change]
) -> Card:
    entries, pairs = [], {}
    for guest in page.guests:
        member, heading = suggested.members[guest.id], name(guest)
        if matches := page.matches[guest.id]:
            heading = dotted(heading, _record(matches))
        entries.append(md(t"{heading}{UNDER}{_suggestion(member)}"))
        if member:
            pairs[guest.id] = f"{guest.name} → {member.name}"
    rows: list[Row] = []
    last = pager("link-page", page.page, page.pages, (_("Back"), _("Skip these")))
    if pairs:
        rows.append(
            [menu(route("link-some", preview_id), _("Accept some"), pairs, most=len(pairs))]
        )
        label = ngettext("Accept {count} suggestion", "Accept {count} suggestions", len(pairs))
        last.insert(0, button(label, route("link-all", preview_id), ButtonStyle.success))
    names = {guest.id: guest.name for guest in page.guests}
    rows.append([menu(route("link-guest", page.page), _("Pick a member for…"), names)])
    title = ngettext("{count:,} guest to link", "{count:,} guests to link", page.total)
    footer = joined(
        " · ",
        _("Page {page:,} of {pages:,}", page=page.page, pages=page.pages),
        _("/mod unmerge takes a link back"),
    )
    repeats = ngettext(
        "Accepting all voids {count:,} imported match that was probably played here too.",
        "Accepting all voids {count:,} imported matches that were probably played here too.",
        suggested.repeats,
    )
    listing = embed(title, lines(*entries, repeats if suggested.repeats else None), footer=footer)
    return Card(with_sections(listing, _just_done(done)), [*rows, last])


def _just_done(done: Sequence[Change]) -> tuple[Words, Markup]:
    return _("Just linked"), fitted((change.what for change in done), 1024)


def all_linked_card(done: Sequence[Change]) -> Card:
    card = embed(_("No guests to link"), _("Every name belongs to a member."), GREEN)
    return Card(with_sections(card, _just_done(done)))


def claim_case(case: ClaimCase | ClaimGone) -> Card:
    """As moderators see it."""
    if isinstance(case, ClaimGone):
        return Card(embed(_("Claim closed"), _("There is nothing left to decide."), GREY))
    claim = case.claim
    story = _(
        "{member} ({account}) claimed the record of {guest} {when}.",
        member=name(case.member),
        account=_account(case.member.user_id),
        guest=name(case.guest),
        when=when(claim.at),
    )
    if claim.state != "waiting":
        return Card(embed(_("Claim settled"), lines(story, _STATES[claim.state]), GREY))
    stakes = ngettext(
        "Approving gives them its {count:,} match and any starting rating.",
        "Approving gives them its {count:,} matches and any starting rating.",
        case.matches,
    )
    rivals = ngettext(
        "{count:,} other member claims it too.",
        "{count:,} other members claim it too.",
        case.rivals,
    )
    row = [
        button(_("Approve"), route("approve-claim", claim.id), ButtonStyle.success),
        button(_("Refuse"), route("refuse-claim", claim.id)),
    ]
    repeats = _("Any that repeat a match played here are voided.") if case.matches else None
    body = lines(story, stakes, repeats, rivals if case.rivals else None)
    return Card(embed(_("Claim"), body, AMBER, _("/mod unmerge takes an approval back")), [row])


def my_claims_card(cases: Sequence[ClaimCase]) -> Card:
    if not cases:
        return Card(content=_("You have no claims. Pick your name with /claim guest."))
    entries = (dotted(name(case.guest), _STATES[case.claim.state]) for case in cases)
    row = [
        button(_("Withdraw: {name}", name=case.guest.name), route("withdraw-claim", case.claim.id))
        for case in cases
        if case.claim.state == "waiting"
    ]
    return Card(
        embed(_("Your claims"), lines(*entries), footer=_("/claim shows this again")), [row]
    )
