"""Noticing a pair who play implausibly often and one-sidedly."""

from itertools import product
from typing import NamedTuple

from bot.ladder import people
from bot.ladder.act import Act
from bot.ladder.model import Ladder
from bot.ladder.weeks import DAY, HOUR
from bot.store import matches, notices
from bot.store.matches import Match
from bot.store.notices import Notice
from bot.store.players import Player

TOO_MANY = {HOUR: 10, DAY: 20}
ONE_SIDED = 0.9


class Suspicion(NamedTuple):
    notice: Notice
    winner: Player
    loser: Player
    matches: list[Match]
    """Newest first."""


def watch(act: Act, ladder: Ladder, match: Match) -> None:
    pairs = [*product(*(match.sides[::-1] if match.result == 0 else match.sides))]
    for winner, loser in pairs:
        if run := _one_sided_run(act, ladder, match.played_at, winner, loser):
            told = notices.since(act.db, ladder.id, "farming", act.now - DAY)
            theirs = tuple(f"{one}:{other}:" for one, other in pairs)
            if not any(notice.subject.startswith(theirs) for notice in told):
                subject = f"{winner}:{loser}:{run[-1].played_at}"
                notices.add(act.db, act.guild_id, ladder.id, "farming", subject, act.now)
            return


def _one_sided_run(act: Act, ladder: Ladder, now: int, winner: int, loser: int) -> list[Match]:
    recent = matches.between(act.db, ladder.id, winner, loser, now - DAY)
    for window, count in TOO_MANY.items():
        run = [match for match in recent if match.played_at >= now - window]
        if len(run) >= count and sum(m.result_for(winner) for m in run) >= ONE_SIDED * len(run):
            return run
    return []


def suspicion(act: Act, notice: Notice) -> Suspicion | None:
    """None once the matches have been dealt with."""
    winner, loser, start = map(int, notice.subject.split(":"))
    run = matches.between(act.db, notice.ladder_id, winner, loser, start, notice.at + DAY)
    if not run:
        return None
    return Suspicion(notice, people.by_id(act, winner), people.by_id(act, loser), run)
