"""Staff deciding games: recording, settling and cancelling them, and swapping a player."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from bot import store
from bot.errors import LadderError
from bot.files.dates import day_of
from bot.ladder.core import events, guests, ladders, log, players, referees
from bot.ladder.core.context import Context, Person
from bot.ladder.core.events import MatchThen
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change
from bot.ladder.core.players import Guest, Picked
from bot.ladder.play import (
    challenges,
    farming,
    games,
    moves,
    outcomes,
    recording,
    reports,
    showing,
    vouching,
)
from bot.ladder.play.moves import Move
from bot.ladder.play.reports import Placed, Question, Report
from bot.ladder.play.showing import GameView
from bot.ladder.staff import corrections
from bot.ladder.tournaments import rulings as tournament_rulings
from bot.ladder.upkeep.announcements import Case
from bot.records.games import OPEN, QUESTIONED, UNCONFIRMED, UNPLAYED, Game
from bot.records.matches import DRAW, NOT_PLAYED, WIN, Outcome
from bot.words import _

PAGE_SIZE = 10
ANY_BALLOT = -1
"""For the buttons that format 1 posted, which carry none."""


class StaffReport(Report, kind="staff-report"):
    played_at: int | None = None

    def new_game(self, ctx: Context, ladder: Ladder) -> Game:
        seats = games.seats_for(ctx, players.line_up(ctx, self.sides, ladder))
        return Game(ctx.guild_id, ladder.id, "moderator", seats, best_of=ladder.settings.best_of)

    def apply(self, ctx: Context, game: Game, ladder: Ladder) -> Change | None:
        return decide(ctx, game, ladder, self.outcome_in(game), self.played_at)

    def time_of_play(self, ctx: Context) -> int:
        return self.played_at or ctx.now

    def rules_out(self, game: Game, ladder: Ladder) -> bool:
        """A match that counted for another day is another match."""
        return bool(game.number) and not self._is_on_day_of(game.played_at or 0, ladder)

    def may_take_the_accepted_game(self, ctx: Context, ladder: Ladder) -> bool:
        return self._is_on_day_of(ctx.now, ladder)

    def _is_on_day_of(self, time: int, ladder: Ladder) -> bool:
        zone = ladder.calendar.zone
        return self.played_at is None or day_of(self.played_at, zone) == day_of(time, zone)


class RefereeReport(StaffReport, kind="referee-report"):
    def apply(self, ctx: Context, game: Game, ladder: Ladder) -> Change | None:
        """A referee adds to the record, but neither changes it nor settles a dispute."""
        if game.number and game.outcome and game.outcome.covers(self.outcome_in(game)):
            return None
        referee(ctx, game, ladder)
        return super().apply(ctx, game, ladder)


def referee(ctx: Context, game: Game, ladder: Ladder) -> None:
    """Make the caller the referee of a game that they are about to decide, if they may."""
    referees.check(ctx, ladder, [seat.player for seat in game.seats])
    if game.number:
        raise vouching.on_record()
    if game.with_staff and game.state not in UNPLAYED:
        raise vouching.disputed()
    caller = players.enrol(ctx, ctx.caller)
    players.check_may_play(ctx, caller)
    game.referee_id = caller.id


def record(
    ctx: Context,
    which: str | int | None,
    winners: Sequence[Picked],
    losers: Sequence[Picked],
    draw: bool = False,
    score: str | None = None,
    date: str | None = None,
    *,
    as_referee: bool = False,
) -> Placed | Question:
    ladder, result = ladders.playable(ctx, which), DRAW if draw else WIN
    if as_referee:
        referees.check(ctx, ladder)
    # Before the teams, as their picker has no room to put a date right.
    played_at = corrections.past_time(ctx, ladder.calendar.zone, date) if date else None
    teams = players.line_up(ctx, [winners, losers], ladder)
    kind = RefereeReport if as_referee else StaffReport
    report = kind(
        ladder=ladder.id,
        sides=[[player.id for player in team] for team in teams],
        outcome=Outcome.for_side(0, result, outcomes.checked_score(ladder, result, score)),
        played_at=played_at,
    )
    return reports.place(ctx, report)


def decide(
    ctx: Context, game: Game, ladder: Ladder, outcome: Outcome, played_at: int | None = None
) -> Change | None:
    """A result with no score keeps one that a player gave for it. None if that changes nothing."""
    said = (game.outcome, game.earlier, game.fix) if game.state in OPEN or game.number else ()
    outcome = outcomes.filled_in(outcome, said)
    if game.number:
        return _overrule(ctx, game, outcome)
    recorded = events.Refereed if game.referee_id else events.Recorded
    event = events.Settled if game.with_staff else recorded
    if played_at or game.state in UNPLAYED:
        game.played_at = played_at or ladder.clock(ctx.now)
    game.outcome, game.acted_by = outcome, None
    return log.note(ctx, event(match=MatchThen.of(recording.count(ctx, game, ladder, ruled=True))))


def _overrule(ctx: Context, game: Game, outcome: Outcome) -> Change | None:
    match = recording.match_of(ctx, game)
    if outcome == NOT_PLAYED:
        return corrections.set_void(ctx, [match], True, None)
    if outcome != match.outcome:
        return corrections.amend(
            ctx, match, match._replace(places=outcome.places, score=outcome.score)
        )
    if game.state not in QUESTIONED:
        return None
    game.fix = None
    games.save(ctx, game, Move.RULE)
    return log.note(ctx, events.Settled(match=MatchThen.of(match)))


def open_game(ctx: Context, game_id: int, ballot: int = ANY_BALLOT) -> tuple[Game, Ladder]:
    game, ladder = games.load(ctx, game_id)
    if game.state not in OPEN:
        raise (
            LadderError(_("That has been settled already.")) if game.number else moves.refusal(game)
        )
    if ballot not in (ANY_BALLOT, game.ballot):
        raise LadderError(_("That has changed since. Open it again from /mod matches."))
    return game, ladder


def settle(ctx: Context, game_id: int, result: float, ballot: int = ANY_BALLOT) -> Change:
    """With the first side's result."""
    game, ladder = open_game(ctx, game_id, ballot)
    outcomes.checked_score(ladder, result, None)
    change = decide(ctx, game, ladder, Outcome.for_side(0, result))
    assert change
    return change


