"""Clearing away what nobody sees any more: unfinished and undone imports, and deleted ladders."""

from collections.abc import Callable
from itertools import batched

from bot import store
from bot.ladder.core import log
from bot.ladder.core.context import Context
from bot.store.engine.connection import Connection
from bot.store.imports import Import
from bot.store.upkeep.removal import ROWS_PER_STEP

PLAYERS_PER_STEP = 100


def sweep(ctx: Context) -> None:
    """A long job."""
    with ctx.db.sole_long_job(ctx.guild_id):
        sweep_with_lock(ctx)


def unswept(ctx: Context) -> list[Import]:
    gone = store.imports.of_guild(ctx.db, ctx.guild_id, "staged", "undone")
    return [record for record in gone if not record.swept]


def sweep_with_lock(ctx: Context) -> None:
    """Whoever holds the lock knows that any unfinished import has been abandoned."""
    db = ctx.db
    with db.reading():
        imports, ladder_ids = unswept(ctx), store.removal.hidden_ladders(db, ctx.guild_id)
    if not (imports or ladder_ids):
        return
    for record in imports:
        _empty_import(db, record)
    for ladder_id in ladder_ids:
        _repeat(db, store.removal.drop_some_play, ladder_id)
    with db.sole_long_job(ctx.guild_id, "odds"):  # A rebuild would write to those who have gone.
        _drop_players(ctx, ladder_ids)
    with db.writing():  # Last, so that a sweep which is cut short starts again.
        for record in imports:
            store.removal.finish_import(db, record)
        for ladder_id in ladder_ids:
            store.removal.finish_ladder(db, ladder_id)


def _repeat(db: Connection, step: Callable[[Connection, int], bool], subject: int) -> None:
    more = True
    while more:
        with db.writing_a_part():
            more = step(db, subject)


def _empty_import(db: Connection, record: Import) -> None:
    with db.writing_a_part():
        store.removal.drop_links(db, record.id)
    _repeat(db, store.removal.drop_some_seeds, record.id)
    held = store.imports.match_ids(db, record).tolist() + store.imports.repeated_ids(db, record.id)
    for some in batched(held, ROWS_PER_STEP, strict=False):
        with db.writing_a_part():
            store.removal.let_go(db, record.id, some)


def _drop_players(ctx: Context, ladder_ids: list[int]) -> None:
    """Whoever the log names stays, so that it can go on naming them."""
    db = ctx.db
    with db.reading():
        everyone = store.removal.player_ids(db, ctx.guild_id)
        logged = {player for entry in log.entries(ctx) for player in entry.about}
    for some in batched(everyone, PLAYERS_PER_STEP, strict=False):
        with db.writing_a_part():
            for ladder_id in ladder_ids:
                store.removal.drop_ratings(db, ladder_id, some)
            store.removal.drop_idle_players(db, ctx.guild_id, set(some) - logged)
