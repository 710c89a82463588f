"""Which game a typed result belongs to. Where it could be either of two, the bot asks."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from bot import store
from bot.errors import LadderError, TooLate
from bot.ladder.core import ladders, players, previews
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change
from bot.ladder.core.players import Picked
from bot.ladder.core.previews import Pending
from bot.ladder.play import deadlines, fixes, games, outcomes, recording, results, showing
from bot.ladder.play.showing import GameView
from bot.records.games import OPEN, UNCONFIRMED, UNPLAYED, Game, Seat, Stance, State
from bot.records.matches import Outcome
from bot.words import _

RECENT = 3 * HOUR
SAME_EVENING = 16 * HOUR
"""From noon, when a match that was imported with only its date is taken to have been played."""
MOST_SHOWN = 15


@dataclass(frozen=True, slots=True)
class Placed:
    view: GameView
    change: Change | None = None


@dataclass(frozen=True, slots=True)
class Question:
    preview_id: int
    report: Report
    candidates: list[GameView]


class Report(Pending):
    """A result that has yet to be given its game."""

    ladder: int
    sides: list[list[int]]
    outcome: Outcome
    shown: dict[int, int] = Field(default_factory=dict)
    """The games that it might be, as last shown, with each one's ballot."""

    @abstractmethod
    def new_game(self, ctx: Context, ladder: Ladder) -> Game: ...

    @abstractmethod
    def apply(self, ctx: Context, game: Game, ladder: Ladder) -> Change | None: ...

    def time_of_play(self, ctx: Context) -> int:
        return ctx.now

    def rules_out(self, game: Game, ladder: Ladder) -> bool:
        return False

    def may_take_the_accepted_game(self, ctx: Context, ladder: Ladder) -> bool:
        return True

    def outcome_in(self, game: Game) -> Outcome:
        order = games.order_in(self.sides, game)
        assert order
        return self.outcome.in_order(order)


class PlayerReport(Report, kind="report"):
    def new_game(self, ctx: Context, ladder: Ladder) -> Game:
        teams = players.line_up(ctx, self.sides, ladder)
        games.check_room(ctx, teams[0][0])
        seats = games.seats_for(ctx, teams)
        return Game(ctx.guild_id, ladder.id, "report", seats, best_of=ladder.settings.best_of)

    def apply(self, ctx: Context, game: Game, ladder: Ladder) -> None:
        seat, outcome = games.own_seat(ctx, game), self.outcome_in(game)
        game.acted_by = seat.player.id
        backed = None
        if seat.stance is Stance.FOR and game.state not in UNPLAYED:
            backed = game.fix or game.outcome
        if game.number:
            outcome = outcomes.filled_in(outcome, [game.outcome, game.fix])
            if outcome not in (game.outcome, backed):
                fixes.propose(ctx, game, ladder, seat, outcome)
        elif not (backed and backed.covers(outcome)):
            results.claim(ctx, game, ladder, seat, outcome)


def report(
    ctx: Context,
    which: str | int | None,
    mates: Sequence[Picked],
    opponents: Sequence[Picked],
    result: float,
    score: str | None = None,
) -> Placed | Question:
    """`result` and `score` are the caller's own."""
    ladder = ladders.playable(ctx, which)
    sides = [
        [player.id for player in team] for team in games.teams_of(ctx, ladder, mates, opponents)
    ]
    outcome = outcomes.own(ladder, 0, result, score)
    return place(ctx, PlayerReport(ladder=ladder.id, sides=sides, outcome=outcome))


def place(ctx: Context, report: Report) -> Placed | Question:
    """Give it the one game that it can be, or a new one; or ask about any that weren't shown."""
    ladder = ladders.playable(ctx, report.ladder)
    candidates, vacant = _games_for(ctx, report, ladder)
    if any(game.id not in report.shown for game in candidates):
        return _ask(ctx, report, ladder, candidates)
    return _apply(ctx, report, vacant or report.new_game(ctx, ladder), ladder)


def another_game(ctx: Context, preview_id: int, expected: type[Report]) -> Placed | Question:
    return place(ctx, previews.take(ctx, preview_id, expected))


