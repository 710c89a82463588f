"""Erasing a member, or a guest's name."""

from collections.abc import Collection

from bot import store
from bot.errors import LadderError
from bot.files.contents import Entrant
from bot.ladder.core import events, guests, ladders, log, matches, players
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.log import Change
from bot.ladder.core.previews import ForModerators, Preview
from bot.ladder.play import games
from bot.ladder.staff import bans, personal_data
from bot.ladder.staff.bulk_voids import SetVoid
from bot.ladder.staff.merges import Merge
from bot.ladder.staff.unmerges import Unmerge
from bot.names import name_key
from bot.records.chores import ChoreKind
from bot.records.players import Player
from bot.words import Words, _, render, speaking

TIME_OUT = WEEK
"""Before an erased account can play again, so that erasing is no quick way to shed losses."""
RECENT_CARDS = 50
RETRY_AFTER = 20


def erase(ctx: Context) -> Words | None:
    """Returns what to say of an imported name that may be theirs, and stays."""
    if not (players.me(ctx) or personal_data.merged_into(ctx, ctx.caller.user_id)):
        raise LadderError(personal_data.nothing_held(ctx))
    _erase(ctx, players.enrol(ctx, ctx.caller), ctx.now + TIME_OUT)
    return personal_data.unlinked_namesake(ctx)


def guest_erasure(ctx: Context, typed: str) -> EraseGuest:
    """Even of one whose only game came to nothing, as its card still has the name."""
    key = name_key(typed)
    spent = store.players.called(ctx.db, ctx.guild_id, key, spent=True)
    if spent and not store.players.called(ctx.db, ctx.guild_id, key):
        return EraseGuest(guest=spent[0].id)
    return EraseGuest(guest=players.look_up(ctx, typed).id)


class EraseGuest(ForModerators, kind="erase-guest"):
    """A guest has no /privacy of their own."""

    guest: int

    def _erasable(self, ctx: Context) -> Player:
        guest = players.by_id(ctx, self.guest)
        if not guest.is_guest:
            raise LadderError(
                _("{name} isn't a guest. Members erase themselves with /privacy.", name=guest.name)
            )
        if store.games.ids_for(ctx.db, guest.id):
            raise LadderError(
                _("{name} is in an open match. End it first, in /mod matches.", name=guest.name)
            )
        return guest

    def preview(self, ctx: Context) -> Preview:
        details: list[Words] = [
            _("Their matches stay under “Former player”, so that no rating changes."),
            _("This can't be taken back."),
        ]
        return Preview(_("Erase the name {name}?", name=self._erasable(ctx).name), details)

    def carry_out(self, ctx: Context) -> Change:
        _anonymise(ctx, self._erasable(ctx), ctx.now)
        return log.note(ctx, events.GuestErased())


def roles_to_take_back(ctx: Context) -> set[int]:
    """With those of deleted ladders. After erasure, nobody could tell whose they are."""
    granted = (role_id for _ladder, role_id in personal_data.granted_roles(ctx))
    return {*granted, *store.removal.roles_left_with(ctx.db, ctx.guild_id, ctx.caller.user_id)}


def erase_again(ctx: Context, barred_until: dict[int, int]) -> None:
    """Whichever of these players a backup still has by name. Members first, with their guests."""
    known = store.players.by_ids(ctx.db, ctx.guild_id, barred_until).values()
    for player in sorted(known, key=lambda player: player.user_id is None):
        if not players.by_id(ctx, player.id).erased:
            _erase(ctx, player, barred_until[player.id])


def ban_again(ctx: Context, accounts: dict[int, str]) -> None:
    """Erased players whom a backup doesn't have as banned, each with any hash in hexadecimal."""
    for player_id, digest in accounts.items():
        if digest:
            store.players.add_ban(ctx.db, ctx.guild_id, bytes.fromhex(digest), player_id)
    for player in store.players.by_ids(ctx.db, ctx.guild_id, accounts).values():
        store.players.set_banned(ctx.db, ctx.guild_id, player, True)


def _erase(ctx: Context, player: Player, barred_until: int) -> None:
    _anonymise(ctx, player, barred_until)
    log.note_by(ctx, player.id, events.Erased())


