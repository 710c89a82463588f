"""What a match that is yet to be played has in store."""

from typing import NamedTuple

import numpy as np

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import odds
from bot.rating.arrays import Matches
from bot.rating.glicko import games_of, rate
from bot.records.matches import Sides


class Odds(NamedTuple):
    chance: float
    """The first side's, with a draw as half a win."""
    after: dict[int, list[float]]
    """Each player's live rating after their own win, draw and loss."""


def stakes(ctx: Context, ladder: Ladder, sides: Sides) -> Odds:
    players, period = [*sides[0], *sides[1]], ladder.period
    span = ladder.calendar.start(period), ladder.closes_at
    week = store.matches.load_for(ctx.db, ladder.id, players, *span)[1]
    planned = Matches.of([(ctx.now, sides, 0.5)])
    seated = np.append(planned.player, week.player)
    entries = store.ratings.histories(ctx.db, ladder.id, set(seated.tolist()))
    values = ladder.timeline.at_start(entries, seated, period)
    side, scores = (
        np.append(planned.side, week.side + 2),
        np.append(planned.scores(), week.scores()),
    )
    games = games_of(values.rating, values.rd, side, scores)

    # Close the week three times for each player. Their first game in each is the planned one.
    weeks = [(seated == player).nonzero()[0] for player in players for _ in range(3)]
    sizes = np.array([*map(len, weeks)])
    trials = games.take(np.concatenate(weeks))
    trials.score[sizes.cumsum() - sizes] = [1, 0.5, 0] * len(players)
    before, owner = (
        values.take(np.arange(len(players)).repeat(3)),
        np.arange(len(weeks)).repeat(sizes),
    )
    after = rate(before, owner, trials, ladder.settings.parameters).rating.reshape(-1, 3).tolist()
    chance = float(odds.chances(ctx, ladder, [sides])[0])
    return Odds(chance, dict(zip(players, after, strict=True)))
