"""What a match that is yet to be played has in store."""

from typing import NamedTuple

import numpy as np

from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import live, odds
from bot.rating.arrays import Matches
from bot.records.matches import DRAW, DUEL_PLACES, LOSS, WIN, Chances, Sides


class Odds(NamedTuple):
    chances: Chances
    after: dict[int, list[float]]
    """Each player's live rating after their own win, draw and loss."""


def stakes(ctx: Context, ladder: Ladder, sides: Sides, quoted: Chances | None = None) -> Odds:
    """`quoted` is the odds that a game has been given already."""
    players, results = [*sides[0], *sides[1]], (WIN, DRAW, LOSS)
    imagined = Matches.of([(ctx.now, sides, DUEL_PLACES[result]) for result in results])
    played = Matches.chained([imagined, live.this_week(ctx, ladder, players)])
    seats = live.Seats(ctx, ladder, played, ladder.period)
    weeks = []
    for player in players:
        own = seats.of(player)
        endings, so_far = own[: len(results)], own[len(results) :]
        best_first = endings if player in sides[0] else endings[::-1]
        weeks += [np.concatenate([[ending], so_far]) for ending in best_first]
    after = seats.close(weeks).rating.reshape(len(players), len(results)).tolist()
    chances = quoted or odds.of_winning(ctx, ladder, sides)
    return Odds(chances, dict(zip(players, after, strict=True)))
