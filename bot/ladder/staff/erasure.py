"""Erasing a member."""

import re

from bot import store
from bot.errors import LadderError
from bot.files.reading import Entrant
from bot.ladder.core.context import Context
from bot.ladder.play import games
from bot.ladder.staff import bans
from bot.ladder.staff.personal_data import NOTHING_HELD, granted_roles
from bot.names import name_key
from bot.records.players import Player


def erase(ctx: Context) -> None:
    """The matches stay, under no name, so that no opponent's rating changes."""
    user_id = ctx.caller.user_id
    player = store.players.by_user(ctx.db, ctx.guild_id, user_id)
    account = Entrant("", user_id).key
    if not player and account not in store.players.aliases(ctx.db, ctx.guild_id):
        raise LadderError(NOTHING_HELD)
    names = [ctx.caller.name, account, str(user_id)]
    if player:
        names += [player.name, *store.players.aliases_of(ctx.db, player.id)]
        _anonymise(ctx, player)
    else:  # Their account was merged into another.
        for key in account, name_key(ctx.caller.name):
            store.players.drop_alias(ctx.db, ctx.guild_id, key)
    for ladder_id, role_id in granted_roles(ctx, also_their_own=True):
        store.tiers.set_holding(ctx.db, ladder_id, user_id, role_id, None)
    store.previews.drop_all(ctx.db, ctx.guild_id)  # A file awaiting import may name them.

    spellings = (r"\s*".join(map(re.escape, name)) for name in sorted(names, key=len, reverse=True))
    mention = re.compile(rf"(?<![a-z0-9])(?:{'|'.join(spellings)})(?![a-z0-9])", re.IGNORECASE)
    for entry in store.log.newest(ctx.db, ctx.guild_id):
        if entry.reason and mention.search(entry.reason):
            store.log.reword(ctx.db, entry.id, mention.sub("[erased]", entry.reason))


def _anonymise(ctx: Context, player: Player) -> None:
    games.call_off_unplayed(ctx, player.id)
    name = f"Former player {player.id}"
    store.players.update(
        ctx.db, player.id, user_id=None, name=name, name_key=name_key(name), erased=True
    )
    store.players.drop_aliases(ctx.db, player.id)
    bans.withdraw(ctx, player)


def clear_traces(ctx: Context) -> None:
    """A long job. The write-ahead log still holds whatever was just erased."""
    ctx.db.flush_log()
