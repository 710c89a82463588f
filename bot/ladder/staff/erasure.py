"""Erasing a member."""

import re
from collections.abc import Collection, Iterable

from bot import store
from bot.errors import LadderError
from bot.files.reading import Entrant
from bot.ladder.core import events, log, matches, players
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.play import games
from bot.ladder.staff import bans, personal_data
from bot.names import name_key
from bot.records.chores import ChoreKind
from bot.records.players import Player
from bot.words import Words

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


def erase_again(ctx: Context, barred_until: dict[int, int]) -> None:
    """Whichever of these players a backup still has by name. Members first, with their guests."""
    known = store.players.by_ids(ctx.db, ctx.guild_id, barred_until).values()
    for player in sorted(known, key=lambda player: player.user_id is None):
        if not players.by_id(ctx, player.id).erased:
            _erase(ctx, player, barred_until[player.id])


def _erase(ctx: Context, player: Player, barred_until: int) -> None:
    """The matches stay, under no name, so that no opponent's rating changes."""
    identities = [player, *personal_data.guests_merged_into(ctx, player)]
    _clear_log(ctx, player, identities)
    if user_id := player.user_id:
        if holder := personal_data.merged_into(ctx, user_id):
            names = (name_key(name) for name, _since in store.players.names_of(ctx.db, player))
            store.players.drop_aliases(ctx.db, holder, [Entrant("", user_id).key, *names])
        for ladder_id, role_id in personal_data.roles_of(ctx, user_id, also_their_own=True):
            store.tiers.set_holding(ctx.db, ladder_id, user_id, role_id, None)
        store.previews.drop_with_account(ctx.db, ctx.guild_id, user_id)
        store.erasures.add(ctx.db, ctx.guild_id, player.id, user_id, barred_until)
    games.call_off_unplayed(ctx, player.id)
    for identity in identities:
        name = f"Former player {identity.id}"
        store.erasures.anonymise(ctx.db, identity.id, name, name_key(name))
    bans.withdraw(ctx, player)
    _redraw_cards(ctx, player)
    log.note_by(ctx, player.id, events.Erased())
    store.chores.schedule(ctx.db, ChoreKind.FORGET, ctx.guild_id, ctx.guild_id)
    ctx.woken.add(ChoreKind.FORGET)


def _redraw_cards(ctx: Context, player: Player) -> None:
    recent = store.players.latest_games(ctx.db, player.id, RECENT_CARDS)
    for game_id in {*recent, *store.games.ids_for(ctx.db, player.id)}:
        for message in store.games.messages(ctx.db, game_id):
            if message.role == "ping":  # One that asks nothing is deleted.
                store.games.put_message(ctx.db, game_id, message._replace(digest=""))
        changed(ctx, Changed.GAME, game_id)


def _clear_log(ctx: Context, player: Player, identities: Collection[Player]) -> None:
    """Their id goes from every reason. A name may be any word, so it goes only from entries about
    them that were written since they took it."""
    ids = {identity.id for identity in identities}
    names = [name for one in identities for name in store.players.names_of(ctx.db, one)]
    numbers = {match.number for match in matches.matches_of(ctx, player, view="match")}
    holder = player.user_id and personal_data.merged_into(ctx, player.user_id)
    for row in store.log.newest(ctx.db, ctx.guild_id):
        if not (reason := row.reason):
            continue
        if player.user_id:
            reason = re.sub(rf"<@!?{player.user_id}>|\b{player.user_id}\b", "[erased]", reason)
        event = events.Event.load(row.kind, row.details)
        old_merge = holder in event.players and reason.startswith("Was ")
        if ids.intersection(event.players) or numbers.intersection(event.numbers) or old_merge:
            reason = _without(reason, (name for name, since in names if since < row.id))
        if reason != row.reason:
            store.log.reword(ctx.db, row.id, reason)


def _without(reason: str, names: Iterable[str]) -> str:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    spellings = "|".join(r"\s*".join(map(re.escape, name)) for name in longest_first)
    mention = rf"\[erased\]|(?<![a-z0-9])(?:{spellings})(?![a-z0-9])"
    return re.sub(mention, "[erased]", reason, flags=re.IGNORECASE) if spellings else reason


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
