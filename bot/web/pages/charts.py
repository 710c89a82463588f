"""A player's rating as a plot: week by week, and match by match."""

from collections.abc import Sequence

import numpy as np

from bot.ladder.views import curves, history
from bot.ladder.views.history import HistoryPage
from bot.rating.history import Entries, games_in
from bot.records.matches import LOSS, WIN, Match
from bot.records.phrases import change, in_words
from bot.web.pages.plot import Line, Plot, Point
from bot.web.pages.rendering import Page
from bot.words import _, joined

FEWEST_WEEKS = 3
MOST_POINTS = 16
"""More would be too close to tap on a phone."""


def kind_of(match: Match, player_id: int) -> str:
    """A result's class in the stylesheet. Second of twelve is no loss."""
    result = match.result_for(player_id)
    if result == WIN:
        return "win"
    return "loss" if result == LOSS and len(match.sides) == 2 else "draw"


def _line(page: Page, played: Entries) -> Line:
    """At each close, from their first week to their last."""
    ladder = page.ladder
    periods = np.arange(played["period"][0], played["period"][-1] + 1)
    rating, rd = curves.at_closes(ladder, played, periods)
    resets = [s.period for s in ladder.timeline.seasons if s.fresh and s.period in periods[1:]]
    at = periods.searchsorted(resets)
    x, rd = (np.insert(column, at, column[at]) for column in (periods.astype(float), rd))
    return Line(x, np.insert(rating, at, np.nan), rd)


def by_week(page: Page, whose: Sequence[Entries]) -> Plot | None:
    """From the weeks in which each played. One player's has a band, and links to their matches."""
    if not all(map(len, whose)):
        return None
    first = min(int(played["period"][0]) for played in whose)
    last = max(int(played["period"][-1]) for played in whose)
    if last - first + 1 < FEWEST_WEEKS:
        return None
    points = _week_points(page, whose[0]) if len(whose) == 1 else []
    plot = Plot([_line(page, played) for played in whose], points, with_band=len(whose) == 1)
    calendar, seasons = page.ladder.calendar, enumerate(page.ladder.timeline.seasons, start=2)
    plot.seasons = [(s.period - 0.5, number) for number, s in seasons if first < s.period <= last]
    plot.ends = page.day(calendar.start(first)), page.day(calendar.start(last))
    return plot


def _week_points(page: Page, played: Entries) -> list[Point]:
    periods, games = played["period"], games_in(played)
    played_since = games.sum() - games.cumsum()
    spread = periods.searchsorted(np.linspace(periods[0], periods[-1], MOST_POINTS))
    picked = np.unique(spread) if len(played) > MOST_POINTS else np.arange(len(played))
    points = []
    weeks = played[picked][["player", "period", "wins", "losses", "draws", "rating", "rd"]]
    for week, since in zip(weeks.tolist(), played_since[picked].tolist(), strict=True):
        player, period, wins, losses, draws, rating, rd = week
        title = _(
            "Week of {date}: {record}, ending on {rating:.0f} ± {rd:.0f}",
            date=page.day(page.ladder.calendar.start(period)),
            record=page.record(wins, losses, draws),
            rating=rating,
            rd=rd,
        )
        link = f"{page.base}players/{player}?page={since // history.PAGE_SIZE + 1}#history"
        points.append(Point(period, rating, title, link, "week"))
    return points


def by_match(page: Page, shown: HistoryPage) -> Plot | None:
    """The matches on one page of a history."""
    if not (steps := shown.steps[::-1]):
        return None
    calendar, timeline = page.ladder.calendar, page.ladder.timeline
    periods = [calendar.period(step.match.played_at) for step in steps]
    corners = [
        (0.0, steps[0].before, steps[0].start_rd if steps[0].nth_of_week == 1 else steps[0].rd)
    ]
    seasons, points = [], []
    for at, step in enumerate(steps):
        match, earlier = step.match, periods[max(at - 1, 0)]
        begun = [n for n, s in enumerate(timeline.seasons, 2) if earlier < s.period <= periods[at]]
        seasons += [(at + 0.5, number) for number in begun[-1:]]
        if timeline.era_start(earlier) != timeline.era_start(periods[at]):
            corners += [(at + 0.5, np.nan, step.rd), (at + 0.5, step.before, step.start_rd)]
        corners.append((at + 1, step.after, step.rd))
        sides = [joined(" & ", *(shown.names[p].name for p in side)) for side in match.sides]
        title = _(
            "#{number}, {date}: {result}. {change} to {rating:.0f}",
            number=match.number,
            date=page.day(match.played_at),
            result=in_words(sides, match.outcome),
            change=change(step.before, step.after),
            rating=step.after,
        )
        kind = kind_of(match, shown.player.id)
        points.append(Point(at + 1, step.after, title, f"#m{match.number}", kind))
    plot = Plot([Line(*np.array(corners).T)], points, with_band=shown.pages == 1)
    plot.seasons = seasons
    plot.ends = page.day(steps[0].match.played_at), page.day(steps[-1].match.played_at)
    return plot
