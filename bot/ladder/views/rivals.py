"""Two players side by side, and whom to play next."""

from collections import Counter
from dataclasses import dataclass
from heapq import nlargest, nsmallest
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
from bot.records.matches import Match, Outcome
from bot.records.players import Player
from bot.records.standings import Standing
from bot.store import meetings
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
    record, recent = _head_to_head(ctx, ladder, one, other)
    try:
        curves = [curve(ctx, ladder, player) for player in both]
    except LadderError:  # One of them has yet to play.
        curves = []
    return Versus(
        ladder,
        [players.live_standing(ctx, ladder, player) for player in both],
        record,
        recent,
        store.players.by_ids(ctx.db, ctx.guild_id, {p for match in recent for p in match.players}),
        stakes(ctx, ladder, [[one], [other]]),
        curves,
    )


def _head_to_head(
    ctx: Context, ladder: Ladder, one: int, other: int
) -> tuple[Counter[float | None], list[Match]]:
    """The first player's record, and the latest meetings."""
    record, times = Counter[float | None](), list[int]()
    for alike in meetings.shared(ctx.db, ladder.id, one, other):
        side_of = {player: side for side, team in enumerate(alike.sides) for player in team}
        if side_of[one] != side_of[other]:
            result = Outcome(tuple(alike.places)).between(side_of[one], side_of[other])
            record[result] += len(alike.times)
            times += alike.times
    if not times:
        return record, []
    first_week = ladder.calendar.period(nlargest(MEETINGS_SHOWN, times)[-1])
    latest = store.matches.between(ctx.db, ladder.id, one, other, ladder.calendar.start(first_week))
    return record, [*islice(history.as_counted(ladder, latest), MEETINGS_SHOWN)]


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

    def order(one: Suggestion) -> tuple[bool, float]:
        return one.standing not in above, -one.appeal(ctx.now)

    chances = odds.chances(ctx, ladder, [[[my_id], [row.player.id]] for row in near]).tolist()
    at_their_best = [
        Suggestion(row, chance, rating, last_met=None, links_groups=True)
        for row, chance in zip(near, chances, strict=True)
    ]
    wanted = min(max(SUGGESTIONS, len(above)), MOST_SUGGESTIONS)
    my_circle, found = _Circle(ctx, ladder, my_id), list[Suggestion]()
    for hoped in sorted(at_their_best, key=order):
        if len(found) == wanted and order(found[-1]) <= order(hoped):
            break  # Nobody left could do better, so their matches need not be read.
        rival = hoped.standing.player.id
        circle = _Circle(ctx, ladder, rival)
        apart = bool(my_circle.everyone) and circle.everyone.isdisjoint(my_circle.everyone)
        last_met = my_circle.last_faced(rival) or circle.last_faced(my_id)
        found.append(hoped._replace(last_met=last_met, links_groups=apart))
        found = nsmallest(wanted, found, key=order)
    return ladder, found


class _Circle:
    """Everyone in a player's recent matches."""

    def __init__(self, ctx: Context, ladder: Ladder, player_id: int) -> None:
        self._id = player_id
        self._recent = meetings.latest(ctx.db, ladder.id, player_id, RECENT_MATCHES)
        self.everyone = {player for _at, sides in self._recent for team in sides for player in team}

    def last_faced(self, rival: int) -> int | None:
        if rival not in self.everyone:
            return None
        times = (
            at
            for at, sides in self._recent
            if any(rival in team and self._id not in team for team in sides)
        )
        return max(times, default=None)
