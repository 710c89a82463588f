"""A player for their public page: less to read than a profile, and no reason for being unranked."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from bot import store
from bot.charts.curve import Close
from bot.ladder.core import players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.views import boards, curves, highlights, history, profiles
from bot.rating.history import Entries
from bot.records.matches import Match
from bot.records.players import Player
from bot.records.standings import LIVE, Standing
from bot.records.tournaments import Title

MOST_MET = 5

type Met = list[tuple[Player, Counter[float]]]
"""The most often met first, with how often each result came."""


@dataclass(frozen=True, slots=True)
class Summary:
    live: Standing
    board_size: int
    weeks: Entries
    best: Close | None
    titles: list[Title]
    recent: list[Match]
    """Newest first. The rivals and partners are from these."""
    rivals: Met
    """At a table, a win is finishing ahead."""
    partners: Met


def summary(ctx: Context, ladder: Ladder, player: Player) -> Summary:
    weeks = curves.played_weeks(ctx, ladder, player)
    theirs = history.as_counted(ladder, store.matches.of_player(ctx.db, ladder.id, player.id))
    recent = list(islice(theirs, profiles.RECENT_MATCHES))
    beside = defaultdict[int, Counter[float]](Counter)
    for match in recent:
        for mate in match.mates_of(player.id):
            beside[mate][match.result_for(player.id)] += 1
    return Summary(
        boards.with_last_ranks(ctx, ladder, [players.live_standing(ctx, ladder, player)])[0],
        store.ratings.count_ranked(ctx.db, ladder.id, LIVE),
        weeks,
        curves.best_close(ladder, weeks),
        [] if player.banned else store.entrants.titles(ctx.db, ladder.id, player.id),
        recent,
        _most_met(ctx, highlights.records_against(player.id, recent)),
        _most_met(ctx, beside),
    )


def _most_met(ctx: Context, results: Mapping[int, Counter[float]]) -> Met:
    most = sorted(results, key=lambda other: -results[other].total())[:MOST_MET]
    known = store.players.by_ids(ctx.db, ctx.guild_id, most)
    return [(known[other], results[other]) for other in most]