def _anonymise(ctx: Context, player: Player, barred_until: int) -> None:
    """The matches stay, under no name, so that no opponent's rating changes."""
    identities = [player, *personal_data.guests_merged_into(ctx, player)]
    _clear_reasons(ctx, player, identities)
    if user_id := player.user_id:
        if holder := personal_data.merged_into(ctx, user_id):
            names = (name_key(name) for name, _since in store.players.names_of(ctx.db, player))
            store.players.drop_aliases(ctx.db, holder, [Entrant("", user_id).key, *names])
        for ladder_id, role_id in personal_data.roles_of(ctx, user_id, also_their_own=True):
            store.tiers.set_holding(ctx.db, ladder_id, user_id, role_id, None)
        store.removal.forget_roles_of(ctx.db, ctx.guild_id, user_id)
        store.previews.drop_with_account(ctx.db, ctx.guild_id, user_id)
        store.erasures.add(ctx.db, ctx.guild_id, player.id, user_id, barred_until)
    games.call_off_unplayed(ctx, player.id)
    for identity in identities:
        guests.erase_claims(ctx, identity)
        with speaking(ladders.servers_language(ctx) or "en"):
            name = render(_("Former player {number}", number=identity.id))
        store.erasures.anonymise(ctx.db, identity.id, name, name_key(name))
    bans.withdraw(ctx, player)
    _redraw_cards(ctx, player)
    store.chores.schedule(ctx.db, ChoreKind.FORGET, ctx.guild_id, ctx.guild_id)
    ctx.woken.add(ChoreKind.FORGET)


def _redraw_cards(ctx: Context, player: Player) -> None:
    recent = store.players.latest_games(ctx.db, player.id, RECENT_CARDS)
    for game_id in {*recent, *store.games.ids_for(ctx.db, player.id)}:
        for message in store.games.messages(ctx.db, game_id):
            if message.role in ("ping", "reminder"):  # One that asks nothing is deleted.
                store.games.put_message(ctx.db, game_id, message._replace(digest=""))
        changed(ctx, Changed.GAME, game_id)


def _with_heirs(ctx: Context, player: Player, identities: Collection[Player]) -> set[int]:
    """What is about a player whom they were merged into is about them too."""
    ids = {identity.id for identity in identities}
    if player.user_id and (holder := personal_data.merged_into(ctx, player.user_id)):
        ids.add(holder)
    for merge in store.merges.of_guild(ctx.db, ctx.guild_id):
        if merge.source in ids:
            ids.add(merge.target)
    return ids


def _clear_reasons(ctx: Context, player: Player, identities: Collection[Player]) -> None:
    """Their id goes from every reason. A name may be any word, so it goes only from entries and
    previews about them that were written since they took it."""
    ids = _with_heirs(ctx, player, identities)
    names = [name for one in identities for name in store.players.names_of(ctx.db, one)]
    numbers = {
        match.number
        for one in store.players.by_ids(ctx.db, ctx.guild_id, ids).values()
        for match in matches.matches_of(ctx, one, view="match")
    }
    for row in store.log.newest(ctx.db, ctx.guild_id):
        if not row.reason:
            continue
        event = events.Event.load(row.kind, row.details)
        about_them = ids.intersection(event.players) or numbers.intersection(event.numbers)
        theirs = [name for name, since in names if about_them and since < row.id]
        if (reason := log.without(row.reason, player.user_id, theirs)) != row.reason:
            store.log.reword(ctx.db, row.id, reason)
    for preview_id, kept in store.previews.of_guild(ctx.db, ctx.guild_id).items():
        if not ForModerators.covers(kept.kind):
            continue
        pending = ForModerators.load(kept.kind, kept.details)
        if pending.reason and _concerns(ctx, pending, ids, numbers):
            reason = log.without(pending.reason, player.user_id, (name for name, _since in names))
            cleared = pending.model_copy(update={"reason": reason})
            store.previews.set_details(ctx.db, preview_id, cleared.model_dump_json())


def _concerns(ctx: Context, pending: ForModerators, ids: set[int], numbers: set[int]) -> bool:
    match pending:
        case SetVoid():
            return not numbers.isdisjoint(pending.numbers)
        case Merge():
            return pending.source in ids or pending.target in ids
        case Unmerge():
            merges = store.merges.of_guild(ctx.db, ctx.guild_id)
            return any(row.id == pending.id and row.target in ids for row in merges)
        case _:
            return True


def forget(ctx: Context) -> None:
    """A long job: drop the hashes that have had their week, and empty the write-ahead log."""
    with ctx.db.writing():
        chore = store.chores.get(ctx.db, ChoreKind.FORGET, ctx.guild_id)
        again = store.erasures.expire(ctx.db, ctx.guild_id, ctx.now)
    if not ctx.db.flush_log():
        again = ctx.now + RETRY_AFTER
    with ctx.db.writing():
        asked_again = chore != store.chores.get(ctx.db, ChoreKind.FORGET, ctx.guild_id)
        if again and not asked_again:
            store.chores.schedule(ctx.db, ChoreKind.FORGET, ctx.guild_id, ctx.guild_id, again)
