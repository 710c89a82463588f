"""One player's figures, and their rating week by week."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from statistics import fmean
from typing import NamedTuple

from bot import store
from bot.charts.curve import Close
from bot.ladder.core import away, ladders, players
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.players import Who
from bot.ladder.views import boards
from bot.ladder.views.curves import best_close, played_weeks
from bot.ladder.views.highlights import BestWin, Rival, best_win, closest_rival
from bot.ladder.views.history import as_counted
from bot.ladder.views.newcomers import reader_is_new
from bot.ladder.views.next_step import NextStep, next_step
from bot.rating.glicko import games_to_settle
from bot.rating.history import Entries, games_in
from bot.records.matches import WIN, Match
from bot.records.players import Player
from bot.records.standings import LAST_CLOSE, LIVE, Standing
from bot.records.tiers import Tier
from bot.records.tournaments import Title

FORM_LENGTH = 10
LONGEST_STREAK = 999
PARTNER_MATCHES = 200
PLACES_AVERAGED = 100
RECENT_MATCHES = 30
"""Those in which a best win and a closest rival are looked for."""


class Finish(NamedTuple):
    place: int
    sides: int


@dataclass(frozen=True, slots=True)
class Profile:
    ladder: Ladder
    live: Standing
    last_close: Standing | None
    board_size: int
    form: list[float]
    """The latest results, newest first."""
    streak: int
    finishes: list[Finish]
    """In a free-for-all, the latest, newest first."""
    best: Close | None
    was_reset: bool
    """They have played, but not since everyone last started from scratch."""
    career_games: int
    games_to_settle: int
    has_tiers: bool
    partners: list[tuple[Player, Counter[float]]]
    """The best of the recent ones, and how often each result came with them."""
    idle: tuple[int, float] | None
    """Whole weeks without a match, and the RD before them."""
    benched: bool
    """They are unranked for having ignored challenges."""
    away_until: int | None
    next_step: NextStep | None
    """Only in one's own profile."""
    titles: list[Title]
    tiers: list[Tier]
    best_win: BestWin | None
    rival: Rival | None
    """These two are from the latest `RECENT_MATCHES`."""
    for_newcomer: bool


def profile(ctx: Context, which: str | int | None, who: Who) -> Profile:
    ladder, player = ladders.find(ctx, which), players.look_up(ctx, who)
    entries = played_weeks(ctx, ladder, player)
    live = store.ratings.standing(ctx.db, ladder.id, LIVE, player.id)
    if not (live or len(entries)):
        raise players.unrated(ctx, player.user_id, player.name)
    live = live or players.live_standing(ctx, ladder, player)
    theirs = as_counted(ladder, store.matches.of_player(ctx.db, ladder.id, player.id))
    recent = list(islice(theirs, RECENT_MATCHES))
    theirs = chain(recent, theirs)
    latest = list(islice(theirs, PLACES_AVERAGED if ladder.settings.free_for_all else 0))
    finishes = [
        Finish(match.places[match.side_of(player.id)], len(match.sides)) for match in latest
    ]
    usual_sides = round(fmean(finish.sides for finish in finishes)) if finishes else 2
    results = (match.result_for(player.id) for match in chain(latest, theirs))
    form = list(islice(results, FORM_LENGTH))
    run = takewhile(lambda result: result == form[0], islice(chain(form, results), LONGEST_STREAK))
    era = ladder.timeline.era_start(ladder.period)
    since_reset = entries[entries["period"] >= era]
    last_close = store.ratings.standing(ctx.db, ladder.id, LAST_CLOSE, player.id)
    is_own = ctx.user is not None and ctx.user.user_id == player.user_id
    tiers = store.tiers.of_ladder(ctx.db, ladder.id)
    return Profile(
        ladder,
        boards.with_last_ranks(ctx, ladder, [live])[0],
        last_close if era < ladder.period else None,
        store.ratings.count_ranked(ctx.db, ladder.id, LIVE),
        form,
        # At a table, most players don't win, and a run of that is no streak.
        streak=0 if finishes and form[0] != WIN else sum(1 for _ in run),
        finishes=finishes,
        best=best_close(ladder, entries),
        was_reset=len(entries) > 0 and len(since_reset) == 0,
        career_games=int(games_in(entries).sum()),
        has_tiers=bool(tiers),
        games_to_settle=games_to_settle(live.rd, ladder.settings.team_size, usual_sides),
        partners=_best_partners(ctx, ladder, player) if ladder.settings.team_size > 1 else [],
        idle=_idle(ladder, since_reset[-1]) if len(since_reset) else None,
        benched=not live.rank and away.is_benched(ctx, ladder, player.id),
        away_until=player.away_until if player.away_until > ctx.now else None,
        next_step=next_step(ctx, ladder, live) if is_own else None,
        titles=[] if player.banned else store.entrants.titles(ctx.db, ladder.id, player.id),
        tiers=live.tiers_held(tiers, ladder.settings.placement_matches),
        best_win=best_win(ctx, ladder, player.id, recent),
        rival=closest_rival(ctx, player.id, recent),
        for_newcomer=reader_is_new(ctx, ladder),
    )


def _best_partners(
    ctx: Context, ladder: Ladder, player: Player
) -> list[tuple[Player, Counter[float]]]:
    records = defaultdict[int, Counter[float]](Counter)
    beaten = defaultdict[int, float](float)
    for match in islice(store.matches.of_player(ctx.db, ladder.id, player.id), PARTNER_MATCHES):
        result, share = match.result_for(player.id), _share_beaten(match, player.id)
        for mate in match.mates_of(player.id):
            records[mate][result] += 1
            beaten[mate] += share

    def merit(mate: int) -> float:
        """With four imagined draws, one lucky win doesn't outrank a long good record."""
        return (beaten[mate] + 2) / (records[mate].total() + 4)

    best = sorted(records, key=merit, reverse=True)[:3]
    known = store.players.by_ids(ctx.db, ctx.guild_id, best)
    return [(known[mate], records[mate]) for mate in best]


def _share_beaten(match: Match, player_id: int) -> float:
    """Of the other sides, with a tie as half."""
    places, own = match.places, match.places[match.side_of(player_id)]
    return (sum(place > own for place in places) + (places.count(own) - 1) / 2) / (len(places) - 1)


def _idle(ladder: Ladder, latest: Entries) -> tuple[int, float]:
    return ladder.calendar.weeks_between(int(latest["period"]), ladder.period), float(latest["rd"])
