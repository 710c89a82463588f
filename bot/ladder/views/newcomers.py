"""Who is new enough to have the cards' words explained."""

from bot import store
from bot.ladder.core import players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.rating.history import games_in
from bot.records.players import Player

FIRST_MATCHES = 5


def matches_played(ctx: Context, ladder: Ladder, player: Player) -> int:
    return int(games_in(store.ratings.histories(ctx.db, ladder.id, [player.id])).sum())


def reader_is_new(ctx: Context, ladder: Ladder) -> bool:
    """False where nobody asked, as for a live board."""
    if not ctx.user:
        return False
    reader = players.me(ctx)
    return not reader or matches_played(ctx, ladder, reader) < FIRST_MATCHES
