"""A ladder as JSON. The same models check the requests, make the answers and describe both."""

import json
from math import ceil
from urllib.parse import urlencode

from pydantic import BaseModel

from bot import store
from bot.errors import LadderError
from bot.files.dates import iso
from bot.ladder.core import players
from bot.ladder.views import curves, latest
from bot.records.matches import Match
from bot.records.players import Player
from bot.records.standings import LIVE, Standing
from bot.web.api import models
from bot.web.api.description import Endpoint, described
from bot.web.visit import ID, Body, Route, Visit
from bot.words import Words, _, render

JSON = "application/json"


def refusal(words: Words) -> Body:
    return _body(models.Refusal(error=render(words)))


def _body(answer: BaseModel) -> Body:
    """A name is text even where the answer is pasted into a page."""
    return Body(answer.model_dump_json().replace("<", "\\u003c").encode(), JSON)


def _standing(row: Standing) -> models.Standing:
    own = {
        name: getattr(row, name) for name in models.Standing.model_fields.keys() - {"id", "name"}
    }
    return models.Standing(id=row.player.id, name=row.player.name, **own)


def _next(visit: Visit, path: str, **changes: object) -> str:
    return f"{visit.base}{path}?{urlencode({**visit.query, **changes})}"


def standings(visit: Visit) -> models.Standings:
    """The board, best first."""
    asked, db, ladder = visit.asked(models.BoardQuery), visit.ctx.db, visit.ladder
    if (board := asked.season or LIVE) >= ladder.season:
        raise LadderError(_("That season hasn't ended."))
    total = store.ratings.size(db, ladder.id, board)
    pages = max(1, ceil(total / asked.per_page))
    rows = store.ratings.page(
        db, ladder.id, board, (asked.page - 1) * asked.per_page, asked.per_page
    )
    following = _next(visit, "api/standings", page=asked.page + 1) if asked.page < pages else None
    return models.Standings(
        items=[*map(_standing, rows)], total=total, page=asked.page, pages=pages, next=following
    )


def _match(match: Match, names: dict[int, Player]) -> models.Match:
    points = match.outcome.points
    sides = [
        models.Side(
            players=[models.Named(id=player, name=names[player].name) for player in team],
            place=match.places[side],
            points=points[side] if points else None,
        )
        for side, team in enumerate(match.sides)
    ]
    score = None if points else match.score
    return models.Match(
        number=match.number, played_at=iso(match.played_at), sides=sides, score=score
    )


def _matches(visit: Visit, path: str, player_id: int | None) -> models.Matches:
    asked = visit.asked(models.MatchesQuery)
    found = latest.latest(visit.ctx, visit.ladder, asked.before, asked.per_page, player_id)
    following = _next(visit, path, before=found.more_before) if found.more_before else None
    return models.Matches(items=[_match(one, found.names) for one in found.matches], next=following)


def matches(visit: Visit) -> models.Matches:
    """The matches that count, newest first."""
    return _matches(visit, "api/matches", None)


def players_matches(visit: Visit) -> models.Matches:
    """One player's matches, newest first."""
    return _matches(visit, f"api/players/{visit.id}/matches", visit.player(visit.id).id)


def player(visit: Visit) -> models.Player:
    """One player's standing, and their rating after each week in which they played."""
    ctx, ladder, who = visit.ctx, visit.ladder, visit.player(visit.id)
    weeks = [
        models.Week(
            week_of=iso(ladder.calendar.start(int(entry["period"]))),
            **{name: entry[name].item() for name in ("rating", "rd", "wins", "losses", "draws")},
        )
        for entry in curves.played_weeks(ctx, ladder, who)
    ]
    return models.Player(**dict(_standing(players.live_standing(ctx, ladder, who))), weeks=weeks)


ENDPOINTS = [
    Endpoint("api/standings", standings, models.Standings, models.BoardQuery),
    Endpoint("api/matches", matches, models.Matches, models.MatchesQuery),
    Endpoint("api/players/{id}", player, models.Player, None),
    Endpoint("api/players/{id}/matches", players_matches, models.Matches, models.MatchesQuery),
]


def _route(endpoint: Endpoint) -> Route:
    return Route(endpoint.path.replace("{id}", ID), lambda visit: _body(endpoint.answer(visit)))


def _description(visit: Visit) -> Body:
    return Body(json.dumps(described(ENDPOINTS, visit.base), indent=1).encode(), JSON)


ROUTES = [*map(_route, ENDPOINTS), Route("api/openapi.json", _description)]
