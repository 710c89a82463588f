"""A ladder's own history, asked whether its numbers can be trusted."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bot import store
from bot.charts.curve import Scorecard
from bot.ladder.core import players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.replay import odds, ratings, tallies
from bot.ladder.views import verdicts
from bot.ladder.views.verdicts import QUESTIONS, Verdict
from bot.rating import checks, marking
from bot.rating.arrays import Floats, Ints, Matches
from bot.rating.checks import Mean
from bot.rating.glicko import Parameters
from bot.rating.history import DAWN, Entries, games_in, merged

EXPERIENCE_BANDS = {"0–4": (0, 5), "5–14": (5, 15), "15–39": (15, 40), "40+": (40, 2**40)}
WEEKS_OF_LEADERS = 26
TUNING_MATCHES = 100_000
TUNING_PAIRS = 500_000
TUNING_WEEKS = 520


@dataclass(frozen=True, slots=True)
class Audit:
    ladder: Ladder
    matches: int
    scorecard: Scorecard
    verdicts: dict[str, Verdict]
    better: Parameters | None
    """A starting RD and volatility that really predict better than the ladder's own."""


def audit(ctx: Context, ladder: Ladder) -> Audit:
    """A slow read. It holds the rating histories and then the matches, never both."""
    seeds, found = _judge_ratings(ctx, ladder)
    played = tallies.load(ctx, ladder.id)[1]
    best, saving = _tuning(ladder, seeds, played)
    ids, forecaster = odds.untrained(ctx, ladder, played.player)
    played = replace(played, player=ids.searchsorted(played.player))
    islands = _islands(ids, played, store.players.unlisted(ctx.db, ctx.guild_id))
    marks, calibration = marking.mark(played, forecaster.learn)
    at_tables = not played.are_two_sided()
    scorecard = Scorecard(
        Mean.of(marks.loss).value,
        Mean.of(marks.elo_loss).value,
        calibration,
        _by_experience(played, marks.loss),
        at_tables,
    )
    found |= {
        "calibration": verdicts.calibration(marks, scorecard),
        "experience": verdicts.experience(scorecard.by_experience),
        "connection": verdicts.connection(
            islands, marks.lopsided, partial(_name, ctx), at_tables=at_tables
        ),
        "settings": verdicts.settings(ladder.settings.parameters, best, saving),
    }
    found = {topic: found[topic].with_next_step(at_tables=at_tables) for topic in QUESTIONS}
    better = best if found["settings"].finding == "improvable" else None
    return Audit(ladder, len(played), scorecard, found, better)


def _judge_ratings(ctx: Context, ladder: Ladder) -> tuple[Entries, dict[str, Verdict]]:
    """The imported starting ratings, and the verdicts that need no matches."""
    entries = ratings.replay(ctx, ladder, ladder.period).entries
    seeds, entries = entries[games_in(entries) == 0], entries[games_in(entries) > 0]
    leaders = _leaders(ctx, ladder, seeds, entries)
    entries = entries[entries["period"] >= ladder.timeline.era_start(ladder.period)]
    on_board = np.isin(entries["player"], store.players.unlisted(ctx.db, ctx.guild_id), invert=True)
    start = ladder.settings.parameters
    return seeds, {
        "intervals": verdicts.intervals(Mean.of(checks.later_ratings_inside(entries, start))),
        "settling": verdicts.settling(
            *checks.games_to_settle(entries, start.rd, ladder.settings.team_size),
            checks.runaway(entries[on_board]),
            partial(_name, ctx),
        ),
        "leaders": verdicts.leaders(leaders),
    }


def _name(ctx: Context, player_id: int) -> str:
    return players.by_id(ctx, player_id).name


def _islands(ids: Ints, numbered: Matches, unlisted: list[int]) -> Ints:
    """For each player on the board, the first such player on their island."""
    playing = np.bincount(numbered.player).nonzero()[0]
    listed = playing[np.isin(ids[playing], unlisted, invert=True)]
    labels = checks.islands(numbered)[listed]
    _labels, first, island = np.unique(labels, return_index=True, return_inverse=True)
    return ids[listed[first][island]]


def _by_experience(played: Matches, losses: Floats) -> dict[str, Mean]:
    behind = checks.experience(played)
    return {
        label: Mean.of(losses[(low <= behind) & (behind < high)])
        for label, (low, high) in EXPERIENCE_BANDS.items()
    }


def _leaders(ctx: Context, ladder: Ladder, seeds: Entries, entries: Entries) -> list[int]:
    """Who was top at each of the latest closes of a week with play."""
    periods = np.unique(entries["period"][entries["period"] < ladder.period])[-WEEKS_OF_LEADERS:]
    since = periods[0] - ladder.settings.inactive_weeks if len(periods) else DAWN
    entries, leaders = merged(seeds, entries[entries["period"] >= since]), list[int]()
    for period in periods.tolist():
        table = ratings.table(ctx, ladder, entries, period, closed=True)
        leaders += table.player[table.ranks(ratings.listed(ctx, table)) == 1][:1].tolist()
    return leaders


def _tuning(ladder: Ladder, seeds: Entries, played: Matches) -> tuple[Parameters, Mean]:
    periods: Ints = ladder.calendar.periods(played.played_at)
    recent = int(periods.searchsorted(periods.max(initial=DAWN) - TUNING_WEEKS))
    pairs = played.pair_bounds()
    affordable = int(pairs.searchsorted(pairs[-1] - TUNING_PAIRS))
    first = max(recent, affordable, len(played) - TUNING_MATCHES)
    latest = played.between(first, len(played))
    return checks.best_parameters(ladder.timeline, seeds, latest, periods[first:])