def same_game(
    ctx: Context, preview_id: int, game_id: int, expected: type[Report]
) -> Placed | Question:
    report = previews.take(ctx, preview_id, expected)
    ladder = ladders.playable(ctx, report.ladder)
    if game_id not in report.shown:
        raise LadderError(_("That match isn't in this server's records."))
    if game_id < 0:
        return _imported_already(ctx, report, -game_id)
    game, _ladder = games.load(ctx, game_id)
    deadlines.settle(ctx, game)
    is_gone = recording.match_of(ctx, game).void if game.number else game.state not in OPEN
    if is_gone or not games.order_in(report.sides, game):  # Then this is its only report.
        return place(ctx, report)
    changed_since_shown = game.ballot != report.shown[game_id]
    if game.state in UNCONFIRMED and changed_since_shown:
        return _ask(ctx, report, ladder, _games_for(ctx, report, ladder)[0])
    return _apply(ctx, report, game, ladder)


def _apply(ctx: Context, report: Report, game: Game, ladder: Ladder) -> Placed:
    for seat in game.seats:  # If its card was lost, it is posted here.
        seat.channel_id = seat.channel_id or ctx.here
    change = report.apply(ctx, game, ladder)
    return Placed(showing.view(ctx, game, ladder), change)


def _ask(ctx: Context, report: Report, ladder: Ladder, candidates: list[Game]) -> Question:
    report = report.model_copy(update={"shown": {game.id: game.ballot for game in candidates}})
    views = [showing.brief(ctx, game, ladder) for game in candidates]
    return Question(previews.keep(ctx, report), report, views)


def _games_for(ctx: Context, report: Report, ladder: Ladder) -> tuple[list[Game], Game | None]:
    """Those that it might be; and the one that it is if it is none of them, unless it is new."""
    theirs = games.between(ctx, ladder.id, report.sides, OPEN)
    for game in theirs:
        deadlines.settle(ctx, game)
    unplayed = [game for game in theirs if game.state in UNPLAYED and not game.tournament_id]
    accepted = [game for game in unplayed if game.state is State.ACCEPTED] or unplayed
    candidates = {game.id: game for game in theirs if game.state in OPEN and game not in unplayed}

    pair = report.sides[0][0], report.sides[1][0]
    recent = store.games.counted_since(ctx.db, ctx.guild_id, ladder.id, *pair, ctx.now - RECENT)
    recent = [game for game in recent if games.order_in(report.sides, game)]
    for game in recent:
        assert game.outcome
        mistapped = game is recent[0] and not unplayed and _on_the_callers_word_alone(ctx, game)
        repeated = game.outcome.could_be(report.outcome_in(game))
        if (repeated or mistapped) and not recording.match_of(ctx, game).void:
            candidates[game.id] = game

    candidates |= {game.id: game for game in _imported_like(ctx, report, ladder)}
    possible = [game for game in candidates.values() if not report.rules_out(game, ladder)]
    possible.sort(key=lambda game: (game.state not in OPEN, -game.id))
    if len(accepted) > 1 or not report.may_take_the_accepted_game(ctx, ladder):
        return (accepted + possible)[:MOST_SHOWN], None
    return possible[:MOST_SHOWN], accepted[0] if accepted else None


def _on_the_callers_word_alone(ctx: Context, game: Game) -> bool:
    """Someone who tapped “I lost” by mistake is likely to report the game properly next."""
    if game.witness_id or game.referee_id:
        return False
    backers = [seat.player.user_id for seat in game.seats_that_are(Stance.FOR)]
    return game.state is State.COUNTED and ctx.user is not None and backers == [ctx.user.user_id]


def _imported_like(ctx: Context, report: Report, ladder: Ladder) -> list[Game]:
    """An imported match has no game, so one stands in for it, whose id is minus its number."""
    time, pair = report.time_of_play(ctx), (report.sides[0][0], report.sides[1][0])
    near = store.matches.between(ctx.db, ladder.id, *pair, time - SAME_EVENING, time + SAME_EVENING)
    imported = store.imports.imported_among(ctx.db, [match.id for match in near]) if near else set()
    found = []
    for match in (match for match in near if match.id in imported):
        known = store.players.by_ids(ctx.db, ctx.guild_id, match.players)
        seats = [Seat(known[player], match.side_of(player)) for player in match.players]
        game = Game(ctx.guild_id, ladder.id, "moderator", seats, State.FINAL, id=-match.number)
        game.outcome, game.played_at, game.number = match.outcome, match.played_at, match.number
        if games.order_in(report.sides, game) and match.outcome.could_be(report.outcome_in(game)):
            found.append(game)
    return found


def _imported_already(ctx: Context, report: Report, number: int) -> Placed | Question:
    if not any(
        not match.void for match in store.matches.by_numbers(ctx.db, ctx.guild_id, [number])
    ):
        return place(ctx, report)
    raise TooLate(_("It was imported, and is on record once, as match #{number}.", number=number))
