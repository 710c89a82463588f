"""Two players side by side, and whom to play next."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bot.charts.curve import Curve
from bot.errors import LadderError
from bot.ladder import forecasts, ladders, people, profiles
from bot.ladder.act import Act
from bot.ladder.model import Ladder
from bot.ladder.odds import Odds, odds
from bot.ladder.people import Who
from bot.ladder.weeks import WEEK
from bot.store import fixtures, matches, players, ratings
from bot.store.matches import Match
from bot.store.players import Player
from bot.store.ratings import Standing

MEETINGS_SHOWN = 5
SUGGESTIONS = 3
NEIGHBOURS = 15
"""How many players on each side of one's rating are considered."""
RECENT_MATCHES = 25


@dataclass(frozen=True, slots=True)
class Versus:
    ladder: Ladder
    pair: list[Standing]
    record: Counter[float]
    """How often the first of the pair had each result."""
    recent: list[Match]
    names: dict[int, Player]
    odds: Odds
    curves: list[Curve]


def versus(act: Act, which: str | int | None, who: Who, opponent: Who) -> Versus:
    ladder, both = ladders.find(act, which), [people.look_up(act, w) for w in (who, opponent)]
    one, other = (player.id for player in both)
    if one == other:
        raise LadderError("That is the same player twice. Pick an opponent.")
    meetings = matches.between(act.db, ladder.id, one, other)
    recent = meetings[:MEETINGS_SHOWN]
    try:
        curves = [profiles.curve(act, ladder, player) for player in both]
    except LadderError:  # One of them has yet to play.
        curves = []
    return Versus(
        ladder,
        [people.live_standing(act, ladder, player) for player in both],
        Counter(match.result_for(one) for match in meetings),
        recent,
        players.by_ids(act.db, act.guild_id, {p for match in recent for p in match.players}),
        odds(act, ladder, [[one], [other]]),
        curves,
    )


class Suggestion(NamedTuple):
    standing: Standing
    chance: float
    """The caller's."""
    last_met: int | None
    """None if not within the recent matches of either."""
    links_groups: bool

    def appeal(self, now: int) -> float:
        staleness = 1 if self.last_met is None else min(1, (now - self.last_met) / (4 * WEEK))
        return 0.25 * staleness + 0.1 * self.links_groups - abs(self.chance - 0.5)


def suggest(act: Act, which: str | None) -> tuple[Ladder, list[Suggestion]]:
    ladder, me = ladders.unarchived(ladders.find(act, which)), people.me(act)
    if me:
        people.check_may_play(me)
    my_id = me.id if me else 0
    rating = people.live_standing(act, ladder, me).rating if me else ladder.config.start_rating
    arranged = fixtures.open_for(act.db, act.guild_id, my_id)
    taken = {my_id, *(s.player.id for f in arranged if f.ladder_id == ladder.id for s in f.seats)}
    near = ratings.members_near(act.db, ladder.id, rating, NEIGHBOURS)
    if not (near := [row for row in near if row.player.id not in taken]):
        raise LadderError("There is nobody else active to suggest. You can /challenge any member.")

    my_circle, found = _circle(act, ladder, my_id), []
    chances = forecasts.chances(act, ladder, [[[my_id], [row.player.id]] for row in near])
    for row, chance in zip(near, chances.tolist(), strict=True):
        circle = _circle(act, ladder, row.player.id)
        apart = bool(my_circle) and not circle.keys() & my_circle.keys()
        last_met = my_circle.get(row.player.id) or circle.get(my_id) or None
        found.append(Suggestion(row, chance, last_met, apart))
    return ladder, sorted(found, key=lambda one: -one.appeal(act.now))[:SUGGESTIONS]


def _circle(act: Act, ladder: Ladder, player_id: int) -> dict[int, int]:
    """Everyone in a player's recent matches, and when they were last opponents, or 0."""
    recent = [*islice(matches.of_player(act.db, ladder.id, player_id), RECENT_MATCHES)]
    everyone = dict.fromkeys((player for match in recent for player in match.players), 0)
    return everyone | {
        opponent: match.played_at
        for match in reversed(recent)
        for opponent in match.opponents_of(player_id)
    }
