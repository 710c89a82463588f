"""What a match that is yet to be played has in store."""

from typing import NamedTuple

import numpy as np

from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import live, odds
from bot.rating.arrays import Matches
from bot.records.matches import Chances, Sides


class Odds(NamedTuple):
    chances: Chances
    after: dict[int, list[float]]
    """Each player's live rating after first place alone, a tie of all, and last place alone."""


def stakes(ctx: Context, ladder: Ladder, sides: Sides, quoted: Chances | None = None) -> Odds:
    """`quoted` is the odds that a game has been given already."""
    players, count = [player for side in sides for player in side], len(sides)
    # In these orders, each side comes first once and last once. The others' order doesn't move it.
    orders = [[1 + (side - winner) % count for side in range(count)] for winner in range(count)]
    imagined = Matches.of([(ctx.now, sides, places) for places in [*orders, [1] * count]])
    played = Matches.chained([imagined, live.this_week(ctx, ladder, players)])
    seats = live.Seats(ctx, ladder, played, ladder.period)
    weeks = []
    for side, team in enumerate(sides):
        for player in team:
            own = seats.of(player)
            endings, so_far = own[[side, count, (side + 1) % count]], own[len(imagined) :]
            weeks += [np.concatenate([[ending], so_far]) for ending in endings]
    after = seats.close(weeks).rating.reshape(len(players), -1).tolist()
    chances = quoted or odds.of_winning(ctx, ladder, sides)
    return Odds(chances, dict(zip(players, after, strict=True)))
