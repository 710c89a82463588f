"""The live rating: what a player's would be, if the week closed on some of their games."""

from collections.abc import Collection, Sequence

import numpy as np

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.rating.arrays import Ints, Matches
from bot.rating.field import Field
from bot.rating.glicko import Ratings


def this_week(ctx: Context, ladder: Ladder, players: Collection[int]) -> Matches:
    """These players' matches in the open period, in the order in which they counted."""
    began = ladder.calendar.start(ladder.period)
    _ids, played = store.match_arrays.load_for(ctx.db, ladder.id, players, began, ladder.closes_at)
    return played


class Seats:
    """Every seat in some matches, with its player's values as the match's period began."""

    def __init__(self, ctx: Context, ladder: Ladder, played: Matches, periods: Ints | int) -> None:
        """`periods` has one for each seat, or is one for all."""
        self._players, self._parameters = played.player, ladder.settings.parameters
        entries = store.ratings.histories(ctx.db, ladder.id, set(played.player.tolist()))
        self.start = ladder.timeline.at_start(entries, played.player, periods)
        self.field = Field(played, self.start.rating, self.start.rd)

    def of(self, player_id: int) -> Ints:
        return (self._players == player_id).nonzero()[0]

    def close(self, weeks: Sequence[Ints]) -> Ratings:
        """The values after each week, which is some of one player's seats in one period."""
        before = self.start.take(np.array([week[0] for week in weeks]))
        return self.field.close(before, owners(weeks), self._parameters, np.concatenate(weeks))


def owners(weeks: Sequence[Ints]) -> Ints:
    """For each seat in turn, which of the weeks it is in."""
    return np.arange(len(weeks)).repeat([len(week) for week in weeks])
