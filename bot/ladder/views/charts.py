"""Who is on a chart, and their ranks week by week."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from bot import store
from bot.charts.curve import Curve, Ranks
from bot.errors import LadderError
from bot.ladder.core import ladders, players
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.players import Who
from bot.ladder.replay import ratings
from bot.ladder.views import curves
from bot.rating.arrays import Ints, runs
from bot.rating.history import DAWN, Entries, games_in
from bot.records.players import Player
from bot.records.tiers import Tier
from bot.words import _

MOST_BOARDS, FEWEST_BOARDS = 160, 14
ROWS_TO_RANK = 300_000
"""Over all the boards of one chart, so a larger ladder gets fewer of them."""


@dataclass(frozen=True, slots=True)
class Chart:
    ladder: Ladder
    players: list[Player]
    curves: list[Curve]
    left_out: list[str]
    """The names of those who were asked for, but have no matches."""
    tiers: list[Tier]


def chart(
    ctx: Context,
    which: str | int | None,
    whose: Sequence[Who],
    weeks: int | None,
    *,
    with_caller: bool = False,
) -> Chart:
    """`weeks` is as for `first_week`. `with_caller` adds them, if they have played."""
    ladder = ladders.find(ctx, which)
    drawn: list[Player] = []
    left_out: list[Person | Player] = []
    for who in whose:
        player = players.known(ctx, who) if isinstance(who, Person) else players.look_up(ctx, who)
        if player and len(curves.played_weeks(ctx, ladder, player)):
            drawn.append(player)
        elif missing := who if isinstance(who, Person) else player:
            left_out.append(missing)
    if not drawn:
        raise players.unrated(ctx, left_out[0].user_id, left_out[0].name)
    caller = players.me(ctx) if with_caller else None
    if caller and len(curves.played_weeks(ctx, ladder, caller)):
        drawn.append(caller)
    drawn, since = [*dict.fromkeys(drawn)], curves.first_week(ladder, weeks)
    return Chart(
        ladder,
        drawn,
        [curves.curve(ctx, ladder, player, since) for player in drawn],
        [*dict.fromkeys(who.name for who in left_out)],
        store.tiers.of_ladder(ctx.db, ladder.id),
    )


def ranks(ctx: Context, shown: Chart) -> Ranks:
    """At each close, and now, among those who are listed today. A slow read."""
    ladder, ids = shown.ladder, [player.id for player in shown.players]
    histories = _Histories(store.ratings.histories(ctx.db, ladder.id))
    weeks = max(len(curve.times) for curve in shown.curves)
    boards = np.clip(ROWS_TO_RANK // max(1, len(histories.players)), FEWEST_BOARDS, MOST_BOARDS)
    every = ceil(weeks / boards)
    periods = np.arange(ladder.period, ladder.period - weeks, -every)[::-1]
    unlisted = store.players.unlisted(ctx.db, ctx.guild_id)
    rows, ranked = np.full((len(ids), len(periods)), np.nan), 0
    for column, period in enumerate(periods.tolist()):
        entries = histories.in_force(period)
        table = ratings.table(ctx, ladder, entries, period, closed=period < ladder.period)
        places = table.ranks(np.isin(table.player, unlisted, invert=True))
        ranked = int(np.count_nonzero(places))
        for row in np.flatnonzero(np.isin(table.player, ids) & (places > 0)):
            rows[ids.index(table.player[row]), column] = places[row]
    if np.isnan(rows).all():
        raise LadderError(
            _("There is no rank to draw in that range. Try another, or chart the rating.")
        )
    times, names = curves.close_times(ctx, ladder, periods), [p.name for p in shown.players]
    return Ranks(times, names, [*rows], ranked, curves.resets_among(ladder, periods), every)


class _Histories:
    """Everyone's, from which the little that a week's ranks depend on is quickly found."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._keys = self._key(entries["player"], entries["period"])
        self._seeds = np.flatnonzero(games_in(entries) == 0)
        self._firsts = np.array(runs(entries["player"])[:-1], np.int64)
        self.players = entries["player"][self._firsts]

    @staticmethod
    def _key(player: Ints, period: Ints | int) -> Ints:
        return (player << 24) + (period - DAWN)

    def in_force(self, period: int) -> Entries:
        """Each player's latest entry, and any starting ratings."""
        latest = self._keys.searchsorted(self._key(self.players, period), side="right") - 1
        return self._entries[np.union1d(latest[latest >= self._firsts], self._seeds)]
