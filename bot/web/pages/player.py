"""One player: their standing, charts, history, rivals and titles."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel

from bot.errors import LadderError
from bot.ladder.views import history
from bot.ladder.views.history import Step
from bot.ladder.views.profiles import FORM_LENGTH
from bot.ladder.views.summary import summary
from bot.records.matches import DRAW, LOSS, WIN, Match
from bot.records.phrases import LETTERS, a_few, ordinal
from bot.records.players import Player
from bot.scores import seen_from
from bot.web.pages import charts
from bot.web.pages.rendering import Page, PageNumber
from bot.web.visit import Body, Visit
from bot.words import Words, _

MARKS = {WIN: _("Won"), DRAW: _("Drew"), LOSS: _("Lost")}


class PlayerQuery(BaseModel):
    page: PageNumber = 1


class Row(NamedTuple):
    step: Step
    kind: str
    mark: Words
    score: object
    against: Words
    mates: Words | None


def _row(page: Page, step: Step, player_id: int, names: Mapping[int, Player]) -> Row:
    match, side = step.match, step.match.side_of(player_id)
    result, points = match.result_for(player_id), match.outcome.points
    others = sorted(set(range(len(match.sides))) - {side}, key=match.places.__getitem__)
    against = a_few([page.team(names[p] for p in match.sides[other]) for other in others])
    mates = [names[mate] for mate in match.mates_of(player_id)]
    kind, mark = charts.kind_of(match, player_id), MARKS[result]
    score: object = seen_from(side, match.score) if not points else None
    if points and (own := points[side]) is not None:
        score = _("{points:,.12g} pts", points=own)
    if len(others) > 1:
        mark = _("{place} of {sides}", place=ordinal(match.places[side]), sides=len(match.sides))
    return Row(step, kind, mark, score, against, page.team(mates) if mates else None)


def _form(match: Match, player_id: int) -> tuple[str, object]:
    result = match.result_for(player_id)
    mark = match.places[match.side_of(player_id)] if len(match.sides) > 2 else LETTERS[result]
    return charts.kind_of(match, player_id), mark


def player(visit: Visit) -> Body:
    asked, ctx, ladder, page = visit.asked(PlayerQuery), visit.ctx, visit.ladder, Page(visit)
    who = visit.player(visit.id)
    found = summary(ctx, ladder, who)
    shown = history.history(ctx, ladder.id, who.id, asked.page) if len(found.weeks) else None
    if asked.page > (shown.pages if shown else 1):
        raise LadderError(_("That history doesn't have that many pages."))
    return page.filled(
        "player",
        who=who,
        summary=found,
        live=found.live,
        form=[_form(match, who.id) for match in found.recent[:FORM_LENGTH]][::-1],
        history=shown,
        rows=[_row(page, step, who.id, shown.names) for step in shown.steps] if shown else [],
        by_week=charts.by_week(page, [found.weeks]),
        by_match=shown and charts.by_match(page, shown),
    )
