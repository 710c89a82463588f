"""Noticing ratings that may have been farmed: in a one-sided run, or slowly, from feeders."""

from collections import Counter, defaultdict
from itertools import islice, product
from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, ladders, log, notices, players
from bot.ladder.core.calendar import DAY, HOUR, WEEK
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change
from bot.ladder.core.notices import Notice, OneSided
from bot.ladder.views.history import Weeks
from bot.records.matches import FOREVER, WIN, Match
from bot.records.players import Player
from bot.records.standings import LIVE
from bot.words import _

TOO_MANY = {HOUR: 10, DAY: 20}
ONE_SIDED = 0.9
RUN_LISTED = 2 * WEEK

MATCHES_READ = 200
FEEDER_SHARE = 0.8
"""A feeder has played at least this share of their matches against the one player."""
TABLES_WON = 0.75
"""And that player has won this share of their free-for-alls, or any regular would have feeders."""
FEWEST_WINS = 8
LEAST_GAIN = 100
TRUSTED_FOR = 13 * WEEK


class Boosted(OneSided, kind="boosting"):
    other_losers: list[int]

    @property
    def losers(self) -> list[int]:
        return [self.loser, *self.other_losers]


class Suspicion(NamedTuple):
    notice: Notice[OneSided]
    winner: Player
    losers: list[Player]
    matches: list[Match]
    """Newest first."""


def _losers(topic: OneSided) -> list[int]:
    return topic.losers if isinstance(topic, Boosted) else [topic.loser]


def _alerts(ctx: Context, ladder_id: int) -> list[Notice[OneSided]]:
    runs = notices.about(ctx, ladder_id, OneSided, ctx.now - TRUSTED_FOR)
    boosts: list[Notice[OneSided]] = notices.about(ctx, ladder_id, Boosted)
    return runs + boosts


def _trusted_pairs(ctx: Context, ladder_id: int) -> set[tuple[int, int]]:
    """Winner and loser, where a moderator has lately found their games honest."""
    cleared = store.alerts.cleared(ctx.db, ladder_id, ctx.now - TRUSTED_FOR)
    topics = (notice.topic for notice in _alerts(ctx, ladder_id) if notice.id in cleared)
    return {(topic.winner, loser) for topic in topics for loser in _losers(topic)}


def watch(ctx: Context, ladder: Ladder, match: Match) -> None:
    """For a run, which is quick to look for."""
    first = match.sides[match.places.index(min(match.places))]
    pairs = [*product(first, match.opponents_of(first[0]))]
    for winner, loser in pairs:
        run = _one_sided_run(ctx, ladder, match.played_at, winner, loser)
        if run and (winner, loser) not in _trusted_pairs(ctx, ladder.id):
            told = notices.about(ctx, ladder.id, OneSided, ctx.now - DAY)
            if not any((notice.topic.winner, notice.topic.loser) in pairs for notice in told):
                notices.announce(
                    ctx, ladder.id, OneSided(winner=winner, loser=loser, since=run[-1].played_at)
                )
            return


def _one_sided_run(ctx: Context, ladder: Ladder, now: int, winner: int, loser: int) -> list[Match]:
    recent = store.matches.between(ctx.db, ladder.id, winner, loser, now - DAY)
    for window, count in TOO_MANY.items():
        run = [match for match in recent if match.played_at >= now - window]
        if len(run) >= count and sum(m.result_for(winner) for m in run) >= ONE_SIDED * len(run):
            return run
    return []


