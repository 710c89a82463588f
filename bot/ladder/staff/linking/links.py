"""Linking guests to members, a page at a time. Each link is a merge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from bot import store
from bot.errors import LadderError
from bot.ladder.core import players, previews
from bot.ladder.core.context import Context, Person
from bot.ladder.core.log import Change
from bot.ladder.core.previews import Pending
from bot.ladder.staff import merged_repeats, merges, reseating
from bot.ladder.staff.linking.likeness import CLOSE, likeness, words_of
from bot.records.players import Player
from bot.words import _

PAGE_SIZE = 8


@dataclass(frozen=True, slots=True)
class GuestPage:
    page: int
    pages: int
    total: int
    guests: list[Player]
    matches: dict[int, int]
    """By guest."""


class Suggestions(Pending, kind="links"):
    """As one screen shows them, so that a tap accepts nothing unseen."""

    page: int
    members: dict[int, Person | None]
    """By guest."""
    repeats: int = 0
    """How many imported matches accepting them all would void."""


def guest_page(ctx: Context, page: int) -> GuestPage:
    total = store.guests.count(ctx.db, ctx.guild_id)
    pages = max(1, ceil(total / PAGE_SIZE))
    page = min(max(page, 1), pages)
    guests = store.guests.by_name(ctx.db, ctx.guild_id, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    matches = {guest.id: store.guests.count_matches(ctx.db, guest.id) for guest in guests}
    return GuestPage(page, pages, total, guests, matches)


def search_terms(page: GuestPage) -> set[str]:
    """Discord finds names by how they start, so each is tried with and without its accents."""
    names = [guest.name.lower() for guest in page.guests]
    return {word[:3] for name in names for word in (*name.split()[:1], *words_of(name)[:1])}


def suggest(ctx: Context, page: GuestPage, found: Sequence[Person]) -> Suggestions:
    """May be slow. `found` has a member under each of their names, the shown one last."""
    known = [p for p in store.players.of_guild(ctx.db, ctx.guild_id) if p.user_id]
    people = [Person(p.user_id or 0, p.name) for p in known if not p.absent] + [*found]
    shown = {person.user_id: person for person in people}
    spellings = [(person.user_id, words_of(person.name)) for person in set(people)]
    account = {player.id: player.user_id for player in known}
    met = {guest.id: store.guests.met_by(ctx.db, guest.id) for guest in page.guests}

    closest = []
    for guest in page.guests:
        others = {account.get(player_id) for player_id in met[guest.id]}
        if best := _closest(guest, (one for one in spellings if one[0] not in others)):
            closest.append((*best, guest.id))
    members: dict[int, Person | None] = dict.fromkeys(met)
    for _score, user_id, guest_id in sorted(closest, reverse=True):
        if all(members.get(other) != shown[user_id] for other in met[guest_id]):
            members[guest_id] = shown[user_id]
    player_of = {user_id: player_id for player_id, user_id in account.items()}
    targets = {
        guest_id: player_of[member.user_id]
        for guest_id, member in members.items()
        if member and member.user_id in player_of
    }
    repeats = len(merged_repeats.find(ctx, targets))
    return Suggestions(page=page.page, members=members, repeats=repeats)


def _closest(guest: Player, spellings: Iterable[tuple[int, list[str]]]) -> tuple[float, int] | None:
    """The likeness and the account. None if two members are as close, or none is close."""
    words = words_of(guest.name)
    scores = {(likeness(words, theirs), user_id) for user_id, theirs in spellings}
    best = max(scores, default=(0.0, 0))
    alone = sum(score == best[0] for score, _user_id in scores) == 1
    return best if best[0] >= CLOSE and alone else None


def check_linkable(ctx: Context, guest: Player, member: Player) -> None:
    if not store.guests.a_ladder_of(ctx.db, guest.id):
        raise LadderError(_("{name} is not a guest, or is linked already.", name=guest.name))
    if member.id in store.guests.met_by(ctx.db, guest.id):
        raise LadderError(
            _(
                "{guest} and {member} were in the same match, so I take them for two people. If"
                " they are one, a moderator can use /mod merge, which voids such matches.",
                guest=guest.name,
                member=member.name,
            )
        )


def link(ctx: Context, members: dict[int, Person]) -> list[Change]:
    """All or none, by guest."""
    changes = []
    with reseating.batch(ctx) as batch:
        for guest_id, person in members.items():
            member = players.enrol(ctx, person)
            check_linkable(ctx, players.by_id(ctx, guest_id), member)
            changes.append(merges.merge_in(batch, guest_id, member.id, None))
    return changes


def accept(ctx: Context, preview_id: int, only: Sequence[int] | None) -> tuple[int, list[Change]]:
    """The suggestions for some guests, or for all. Also returns the page that showed them."""
    shown = previews.take(ctx, preview_id, Suggestions)
    chosen = {
        guest_id: member
        for guest_id, member in shown.members.items()
        if member and (only is None or guest_id in only)
    }
    return shown.page, link(ctx, chosen)
