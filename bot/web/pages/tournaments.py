"""A ladder's tournaments, each with its bracket or its table."""

from collections import defaultdict
from html import escape
from typing import NamedTuple

from pydantic import BaseModel

from bot import store
from bot.brackets.model import BYE, Pairing, Part, Verdict
from bot.charts.brackets.sheet import round_name
from bot.errors import LadderError
from bot.ladder.tournaments import showing
from bot.ladder.tournaments.showing import TournamentView
from bot.records.phrases import FORMATS
from bot.store import browsing
from bot.web.pages.rendering import Html, Page, PageNumber
from bot.web.visit import Body, Visit
from bot.words import Words, _, joined

PAGE_SIZE = 20
_UNPLAYED = Verdict.FIRST_UNPLAYED, Verdict.SECOND_UNPLAYED, Verdict.NEITHER


class TournamentsQuery(BaseModel):
    page: PageNumber = 1


class Round(NamedTuple):
    name: Words
    pairings: list[Pairing]


def every(visit: Visit) -> Body:
    ctx, number = visit.ctx, visit.asked(TournamentsQuery).page
    ids = browsing.tournaments(ctx.db, visit.ladder.id, (number - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    if number > 1 and not ids:
        raise LadderError(_("There aren't that many tournaments."))
    found = [store.tournaments.get(ctx.db, ctx.guild_id, one) for one in ids[:PAGE_SIZE]]
    return Page(visit).filled(
        "tournaments", tournaments=found, number=number, more=len(ids) > PAGE_SIZE, formats=FORMATS
    )


def one(visit: Visit) -> Body:
    ctx, page = visit.ctx, Page(visit)
    tournament = store.tournaments.get(ctx.db, ctx.guild_id, visit.id)
    if not tournament or tournament.ladder_id != visit.ladder.id:
        raise LadderError(_("This ladder has no such tournament."))
    view = showing.show(ctx, tournament.id)
    is_knockout = not tournament.format.allows_draws
    placings = list(view.placings)
    if is_knockout:  # Those still in have no place yet.
        placings.sort(key=lambda placing: -view.chances.get(placing.entrant, 0))
    # A podium with someone left off it would show that they are banned.
    is_whole = len(view.podium) == sum(0 < (entry.place or 0) <= 3 for entry in view.entries)
    return page.filled(
        "tournament",
        placings=placings,
        podium=view.podium if tournament.ended_at and is_whole else [],
        view=view,
        tournament=view.tournament,
        format=FORMATS[tournament.format],
        is_knockout=is_knockout,
        names=_names(visit, page, view),
        seeds={entry.id: seed for seed, entry in enumerate(view.entries, start=1)},
        parts=_parts(view),
        note=_note,
    )


def _names(visit: Visit, page: Page, view: TournamentView) -> dict[int, Words]:
    """An invited team-mate is named once they agree, and has a page once they have played."""
    ids = (player.id for entry in view.entries for player in entry.players)
    have_pages = browsing.with_history(visit.ctx.db, visit.ladder.id, ids)
    return {
        entry.id: joined(
            " &amp; ",
            *(
                page.link(one) if one.id in have_pages else Html(f"<bdi>{escape(one.name)}</bdi>")
                for one in entry.players
                if one not in entry.awaited
            ),
        )
        for entry in view.entries
    }


def _parts(view: TournamentView) -> dict[Part, list[Round]]:
    """A double knockout's second final goes beside its first."""
    rounds = defaultdict[tuple[Part, int], list[Pairing]](list)
    for pairing in view.pairings:
        rounds[pairing.part, pairing.round].append(pairing)
    parts, tournament = defaultdict[Part, list[Round]](list), view.tournament
    for (part, number), pairings in rounds.items():
        name = round_name(tournament.format, tournament.rounds, part, number)
        parts["final" if part == "reset" else part].append(Round(name, pairings))
    return dict(parts)


def _note(pairing: Pairing) -> Words | None:
    """A walkover never says why."""
    if BYE in (pairing.first, pairing.second):
        return None
    if pairing.verdict in _UNPLAYED:
        return _("Not played")
    if pairing.verdict is Verdict.DRAW:
        return _("Drawn")
    return _("Playing") if pairing.ready else None
