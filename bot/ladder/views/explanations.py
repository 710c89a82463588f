"""Why one match moved one player's rating as far as it did."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, matches, players
from bot.ladder.core.context import Context
from bot.ladder.views.history import Step, step_of
from bot.rating.arrays import pair_weight
from bot.rating.glicko import SCALE
from bot.rating.history import games_in
from bot.records.matches import Chances
from bot.records.players import Player
from bot.words import _


class Explanation(NamedTuple):
    step: Step
    side: int
    chances: Chances | None
    """As given before the match."""
    teams: list[list[Player]]
    weeks_away: int
    rd_before_break: float
    first_week: bool
    on_card: int | None
    """The change that the match's card showed when it counted."""

    @property
    def team_size(self) -> int:
        return len(self.teams[self.side])

    @property
    def weight(self) -> float:
        """Of each comparison, where a match of two sides has 1."""
        return float(pair_weight(np.array(len(self.teams))))

    def shares(self) -> dict[float | None, int]:
        """The change, in whole points that add up to it: from the sides beaten, tied and lost to,
        and under None from weighing the week's earlier matches afresh."""
        step, pulls = self.step, defaultdict[float | None, float](float)
        for one in step.comparisons:
            pulls[one.score] += one.pull
        weeks_pull = step.earlier_pull + sum(pulls.values())
        if abs(weeks_pull) > 1e-9:
            points_per_pull = (step.after - step.start_rating) / weeks_pull
        else:  # The pulls cancel out, so the rating's step can't tell.
            points_per_pull = step.rd**2 / SCALE
        exact = {result: points_per_pull * pull for result, pull in pulls.items()}
        if step.nth_of_week > 1:
            exact[None] = step.after - step.before - sum(exact.values())
        whole = {result: round(share) for result, share in exact.items()}
        while lacking := round(step.after) - round(step.before) - sum(whole.values()):
            nearest = max(exact, key=lambda result: lacking * (exact[result] - whole[result]))
            whole[nearest] += 1 if lacking > 0 else -1
        return whole


def explain(ctx: Context, number: int) -> Explanation:
    match, player = matches.numbered(ctx, str(number)), players.me(ctx)
    if not player or player.id not in match.players:
        raise LadderError(_("This explains your own rating, and you didn't play in this match."))
    if match.void:
        raise LadderError(_("Match #{number} is void, so it moves no rating.", number=number))
    ladder = ladders.find(ctx, match.ladder_id)
    period = ladder.calendar.period(match.played_at)
    step = step_of(ctx, ladder, player.id, match)

    entries = store.ratings.histories(ctx.db, ladder.id, [player.id])
    era = entries[
        (entries["period"] >= ladder.timeline.era_start(period)) & (games_in(entries) > 0)
    ]
    away, rd, earlier = 0, step.start_rd, era[era["period"] < period]
    if len(earlier):
        away = ladder.calendar.weeks_between(int(earlier["period"][-1]), period)
        rd = float(earlier["rd"][-1])
    known = store.players.by_ids(ctx.db, ctx.guild_id, match.players)
    seats = (f.seat_of(player.id) for f in store.games.of_matches(ctx.db, ctx.guild_id, [number]))
    shown = (
        round(s.rating) - round(s.rating_before)
        for s in seats
        if s and s.rating and s.rating_before
    )
    return Explanation(
        step,
        match.side_of(player.id),
        store.chances.of_match(ctx.db, match.id),
        [[known[one] for one in side] for side in match.sides],
        weeks_away=away,
        rd_before_break=rd,
        first_week=not len(earlier),
        on_card=next(shown, None),
    )