def boosts_in(ctx: Context, game_id: int) -> list[tuple[int, Boosted]]:
    """Each with its ladder: a game's high-ranked winners whose gain is mostly from feeders."""
    game = store.games.get(ctx.db, ctx.guild_id, game_id)
    if not (game and game.number and game.outcome):
        return []
    ladder = ladders.find(ctx, game.ladder_id)
    size = store.ratings.size(ctx.db, ladder.id, LIVE)
    top = store.ratings.page(ctx.db, ladder.id, LIVE, 0, min(max(5, size // 10), 50))
    bar = min((row.rating for row in top), default=0)  # By rating, which no limit holds down.
    winners = [seat.player for seat in game.seats if game.outcome.won(seat.side)]
    high = [p for p in winners if players.live_standing(ctx, ladder, p).rating >= bar]
    found = [boost for player in high if (boost := _boost(ctx, ladder, player.id))]
    alerted = {case.winner.id for case in suspicions(ctx, ladder.id)} if found else set()
    return [(ladder.id, boost) for boost in found if boost.winner not in alerted]


def _boost(ctx: Context, ladder: Ladder, winner: int) -> Boosted | None:
    era = ladder.calendar.start(ladder.timeline.era_start(ladder.period))
    recent = _latest(ctx, ladder, winner, era)
    trusted = _trusted_pairs(ctx, ladder.id)
    met = Counter(opponent for match in recent for opponent in match.opponents_of(winner))
    beaten = {
        p for match in recent if match.result_for(winner) == WIN for p in match.opponents_of(winner)
    }
    feeders = {
        p
        for p in beaten - _contenders(winner, recent)
        if (winner, p) not in trusted and _feeds(ctx, ladder, p, met[p], era)
    }
    fed = [match for match in recent if feeders.intersection(match.opponents_of(winner))]
    if sum(match.result_for(winner) == WIN for match in fed) < FEWEST_WINS:
        return None
    involved = {player for match in fed for player in match.players}
    met_once = store.players.by_ids(ctx.db, ctx.guild_id, [p for p in feeders if met[p] == 1])
    may_be_invented = sum(player.is_guest for player in met_once.values()) >= FEWEST_WINS
    everyone = store.ratings.count_players(ctx.db, ladder.id, len(involved) + 1)
    if everyone <= len(involved) and not may_be_invented:
        return None  # There is nobody else to play.
    gains = _gains(ctx, ladder, winner, recent)
    from_feeders = sum(gains[feeder] for feeder in feeders)
    from_others = sum(gain for opponent, gain in gains.items() if opponent not in feeders)
    if from_feeders < LEAST_GAIN or from_feeders <= from_others:
        return None
    first, *others = sorted(feeders, key=lambda feeder: -gains[feeder])
    return Boosted(winner=winner, loser=first, other_losers=others, since=fed[-1].played_at)


def _contenders(winner: int, recent: list[Match]) -> set[int]:
    """Opponents at whose tables others win too."""
    shared, won = Counter[int](), Counter[int]()
    for match in recent:
        if len(match.sides) > 2:
            shared.update(match.opponents_of(winner))
            if match.result_for(winner) == WIN:
                won.update(match.opponents_of(winner))
    return {opponent for opponent, count in shared.items() if won[opponent] < TABLES_WON * count}


def _latest(
    ctx: Context, ladder: Ladder, player: int, since: int, most: int = MATCHES_READ
) -> list[Match]:
    return [*islice(store.matches.of_player(ctx.db, ladder.id, player, since), most)]


def _feeds(ctx: Context, ladder: Ladder, opponent: int, meetings: int, since: int) -> bool:
    most = int(meetings / FEEDER_SHARE)
    return len(_latest(ctx, ladder, opponent, since, most + 1)) <= most


def _gains(ctx: Context, ladder: Ladder, player: int, recent: list[Match]) -> dict[int, float]:
    """By opponent, as /history shows them."""
    periods = (ladder.calendar.period(match.played_at) for match in (recent[-1], recent[0]))
    weeks, gains = Weeks(ctx, ladder, player, *periods), defaultdict[int, float](float)
    for step in weeks.steps(max(0, len(weeks.ids) - len(recent)), len(weeks.ids)):
        opponents = step.match.opponents_of(player)
        for opponent in opponents:
            gains[opponent] += (step.after - step.before) / len(opponents)
    return gains


def suspicion(ctx: Context, notice_id: int) -> Suspicion | None:
    """None once it has been cleared, or its matches have been dealt with."""
    notice = notices.get(ctx, notice_id, OneSided)
    if not notice or notice.id in store.alerts.cleared(ctx.db, notice.ladder_id):
        return None
    topic, losers = notice.topic, _losers(notice.topic)
    if {(topic.winner, loser) for loser in losers} <= _trusted_pairs(ctx, notice.ladder_id):
        return None
    until = FOREVER if isinstance(topic, Boosted) else notice.at + DAY
    theirs = {
        match.id: match
        for loser in losers
        for match in store.matches.between(
            ctx.db, notice.ladder_id, topic.winner, loser, topic.since, until
        )
    }
    if not theirs:
        return None
    newest_first = sorted(
        theirs.values(), key=lambda match: (match.played_at, match.id), reverse=True
    )
    known = store.players.by_ids(ctx.db, ctx.guild_id, losers)
    return Suspicion(
        notice,
        players.by_id(ctx, topic.winner),
        [known[p] for p in losers if p in known],
        newest_first,
    )


def suspicions(ctx: Context, ladder_id: int) -> list[Suspicion]:
    """Those that wait for a moderator."""
    current = (
        notice
        for notice in _alerts(ctx, ladder_id)
        if isinstance(notice.topic, Boosted) or notice.at >= ctx.now - RUN_LISTED
    )
    return [case for notice in current if (case := suspicion(ctx, notice.id))]


def clear(ctx: Context, notice_id: int) -> Change:
    if not (case := suspicion(ctx, notice_id)):
        raise LadderError(_("Those matches have been dealt with."))
    store.alerts.clear(ctx.db, notice_id, ctx.now)
    return log.note(ctx, events.AlertCleared(player=case.winner.id))


def reopen(ctx: Context, notice_id: int) -> Change:
    notice = notices.get(ctx, notice_id, OneSided)
    if not (notice and store.alerts.reopen(ctx.db, notice_id)):
        raise LadderError(_("That alert isn't cleared."))
    return log.note(ctx, events.AlertReopened(player=notice.topic.winner))
