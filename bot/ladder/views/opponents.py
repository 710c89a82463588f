"""Whom a player has met most often of late, and how it went."""

from collections import Counter, defaultdict
from itertools import islice

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.records.players import Player

MATCHES_READ = 50
SHOWN = 5


def most_met(ctx: Context, ladder: Ladder, player_id: int) -> list[tuple[Player, Counter[float]]]:
    """With how often each result came against them. At a table, it is who finished ahead."""
    results = defaultdict[int, list[float]](list)
    for match in islice(store.matches.of_player(ctx.db, ladder.id, player_id), MATCHES_READ):
        outcome, own = match.outcome, match.side_of(player_id)
        for side, team in enumerate(match.sides):
            if side != own and (result := outcome.between(own, side)) is not None:
                for opponent in team:
                    results[opponent].append(result)
    most = sorted(results, key=lambda opponent: -len(results[opponent]))[:SHOWN]
    known = store.players.by_ids(ctx.db, ctx.guild_id, most)
    return [(known[opponent], Counter(results[opponent])) for opponent in most]