def uphold(ctx: Context, game_id: int, ballot: int) -> Change:
    """Count a result as it was reported."""
    game, ladder = open_game(ctx, game_id, ballot)
    if game.state not in UNCONFIRMED or not game.outcome:
        raise moves.refusal(game)
    change = decide(ctx, game, ladder, game.outcome)
    assert change
    return change


def settle_fix(ctx: Context, game_id: int, ballot: int, apply: bool) -> Change:
    game, _ladder = open_game(ctx, game_id, ballot)
    outcome = game.fix if apply else game.outcome
    if not (game.number and outcome):
        raise moves.refusal(game)
    change = _overrule(ctx, game, outcome)
    assert change
    return change


def dismiss(ctx: Context, game_id: int, ballot: int = ANY_BALLOT) -> Change:
    game, _ladder = open_game(ctx, game_id, ballot)
    if game.number:
        raise moves.refusal(game)
    event = events.Dismissed if game.with_staff else events.Cancelled
    games.save(ctx, game, Move.DISMISS)
    return log.note(ctx, event(sides=game.sides))


def swap(ctx: Context, game_id: int, player_id: int, substitute: Person | Guest) -> Change:
    game, _ladder = open_game(ctx, game_id)
    if game.number:
        raise moves.refusal(game)
    if not (seat := game.seat_of(player_id)):
        raise LadderError(_("That player is no longer in this match."))
    return challenges.replace_player(ctx, game, seat, substitute)


def case(ctx: Context, game_id: int) -> GameView:
    return showing.brief(ctx, *open_game(ctx, game_id))


@dataclass(frozen=True, slots=True)
class GamesPage:
    page: int
    pages: int
    views: list[GameView]


def open_games(ctx: Context, page: int) -> GamesPage:
    """Newest first."""
    ids = [i for ladder in ladders.every(ctx) for i in store.games.ids_on(ctx.db, ladder.id, OPEN)]
    pages = max(1, ceil(len(ids) / PAGE_SIZE))
    page = min(max(page, 1), pages)
    shown = sorted(ids, reverse=True)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    return GamesPage(page, pages, [case(ctx, game_id) for game_id in shown])


def waiting(ctx: Context) -> list[Case]:
    """Disputes, then brackets, claims, and then suspicious pairs."""
    cases: list[Case] = [case(ctx, i) for i in store.games.ids_with_staff(ctx.db, ctx.guild_id)]
    cases += tournament_rulings.conflicts(ctx)
    cases += [guests.case(ctx, claim) for claim in guests.claims(ctx, state="waiting")]
    for ladder in ladders.every(ctx):
        cases += farming.suspicions(ctx, ladder.id)
    return cases


class Unposted(NamedTuple):
    """What waits for a moderator, and no channel of theirs has shown."""

    games: frozenset[int]
    alerts: frozenset[int]
    claims: frozenset[int]


def unposted(ctx: Context) -> Unposted:
    every, alerts = ladders.every(ctx), frozenset[int]()
    if not any(ladder.settings.moderators_channel for ladder in every):
        alerts = frozenset(
            case.notice.id for ladder in every for case in farming.suspicions(ctx, ladder.id)
        )
    claims = frozenset(
        claim.id
        for claim in guests.claims(ctx, state="waiting")
        if not (claim.notice_id and store.notices.post(ctx.db, claim.notice_id))
    )
    disputes = frozenset(store.games.ids_with_staff(ctx.db, ctx.guild_id, unposted=True))
    return Unposted(disputes, alerts, claims)
