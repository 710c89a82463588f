"""A player's profile and match history."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from bot.ladder.views.history import HistoryPage
from bot.ladder.views.next_step import Climb
from bot.ladder.views.profiles import LONGEST_STREAK, Profile
from bot.records.matches import DRAW, LOSS, WIN, Match
from bot.records.players import Player
from bot.scores import seen_from
from bot.words import Message, _, joined, ngettext
from cogs.cards.board import MEDALS, movement, record_on, why_held
from cogs.cards.next_step import challenge_buttons, next_step_line
from cogs.cards.placings import finish, some_names
from cogs.common import text
from cogs.common.card import Card, button, embed, pager, route
from cogs.common.text import GAP, UNDER, Markup, Text, dotted, escape, lines, md, when

# Letters as well as colours, so that nothing depends on telling red from green.
MARKS = {WIN: _("🟢 Won"), DRAW: _("⚪ Drew"), LOSS: _("🔴 Lost")}


LETTERS = {WIN: _("W"), DRAW: _("D"), LOSS: _("L")}


def form(results: Sequence[float]) -> Markup:
    """Given newest first, shown oldest first."""
    letters = joined(" ", *(LETTERS[result] for result in reversed(results)))
    return md(t"`{letters}`")


def _notes(profile: Profile) -> Iterator[Message]:
    weeks, rd = profile.idle or (0, 0)
    if weeks >= 2 and round(profile.live.rd) > round(rd):
        yield ngettext(
            "In {count:,} week without a match, RD has grown from {before:.0f} to {now:.0f}."
            " Playing brings it down again.",
            "In {count:,} weeks without a match, RD has grown from {before:.0f} to {now:.0f}."
            " Playing brings it down again.",
            weeks,
            before=rd,
            now=profile.live.rd,
        )
    to_play = profile.ladder.settings.placement_matches - profile.live.experience
    if profile.has_tiers and profile.live.to_meet:
        yield ngettext(
            "To earn a tier role, play {count:,} new opponent.",
            "To earn a tier role, play {count:,} new opponents.",
            profile.live.to_meet,
        )
    elif profile.has_tiers and to_play > 0:
        yield ngettext(
            "To earn a tier role, play {count:,} more match.",
            "To earn a tier role, play {count:,} more matches.",
            to_play,
        )
    if profile.games_to_settle:
        yield ngettext(
            "Provisional: about {count:,} more close game should settle this rating.",
            "Provisional: about {count:,} more close games should settle this rating.",
            profile.games_to_settle,
        )


def _place(profile: Profile) -> Text:
    live = profile.live
    if live.rank:
        place = _("Rank **{rank:,}** of {players:,}", rank=live.rank, players=profile.board_size)
        moved = movement(live)
        return md(t"{place} ({moved})") if moved else place
    if live.player.banned:
        return _("Off the board: banned")
    if live.player.absent:
        return _("Off the board: left the server")
    if profile.benched:
        return _("Unranked: left challenges unanswered")
    if profile.was_reset:
        return _("Unranked: no match since the ratings were reset")
    return ngettext(
        "Unranked: no match in {count:,} week",
        "Unranked: no match in {count:,} weeks",
        profile.ladder.settings.inactive_weeks,
    )


def _streak(result: float, length: int) -> Message:
    if length == LONGEST_STREAK:
        return {
            WIN: ngettext("{count:,} win or more", "{count:,} wins or more", length),
            DRAW: ngettext("{count:,} draw or more", "{count:,} draws or more", length),
            LOSS: ngettext("{count:,} loss or more", "{count:,} losses or more", length),
        }[result]
    return {
        WIN: ngettext("{count:,} win", "{count:,} wins", length),
        DRAW: ngettext("{count:,} draw", "{count:,} draws", length),
        LOSS: ngettext("{count:,} loss", "{count:,} losses", length),
    }[result]


def _average_place(profile: Profile) -> Message:
    place, sides = (round(fmean(column), 1) for column in zip(*profile.finishes, strict=True))
    if len(profile.finishes) == profile.live.games == profile.career_games:
        return _("{place:.1f} of {sides:g}", place=place, sides=sides)
    return ngettext(
        "{place:.1f} of {sides:g}, in the last {count:,} match",
        "{place:.1f} of {sides:g}, in the last {count:,} matches",
        len(profile.finishes),
        place=place,
        sides=sides,
    )


def _facts(profile: Profile) -> Iterator[tuple[Message, Text]]:
    """Each is a label and its value."""
    live, closed, settings = profile.live, profile.last_close, profile.ladder.settings
    record = record_on(settings, live.wins, live.losses, live.draws)
    if profile.career_games > live.games:
        record = ngettext(
            "{record} this season, {count:,} matches in all",
            "{record} this season, {count:,} matches in all",
            profile.career_games,
            record=record,
        )
    yield _("Record"), record
    if profile.finishes:
        yield _("Average place"), _average_place(profile)
    if profile.streak:
        yield _("Streak"), _streak(profile.form[0], profile.streak)
    if latest := profile.finishes[: len(profile.form)]:
        places = joined(" ", *(one.place for one in reversed(latest)))
        yield _("Form"), _("{results} latest", results=md(t"`{places}`"))
    elif profile.form:
        yield _("Form"), _("{results} latest", results=form(profile.form))
    if titles := profile.titles:
        listed = [md(t"{UNDER}{MEDALS[title.place]} {title.tournament}") for title in titles[:5]]
        more = md(t"{UNDER}{text.and_more(len(titles) - 5)}") if len(titles) > 5 else None
        yield _("Titles"), joined("", *listed, more)
    if profile.partners:
        partners = (
            md(t"{UNDER}{mate.name} {record_on(settings, had[WIN], had[LOSS], had[DRAW])}")
            for mate, had in profile.partners
        )
        yield _("Best partners"), joined("", *partners)
    if best := profile.best:
        close = _("{rating:.0f}, on {date}", rating=best.rating, date=when(best.time, "D"))
        yield _("Best weekly close"), close
    if closed:
        moved = text.change(closed.rating, live.rating)
        since = _(
            "{rating:.0f} ± {rd:.0f} ({change} since)",
            rating=closed.rating,
            rd=closed.rd,
            change=moved,
        )
        yield _("Last close"), since
    yield _("Volatility"), md(t"{live.volatility:.4f}")


def profile_card(profile: Profile) -> Card:
    ladder, live, step, away = profile.ladder, profile.live, profile.next_step, profile.away_until
    body = lines(
        md(t"## {text.rating(live.rating, live.rd, live.team_size)} ± {live.shown_rd:g}"),
        dotted(_place(profile), _("score {score:.0f}", score=live.score), why_held(live)),
        _("Away until {date}", date=when(away, "D")) if away else None,
        md(t"🎯 {next_step_line(step)}") if step else None,
        GAP,
        *(md(t"**{label}** {value}") for label, value in _facts(profile)),
        *(lines(GAP, note) for note in _notes(profile)),
    )
    row = [
        button(_("History"), route("history-of", ladder.id, live.player.id)),
        button(_("Chart"), route("chart-of", ladder.id, live.player.id)),
    ]
    if not (live.player.user_id or live.player.erased):
        row.append(button(_("This is me"), route("claim", live.player.id)))
    footer = joined(" · ", ladder.name, _("live rating ± RD"))
    rows = [challenge_buttons(ladder.id, step), row] if isinstance(step, Climb) else [row]
    return Card(embed(escape(live.player.name), body, footer=footer), rows)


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
    return Card(
        embed(title, text.fitted(_history_lines(page), 4096), footer=footer),
        [pager(prefix, page.page, page.pages, (_("Newer"), _("Older")))],
    )
