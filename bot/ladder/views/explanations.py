"""Why one match moved one player's rating as far as it did."""

from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, matches, players
from bot.ladder.core.context import Context
from bot.ladder.views.history import Step, Weeks
from bot.rating.history import games_in
from bot.records.players import Player
from bot.words import _


class Explanation(NamedTuple):
    step: Step
    result: float
    side: int
    chance: float | None
    """The first side's, as given before the match."""
    opponents: list[Player]
    weeks_away: int
    rd_before_break: float
    first_week: bool
    on_card: int | None
    """The change that the match's card showed when it counted."""


def explain(ctx: Context, number: int) -> Explanation:
    match, player = matches.numbered(ctx, str(number)), players.me(ctx)
    if not player or player.id not in match.players:
        raise LadderError(_("This explains your own rating, and you didn't play in this match."))
    if match.void:
        raise LadderError(_("Match #{number} is void, so it moves no rating.", number=number))
    ladder = ladders.find(ctx, match.ladder_id)
    period = ladder.calendar.period(match.played_at)
    week = Weeks(ctx, ladder, player.id, period, period)
    position = week.ids.tolist().index(match.id)
    (step,) = week.steps(position, position + 1)

    entries = store.ratings.histories(ctx.db, ladder.id, [player.id])
    era = entries[
        (entries["period"] >= ladder.timeline.era_start(period)) & (games_in(entries) > 0)
    ]
    away, rd, earlier = 0, step.start_rd, era[era["period"] < period]
    if len(earlier):
        away = ladder.calendar.weeks_between(int(earlier["period"][-1]), period)
        rd = float(earlier["rd"][-1])
    rivals = store.players.by_ids(ctx.db, ctx.guild_id, match.opponents_of(player.id))
    result = match.result_for(player.id)
    seats = (f.seat_of(player.id) for f in store.games.of_matches(ctx.db, ctx.guild_id, [number]))
    shown = (
        round(s.rating) - round(s.rating_before)
        for s in seats
        if s and s.rating and s.rating_before
    )
    opponents = [*rivals.values()]
    return Explanation(
        step,
        result,
        match.side_of(player.id),
        chances[0] if (chances := store.chances.of_match(ctx.db, match.id)) else None,
        opponents,
        weeks_away=away,
        rd_before_break=rd,
        first_week=not len(earlier),
        on_card=next(shown, None),
    )
