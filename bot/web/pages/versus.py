"""Two players head to head, and picking them by name."""

from typing import NamedTuple

from pydantic import BaseModel

from bot import store
from bot.ladder.views import browsing, curves, rivals
from bot.names import name_key
from bot.records.phrases import whole_percentages
from bot.records.players import Player
from bot.records.standings import LIVE
from bot.web.pages import charts
from bot.web.pages.matches import result
from bot.web.pages.rendering import Id, Page, Search
from bot.web.visit import BadRequest, Body, Visit
from bot.words import _

SUGGESTED = 8


class VersusQuery(BaseModel):
    a: Id | None = None
    b: Id | None = None
    qa: Search = ""
    qb: Search = ""


class Pick(NamedTuple):
    chosen: Player | None
    typed: str = ""
    options: tuple[Player, ...] = ()


def _pick(visit: Visit, player_id: int | None, typed: str, taken: int | None) -> Pick:
    ctx, ladder = visit.ctx, visit.ladder
    if player_id:
        return Pick(visit.player(player_id))
    if not typed:
        top = store.ratings.page(ctx.db, ladder.id, LIVE, 0, SUGGESTED)
        return Pick(None, "", tuple(row.player for row in top if row.player.id != taken))
    ids = [one for one in browsing.players_called(ctx, ladder, None, typed) if one != taken]
    known = store.players.by_ids(ctx.db, ctx.guild_id, ids)
    found = [known[one] for one in ids]
    meant = [one for one in found if name_key(one.name) == name_key(typed)] or found
    return Pick(meant[0]) if len(meant) == 1 else Pick(None, typed, tuple(found))


def versus(visit: Visit) -> Body:
    asked, ctx, ladder, page = visit.asked(VersusQuery), visit.ctx, visit.ladder, Page(visit)
    if asked.a and asked.a == asked.b:
        raise BadRequest(_("That is the same player twice. Pick an opponent."))
    a = _pick(visit, asked.a, asked.qa, asked.b)
    b = _pick(visit, asked.b, asked.qb, a.chosen.id if a.chosen else None)
    if not (a.chosen and b.chosen):
        kept = {"a": a.chosen and a.chosen.id, "b": b.chosen and b.chosen.id}
        return page.filled("picking", a=a, b=b, kept=kept | {"qa": a.typed, "qb": b.typed})
    found = rivals.versus(ctx, ladder.id, a.chosen.id, b.chosen.id)
    played = [curves.played_weeks(ctx, ladder, row.player) for row in found.pair]
    return page.filled(
        "versus",
        versus=found,
        percentages=whole_percentages(found.odds.chances[0]),
        meetings=[result(page, match, found.names) for match in found.recent],
        by_week=charts.by_week(page, played),
    )
