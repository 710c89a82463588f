"""Removing a ladder, and keeping track of what it leaves in Discord."""

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.follow_ups import Changed, changed
from bot.ladder.core.ladders import Ladder
from bot.records.chores import ChoreKind
from bot.records.games import OPEN
from bot.store.upkeep.removal import LeftoverMessage, LeftoverRole
from bot.words import Words, _, ngettext

LEFTOVERS_PER_TICK = 25
"""Of each sort, so that a server's other chores never wait long."""

type Leftovers = tuple[list[LeftoverMessage], list[LeftoverRole]]


def remove(ctx: Context, ladder: Ladder) -> None:
    """It is gone at once. Chores then clear away its rows, its messages and its roles."""
    store.removal.hide_ladder(ctx.db, ctx.guild_id, ladder.id)
    changed(ctx, Changed.REMOVALS, ctx.guild_id)
    changed(ctx, Changed.PAIRINGS)


def side_effects(ctx: Context, ladder: Ladder) -> list[Words]:
    """What people would notice in Discord if it were removed."""
    effects: list[Words] = []
    if open_games := store.games.ids_on(ctx.db, ladder.id, OPEN):
        effects.append(
            ngettext(
                "{count:,} open match is cancelled.",
                "{count:,} open matches are cancelled.",
                len(open_games),
            )
        )
    if tiers := store.tiers.of_ladder(ctx.db, ladder.id):
        effects.append(
            ngettext(
                "{count:,} tier role is taken back from those who won it.",
                "{count:,} tier roles are taken back from those who won them.",
                len(tiers),
            )
        )
    if store.panels.panels(ctx.db, ladder.id):
        effects.append(_("Any live board or queue panel of it is closed."))
    return effects


def leftovers(ctx: Context) -> Leftovers:
    return (
        store.removal.leftover_messages(ctx.db, ctx.guild_id, LEFTOVERS_PER_TICK),
        store.removal.leftover_roles(ctx.db, ctx.guild_id, LEFTOVERS_PER_TICK),
    )


def is_won_again(ctx: Context, role: LeftoverRole) -> bool:
    """If another ladder has since taken the role over, and finds it deserved, it is that one's."""
    ladder_id = store.tiers.ladder_of(ctx.db, role.role_id)
    if ladder_id is None or role not in store.tiers.holdings(ctx.db, ladder_id):
        return False
    store.tiers.set_holding(ctx.db, ladder_id, role.user_id, role.role_id, "ours")
    return True


def taken_down(ctx: Context, leftover: LeftoverMessage | LeftoverRole) -> None:
    store.removal.forget(ctx.db, ctx.guild_id, leftover)
    if any(leftovers(ctx)):
        store.chores.schedule(ctx.db, ChoreKind.LEFTOVERS, ctx.guild_id, ctx.guild_id)
