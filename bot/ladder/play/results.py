"""A game's result: giving, confirming, disputing and withdrawing it."""

from collections.abc import Sequence
from zlib import crc32

from bot.errors import LadderError
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import (
    consent,
    deadlines,
    fixes,
    games,
    moves,
    outcomes,
    recording,
    showing,
    vouching,
)
from bot.ladder.play.games import TIME_TO_PLAY
from bot.ladder.play.moves import Move
from bot.ladder.play.showing import GameView
from bot.records.games import QUESTIONED, UNCONFIRMED, UNPLAYED, Game, Seat, Stance, State
from bot.records.matches import Outcome
from bot.words import _

MOST_CORRECTIONS = 2
"""More of them buy no more time, so that nobody can put a loss off for ever."""


def claim(ctx: Context, game: Game, ladder: Ladder, seat: Seat, outcome: Outcome) -> None:
    """A player's word on a game that has yet to count: a report, agreement or a correction."""
    moves.check(game, Move.REPORT)
    if game.state is State.OFFERED and game.origin == "rematch":  # Playing it is accepting it.
        seat.agreed = True
        if game.arranged:
            games.save(ctx, game, Move.ACCEPT)
    standing = game.outcome if game.state in UNCONFIRMED else None
    if standing and standing.covers(outcome):
        _back(ctx, game, ladder, seat)
        return
    if standing and not consent.may_replace(game, seat):
        seat.version = outcome
        _object(ctx, game, seat)
        return
    if not standing:
        game.played_at, game.earlier, game.corrections = ladder.clock(ctx.now), None, 0
    else:
        game.corrections += 1
        if seat.player.id != game.proposer_id:
            game.earlier, game.earlier_by = standing, game.proposer_id
            agrees = outcome.places == standing.places or outcome.fills_in(standing)
            game.quarrelled |= not (game.arranged and agrees)
    _put_to_players(ctx, game, ladder, seat, outcome)
    if consent.is_carried(game):
        recording.count(ctx, game, ladder)


def _put_to_players(
    ctx: Context, game: Game, ladder: Ladder, proposer: Seat | None, outcome: Outcome
) -> None:
    game.outcome = outcome
    if game.corrections <= MOST_CORRECTIONS or game.state is State.DISPUTED:
        game.deadline = games.answer_by(ctx, ladder)
        if game.billing:  # The others are waiting.
            game.deadline = min(game.deadline, ctx.now + 60 * game.billing.minutes)
    else:
        game.quarrelled = True
    consent.open_ballot(game, proposer)
    game.unreached = any(seat.player.away_until > ctx.now for seat in consent.awaited(game))
    games.save(ctx, game, Move.REPORT)


def _back(ctx: Context, game: Game, ladder: Ladder, seat: Seat) -> None:
    consent.give_word(game, seat)
    objectors = game.seats_that_are(Stance.AGAINST)
    if consent.is_carried(game):
        if consent.is_small(game):  # A side speaks as one.
            for objector in objectors:
                objector.stance = None
        recording.count(ctx, game, ladder)
    elif game.state is State.DISPUTED and not objectors and not game.arranged:
        game.deadline = games.answer_by(ctx, ladder)
        games.save(ctx, game, Move.REPORT)
    else:
        games.save(ctx, game)


def _object(ctx: Context, game: Game, seat: Seat) -> None:
    seat.stance = Stance.AGAINST
    if game.state is State.REPORTED and consent.is_blocked(game):
        game.quarrelled = True
        games.save(ctx, game, Move.DISPUTE)
    else:
        games.save(ctx, game)


def _answering(ctx: Context, game_id: int, ballot: int) -> tuple[Game, Ladder, Seat]:
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    _check_ballot(ctx, game, ladder, ballot)
    return game, ladder, seat


def _check_ballot(ctx: Context, game: Game, ladder: Ladder, ballot: int) -> None:
    if game.state not in UNCONFIRMED | QUESTIONED:
        raise moves.refusal(game)
    if game.ballot != ballot:
        link = showing.brief(ctx, game, ladder).link
        raise LadderError(_("That report was withdrawn or corrected. Look at it again."), link=link)


def _confirming(ctx: Context, game_id: int) -> tuple[Game, Ladder, Seat | None]:
    """With no seat for a witness or a referee."""
    game, ladder = games.load(ctx, game_id)
    if games.callers_seat(ctx, game):
        return deadlines.pressed(ctx, game_id)
    vouching.check(ctx, game, ladder)
    deadlines.check_in_time(ctx, game)
    return game, ladder, None


