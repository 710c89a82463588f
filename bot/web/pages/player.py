"""One player: their standing, charts, history, rivals and titles."""

from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from pydantic import BaseModel

from bot.errors import LadderError
from bot.ladder.views import curves, history, opponents, profiles
from bot.ladder.views.history import Step
from bot.records.matches import DRAW, LOSS, WIN
from bot.records.phrases import a_few, ordinal
from bot.records.players import Player
from bot.scores import seen_from
from bot.web.pages import charts
from bot.web.pages.rendering import Page, PageNumber
from bot.web.visit import Body, Visit
from bot.words import Words, _

MARKS = {WIN: _("Won"), DRAW: _("Drew"), LOSS: _("Lost")}
LETTERS = {WIN: _("W"), DRAW: _("D"), LOSS: _("L")}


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
    kind, mark = charts.KINDS[result], MARKS[result]
    score: object = seen_from(side, match.score) if not points else None
    if points and (own := points[side]) is not None:
        score = _("{points:,.12g} pts", points=own)
    if len(others) > 1:
        kind = "win" if result == WIN else "draw"
        mark = _("{place} of {sides}", place=ordinal(match.places[side]), sides=len(match.sides))
    return Row(step, kind, mark, score, against, page.team(mates) if mates else None)


def player(visit: Visit) -> Body:
    asked, ctx, ladder, page = visit.asked(PlayerQuery), visit.ctx, visit.ladder, Page(visit)
    who = visit.player(visit.id)
    profile = profiles.profile(ctx, ladder.id, who.id)
    shown = history.history(ctx, ladder.id, who.id, asked.page) if profile.career_games else None
    if asked.page > (shown.pages if shown else 1):
        raise LadderError(_("That history doesn't have that many pages."))
    form: list[tuple[str, object]] = [(charts.KINDS[one], LETTERS[one]) for one in profile.form]
    if profile.finishes:
        places = [finish.place for finish in profile.finishes[: len(form)]]
        form = [("win" if place == 1 else "draw", place) for place in places]
    return page.filled(
        "player",
        who=who,
        profile=profile,
        live=profile.live,
        form=form[::-1],
        average=[fmean(column) for column in zip(*profile.finishes, strict=True)],
        history=shown,
        rows=[_row(page, step, who.id, shown.names) for step in shown.steps] if shown else [],
        by_week=charts.by_week(page, [curves.played_weeks(ctx, ladder, who)]),
        by_match=shown and charts.by_match(page, shown),
        rivals=opponents.most_met(ctx, ladder, who.id),
        rivals_from=min(profile.career_games, opponents.MATCHES_READ),
    )
