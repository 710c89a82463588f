"""A player's match history."""

from collections.abc import Iterator, Mapping

from bot.ladder.views.history import HistoryPage
from bot.records.matches import DRAW, LOSS, WIN, Match
from bot.records.players import Player
from bot.scores import seen_from
from bot.words import _, joined, ngettext
from cogs.cards import links
from cogs.cards.placings import finish, some_names
from cogs.common import text
from cogs.common.card import Card, embed, pager, route
from cogs.common.text import MEDALS, UNDER, Markup, Text, dotted, md, when

# Letters as well as colours, so that nothing depends on telling red from green.
MARKS = {WIN: _("🟢 Won"), DRAW: _("⚪ Drew"), LOSS: _("🔴 Lost")}


def match_line(match: Match, player_id: int, known: Mapping[int, Player]) -> Text:
    if len(match.sides) > 2 or match.outcome.points:
        return _table_line(match, player_id, known)
    opponents = some_names([known[opponent] for opponent in match.opponents_of(player_id)])
    if mates := some_names([known[mate] for mate in match.mates_of(player_id)]):
        line_up = _("vs {opponents} with {mates}", opponents=opponents, mates=mates)
    else:
        line_up = _("vs {opponents}", opponents=opponents)
    score = seen_from(match.side_of(player_id), match.score)
    return joined(" ", MARKS[match.result_for(player_id)], score or None, line_up)


def _table_line(match: Match, player_id: int, known: Mapping[int, Player]) -> Markup:
    outcome, side = match.outcome, match.side_of(player_id)
    medal = None if outcome.came_last(side) else MEDALS.get(match.places[side])
    mates = some_names([known[mate] for mate in match.mates_of(player_id)], 2)
    others = [other for other in range(len(match.sides)) if other != side]
    best = min(match.places[other] for other in others)
    leaders = [
        known[p] for other in others if match.places[other] == best for p in match.sides[other]
    ]
    named = some_names(leaders, 2)
    if outcome.lost(side):
        rivals = _("won by {others}", others=named)
    elif best == 1:
        rivals = _("level with {others}", others=named)
    else:
        rivals = _("ahead of {others}", others=named)
    return dotted(
        joined(" ", medal or "▫️", finish(outcome, side)),
        _("with {mates}", mates=mates) if mates else None,
        rivals,
    )


def _history_lines(page: HistoryPage) -> Iterator[Text]:
    calendar, timeline = page.ladder.calendar, page.ladder.timeline
    era = timeline.era_start(page.ladder.period)
    for step in page.steps:
        if (period := calendar.period(step.match.played_at)) < era:
            reset = min(s.period for s in timeline.seasons if s.fresh and s.period > period)
            date = when(calendar.start(reset), "D")
            yield _("__Before the ratings were reset on {date}__", date=date)
            era = timeline.era_start(period)
        yield md(
            t"{match_line(step.match, page.player.id, page.names)}{UNDER}"
            t"**{text.change(step.before, step.after)}** → {step.after:.0f}"
            t" · #{step.match.number} · {when(step.match.played_at, 'd')}"
        )


def history_card(page: HistoryPage) -> Card:
    footer = joined(
        " · ",
        page.ladder.name,
        ngettext("{count:,} match", "{count:,} matches", page.total),
        _("page {page:,} of {pages:,}", page=page.page, pages=page.pages),
    )
    title = _("{player}'s matches", player=page.player.name)
    prefix = route("history", page.ladder.id, page.player.id)
    card = embed(title, text.fitted(_history_lines(page), 4096), footer=footer)
    card.url = links.to_player(page.ladder, page.player)
    return Card(card, [pager(prefix, page.page, page.pages, (_("Newer"), _("Older")))])