def confirm(ctx: Context, game_id: int, ballot: int) -> GameView:
    return showing.view(ctx, *_confirm(ctx, game_id, ballot))


def _confirm(ctx: Context, game_id: int, ballot: int) -> tuple[Game, Ladder]:
    game, ladder, seat = _confirming(ctx, game_id)
    _check_ballot(ctx, game, ladder, ballot)
    if not seat:
        vouching.vouch(ctx, game, ladder)
    elif game.number:
        fixes.back(ctx, game, seat)
    else:
        _back(ctx, game, ladder, seat)
    return game, ladder


def stamp(shown: Sequence[Game]) -> int:
    """Changes when any of these reports does."""
    return crc32(repr([(game.id, game.ballot) for game in shown]).encode())


def confirm_all(ctx: Context, game_id: int, seen: int) -> GameView:
    """This report, and the earlier ones that its card listed."""
    game, _ladder, _seat = _confirming(ctx, game_id)
    if game.state is not State.REPORTED:
        raise moves.refusal(game)
    listed = [*showing.also_waiting(ctx, game), game]
    if stamp(listed) != seen:
        raise LadderError(_("Those results have changed. Look at them again."))
    unanswered = [one for one in listed if not _has_backed(ctx, one)]
    for one in unanswered or [game]:
        _confirm(ctx, one.id, one.ballot)
    return showing.show(ctx, game.id)


def _has_backed(ctx: Context, game: Game) -> bool:
    return games.callers_seat(ctx, game) in game.seats_that_are(Stance.FOR)


def dispute(ctx: Context, game_id: int, ballot: int) -> GameView:
    game, ladder, seat = _answering(ctx, game_id, ballot)
    if seat.player.id == game.proposer_id:
        raise LadderError(_("This is your own report. Use Withdraw to take it back."))
    if seat.stance is Stance.AGAINST:
        raise LadderError(_("You have disputed this already."))
    if game.number:
        fixes.refuse(ctx, game, seat)
    else:
        _object(ctx, game, seat)
    return showing.view(ctx, game, ladder)


def withdraw(ctx: Context, game_id: int, ballot: int) -> GameView:
    game, ladder, seat = _answering(ctx, game_id, ballot)
    if seat.player.id != game.proposer_id:
        raise LadderError(
            _("Only whoever reported this can withdraw it. Use Dispute if it's wrong.")
        )
    if game.fix:
        fixes.withdraw(ctx, game, ladder)
    elif game.number:
        raise moves.refusal(game)
    elif backers := [other for other in game.seats_that_are(Stance.FOR) if other is not seat]:
        seat.stance, game.proposer_id = None, backers[0].player.id  # It stands on their word.
        games.save(ctx, game)
    elif game.earlier:
        _restore_earlier(ctx, game, ladder, game.earlier)
    elif (game.arranged or game.origin == "table") and ladder.row.state == "open":
        game.deadline = ctx.now + (60 * game.billing.minutes if game.billing else TIME_TO_PLAY)
        consent.open_ballot(game, None)
        games.save(ctx, game, Move.REOPEN)
    else:
        games.save(ctx, game, Move.WITHDRAW)
    return showing.view(ctx, game, ladder)


def _restore_earlier(ctx: Context, game: Game, ladder: Ladder, earlier: Outcome) -> None:
    """Taking back a correction must not take the report that it corrected with it."""
    game.earlier, game.quarrelled = None, False
    game.corrections += 1
    _put_to_players(ctx, game, ladder, game.seat_of(game.earlier_by), earlier)


def tap(
    ctx: Context, game_id: int, result: float, score: str | None = None, ballot: int = 0
) -> GameView:
    """From a button on the card. The result and the score are the caller's own."""
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    outcome = outcomes.own(ladder, seat.side, result, score)
    if game.state in UNCONFIRMED:
        consent.check_seen(game, game.outcome, outcome, ballot)
    claim(ctx, game, ladder, seat, outcome)
    return showing.view(ctx, game, ladder)


def give_score(ctx: Context, game_id: int, result: float | None, typed: str | None) -> GameView:
    """From the card's form, whether or not the game has counted. A score can say who won."""
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    if result is None:
        result = outcomes.result_of(typed)
    outcome = outcomes.own(ladder, seat.side, result, typed)
    if game.state in UNPLAYED | UNCONFIRMED:
        claim(ctx, game, ladder, seat, outcome)
    else:
        fixes.propose(ctx, game, ladder, seat, outcome)
    return showing.view(ctx, game, ladder)
