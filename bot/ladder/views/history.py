"""What each match did to a player's live rating.

Within a week, matches are taken in the order in which they counted, as the cards showed them, so
the changes always add up to the week's total.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import NamedTuple

import numpy as np

from bot import store
from bot.ladder.core import ladders, players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.players import Who
from bot.ladder.replay import live
from bot.rating.arrays import Ints
from bot.rating.glicko import logistic
from bot.rating.history import games_in
from bot.records.matches import Match
from bot.records.players import Player

PAGE_SIZE = 10


class Comparison(NamedTuple):
    """A game against one other side of a match, at the ratings with which its week began."""

    side: int
    rd: float
    """That side's."""
    score: float
    expected: float
    pull: float
    """A week moves a rating in proportion to the sum of these."""


@dataclass(frozen=True, slots=True)
class Step:
    match: Match
    before: float
    after: float
    rd: float
    """After it."""
    start_rating: float
    start_rd: float
    """These two are the player's as the week began."""
    comparisons: list[Comparison]
    earlier_pull: float
    """That of the week's earlier matches."""
    nth_of_week: int


@dataclass(frozen=True, slots=True)
class HistoryPage:
    ladder: Ladder
    player: Player
    page: int
    pages: int
    total: int
    steps: list[Step]
    """Newest first."""
    names: dict[int, Player]


def history(ctx: Context, which: str | int | None, who: Who, page: int) -> HistoryPage:
    ladder, player = ladders.find(ctx, which), players.look_up(ctx, who)
    entries = store.ratings.histories(ctx.db, ladder.id, [player.id])
    games = games_in(entries)
    if not (total := int(games.sum())):
        raise players.unrated(ctx, player.user_id, player.name)
    pages = ceil(total / PAGE_SIZE)
    page = min(max(page, 1), pages)
    # The weekly counts say which weeks hold the page, so its depth costs nothing.
    stop = total - (page - 1) * PAGE_SIZE
    start = max(0, stop - PAGE_SIZE)
    first, last = games.cumsum().searchsorted([start, stop - 1], side="right")
    skipped = int(games[:first].sum())
    weeks = Weeks(
        ctx, ladder, player.id, int(entries["period"][first]), int(entries["period"][last])
    )
    steps = weeks.steps(start - skipped, stop - skipped)[::-1]
    names = store.players.by_ids(ctx.db, ctx.guild_id, {p for s in steps for p in s.match.players})
    return HistoryPage(ladder, player, page, pages, total, steps, names)


def as_counted(ladder: Ladder, newest_first: Iterable[Match]) -> Iterator[Match]:
    """From the order of play to that of a history. Reads only as many weeks as the caller does."""
    for _period, week in groupby(newest_first, lambda m: ladder.calendar.period(m.played_at)):
        yield from sorted(week, key=lambda match: -match.id)


def step_of(ctx: Context, ladder: Ladder, player_id: int, match: Match) -> Step:
    period = ladder.calendar.period(match.played_at)
    week = Weeks(ctx, ladder, player_id, period, period)
    position = week.ids.tolist().index(match.id)
    return week.steps(position, position + 1)[0]


class Weeks:
    """A player's matches over some periods."""

    def __init__(self, ctx: Context, ladder: Ladder, player_id: int, first: int, last: int) -> None:
        self._ctx, self._ladder, self._player_id = ctx, ladder, player_id
        span = ladder.calendar.start(first), ladder.calendar.end(last)
        ids, played = store.match_arrays.load_for(ctx.db, ladder.id, [player_id], *span)
        periods = ladder.calendar.periods(played.played_at)
        order = periods.argsort(kind="stable")
        self.ids: Ints = ids[order]
        self._played, self._periods = played.take(order), periods[order]

    def steps(self, start: int, stop: int) -> list[Step]:
        db, ladder, periods = self._ctx.db, self._ladder, self._periods
        stop = min(stop, len(periods))
        if start >= stop:  # The cache and the record can disagree while a replay is under way.
            return []
        played = self._played.between(0, stop)
        seats = live.Seats(self._ctx, ladder, played, periods[played.match_of_seat()])
        own, values = seats.of(self._player_id), seats.start
        side_rd = np.bincount(played.side, values.rd) / np.bincount(played.side)

        # Close the week once for each match, on the games up to that one.
        week_start = periods.searchsorted(periods)
        ends = np.arange(max(start - 1, 0), stop)
        rated = seats.close([own[week_start[end] : end + 1] for end in ends])
        after = dict(zip(ends.tolist(), rated.rating.tolist(), strict=True))

        found = store.matches.by_ids(db, self.ids[start:stop].tolist())
        whose, rival, games = seats.field.duels(own)
        whose, expected = np.arange(stop)[whose], logistic(games.logit)
        pull = games.weighted_slope * (games.score - expected)
        columns = rival - played.first_side[whose], side_rd[rival], games.score, expected, pull
        first = whose.searchsorted(np.arange(stop + 1))

        def comparisons(i: int) -> list[Comparison]:
            theirs = (column[first[i] : first[i + 1]].tolist() for column in columns)
            return [Comparison(*row) for row in zip(*theirs, strict=True)]

        return [
            Step(
                found[self.ids[i]],
                before=after[i - 1] if i > week_start[i] else float(values.rating[own[i]]),
                after=after[i],
                rd=float(rated.rd[i - ends[0]]),
                start_rating=float(values.rating[own[i]]),
                start_rd=float(values.rd[own[i]]),
                comparisons=comparisons(i),
                earlier_pull=float(pull[first[week_start[i]] : first[i]].sum()),
                nth_of_week=int(i - week_start[i]) + 1,
            )
            for i in range(start, stop)
        ]
