"""The latest matches, and a result as any page tells it."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from pydantic import BaseModel

from bot.ladder.views import latest
from bot.records.matches import Match
from bot.records.phrases import in_words, with_points
from bot.records.players import Player
from bot.web.pages.rendering import Html, Id, Page
from bot.web.visit import Body, Visit
from bot.words import Words, joined

DUELS_SHOWN, TABLES_SHOWN = 25, 10


class MatchesQuery(BaseModel):
    before: Id | None = None


class Result(NamedTuple):
    match: Match
    sentence: Words | None
    """Where there were two sides."""
    placings: list[tuple[int, object]]
    """Otherwise each side's place, and its players with any points. Best first."""


def result(page: Page, match: Match, names: Mapping[int, Player]) -> Result:
    outcome = match.outcome
    teams = [page.team(names[player] for player in side) for side in match.sides]
    if len(teams) > 2:
        placings = zip(match.places, with_points(teams, outcome), strict=True)
        return Result(match, None, sorted(placings, key=lambda side: side[0]))
    marked = [
        joined("", Html("<b>"), team, Html("</b>")) if outcome.won(side) else team
        for side, team in enumerate(teams)
    ]
    return Result(match, in_words(marked, outcome), [])


def matches(visit: Visit) -> Body:
    asked, page = visit.asked(MatchesQuery), Page(visit)
    most = TABLES_SHOWN if page.free_for_all else DUELS_SHOWN
    found = latest.latest(visit.ctx, visit.ladder, asked.before, most)
    days = [
        (day, [result(page, match, found.names) for match in played])
        for day, played in groupby(found.matches, lambda match: page.day(match.played_at, "full"))
    ]
    return page.filled("matches", days=days, before=asked.before, older=found.more_before)
