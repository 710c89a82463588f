"""Two players side by side, and whom to play next."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bot import store
from bot.charts.curve import Curve
from bot.errors import LadderError
from bot.ladder.core import ladders, players, restrictions
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.players import Who
from bot.ladder.replay import odds
from bot.ladder.views import history
from bot.ladder.views.curves import curve
from bot.ladder.views.stakes import Odds, stakes
from bot.records.matches import Match
from bot.records.players import Player
from bot.records.standings import Standing
from bot.words import _

MEETINGS_SHOWN = 5
SUGGESTIONS = 3
MOST_SUGGESTIONS = 5
NEIGHBOURS = 15
"""How many players on each side of one's rating are considered."""
RECENT_MATCHES = 25


@dataclass(frozen=True, slots=True)
class Versus:
    ladder: Ladder
    pair: list[Standing]
    record: Counter[float | None]
    """How often the first of the pair had each result against the other, or None in last place."""
    recent: list[Match]
    names: dict[int, Player]
    odds: Odds
    curves: list[Curve]


def versus(ctx: Context, which: str | int | None, who: Who, opponent: Who) -> Versus:
    ladder, both = ladders.find(ctx, which), [players.look_up(ctx, w) for w in (who, opponent)]
    one, other = (player.id for player in both)
    if one == other:
        raise LadderError(_("That is the same player twice. Pick an opponent."))
    meetings = store.matches.between(ctx.db, ladder.id, one, other)
    recent = [*islice(history.as_counted(ladder, meetings), MEETINGS_SHOWN)]
    try:
        curves = [curve(ctx, ladder, player) for player in both]
    except LadderError:  # One of them has yet to play.
        curves = []
    return Versus(
        ladder,
        [players.live_standing(ctx, ladder, player) for player in both],
        Counter(m.outcome.between(m.side_of(one), m.side_of(other)) for m in meetings),
        recent,
        store.players.by_ids(ctx.db, ctx.guild_id, {p for match in recent for p in match.players}),
        stakes(ctx, ladder, [[one], [other]]),
        curves,
    )


class Suggestion(NamedTuple):
    standing: Standing
    chance: float
    """The caller's."""
    own_rating: float
    last_met: int | None
    """None if not within the recent matches of either."""
    links_groups: bool

    def appeal(self, now: int) -> float:
        staleness = 1 if self.last_met is None else min(1, (now - self.last_met) / (4 * WEEK))
        linking = 0.1 if self.links_groups else 0
        return 0.25 * staleness + linking - abs(self.chance - 0.5)


def suggest(ctx: Context, which: str | int | None) -> tuple[Ladder, list[Suggestion]]:
    ladder, found = challengeable(ctx, which)
    if found:
        return ladder, found
    if ladder.settings.rematch_hours or ladder.settings.challenge_reach:
        raise LadderError(
            _("Nobody near you is free just now. /challenge with nobody named asks everyone.")
        )
    if ladder.settings.free_for_all:
        raise LadderError(_("There is nobody else active to suggest. Open a /table for anyone."))
    raise LadderError(_("There is nobody else active to suggest. You can /challenge any member."))


def challengeable(ctx: Context, which: str | int | None) -> tuple[Ladder, list[Suggestion]]:
    """Where reach is limited, those above who are within it come first."""
    ladder, me = ladders.unarchived(ladders.find(ctx, which)), players.me(ctx)
    if me:
        players.check_may_play(ctx, me)
    my_id = me.id if me else 0
    rating = players.live_standing(ctx, ladder, me).rating if me else ladder.settings.start_rating
    arranged = store.games.open_for(ctx.db, ctx.guild_id, my_id)
    taken = {my_id, *(s.player.id for f in arranged if f.ladder_id == ladder.id for s in f.seats)}
    me = me or Player(0, ctx.caller.user_id, ctx.caller.name, False, False, False)
    above = restrictions.within_reach(ctx, ladder, my_id) if ladder.settings.challenge_reach else []
    above = above[:NEIGHBOURS]
    rows = [*above, *store.ratings.members_near(ctx.db, ladder.id, rating, NEIGHBOURS)]
    near = [
        row
        for row in {row.player.id: row for row in reversed(rows)}.values()
        if row.player.id not in taken and restrictions.may_challenge(ctx, ladder, me, row.player)
    ][::-1]
    if not near:
        return ladder, []

    my_circle, found = _circle(ctx, ladder, my_id), []
    chances = odds.chances(ctx, ladder, [[[my_id], [row.player.id]] for row in near])
    for row, chance in zip(near, chances.tolist(), strict=True):
        circle = _circle(ctx, ladder, row.player.id)
        apart = bool(my_circle) and not circle.keys() & my_circle.keys()
        last_met = my_circle.get(row.player.id) or circle.get(my_id) or None
        found.append(Suggestion(row, chance, rating, last_met, apart))
    found.sort(key=lambda one: (one.standing not in above, -one.appeal(ctx.now)))
    return ladder, found[: min(max(SUGGESTIONS, len(above)), MOST_SUGGESTIONS)]


def _circle(ctx: Context, ladder: Ladder, player_id: int) -> dict[int, int]:
    """Everyone in a player's recent matches, and when they were last opponents, or 0."""
    recent = [*islice(store.matches.of_player(ctx.db, ladder.id, player_id), RECENT_MATCHES)]
    everyone = dict.fromkeys((player for match in recent for player in match.players), 0)
    return everyone | {
        opponent: match.played_at
        for match in reversed(recent)
        for opponent in match.opponents_of(player_id)
    }
