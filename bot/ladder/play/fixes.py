"""Players putting right a result that has counted."""

from bot import store
from bot.errors import LadderError
from bot.ladder.core import events, log
from bot.ladder.core.context import Context
from bot.ladder.core.events import MatchThen
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import consent, deadlines, games, moves, outcomes, recording, showing
from bot.ladder.play.moves import Move
from bot.ladder.play.showing import GameView
from bot.records.games import Game, Seat, Stance, State
from bot.records.matches import NOT_PLAYED, Outcome
from bot.words import _


def to_fix(ctx: Context, game_id: int) -> GameView:
    game, ladder = games.load(ctx, game_id)
    games.own_seat(ctx, game)
    moves.check(game, Move.PROPOSE_FIX)
    return showing.brief(ctx, game, ladder)


def tap(
    ctx: Context, game_id: int, result: float | None, score: str | None = None, ballot: int = 0
) -> GameView:
    """With the caller's own result, or None if it wasn't played."""
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    fix = NOT_PLAYED
    if result is not None:
        said = outcomes.own(ladder, seat.side, result, score)
        consent.check_seen(game, game.fix, said, ballot)
        fix = outcomes.filled_in(said, [game.fix, game.outcome])
    propose(ctx, game, ladder, seat, fix)
    return showing.view(ctx, game, ladder)


def propose(ctx: Context, game: Game, ladder: Ladder, seat: Seat, fix: Outcome) -> None:
    moves.check(game, Move.PROPOSE_FIX)
    if game.fix == fix:
        back(ctx, game, seat)
    elif fix == game.outcome:
        raise LadderError(_("That is what the record says already."))
    elif game.fix and not consent.may_replace(game, seat):
        seat.version = fix
        refuse(ctx, game, seat)
    else:
        _note_what_it_replaces(game, seat)
        _put_to_players(ctx, game, ladder, seat, fix)


def _note_what_it_replaces(game: Game, seat: Seat) -> None:
    """Another player's fix; or the result itself, where another player objects to that."""
    if game.fix:
        if seat.player.id != game.proposer_id:
            game.earlier, game.earlier_by = game.fix, game.proposer_id
    elif objectors := [other for other in game.seats_that_are(Stance.AGAINST) if other is not seat]:
        game.earlier, game.earlier_by = game.outcome, objectors[0].player.id
    else:
        game.earlier = game.earlier_by = None


def _put_to_players(ctx: Context, game: Game, ladder: Ladder, proposer: Seat, fix: Outcome) -> None:
    game.corrections = game.corrections + 1 if game.fix else 0
    game.fix, game.deadline = fix, games.answer_by(ctx, ladder)
    consent.open_ballot(game, proposer)
    games.save(ctx, game, Move.PROPOSE_FIX)


def back(ctx: Context, game: Game, seat: Seat) -> None:
    """Agree to the fix; or, where there is none, give up an objection to the result."""
    consent.give_word(game, seat)
    if game.fix and consent.is_carried(game):
        game.witness_id = game.referee_id = None
        apply(ctx, game, game.fix)
    elif game.fix or game.seats_that_are(Stance.AGAINST):
        games.save(ctx, game)
    else:
        _resolve(ctx, game)


def refuse(ctx: Context, game: Game, seat: Seat) -> None:
    seat.stance = Stance.AGAINST
    games.save(ctx, game, Move.DISPUTE if game.state is State.FIXING else None)


def withdraw(ctx: Context, game: Game, ladder: Ladder) -> None:
    """Taking back a fix must not take with it the fix or the objection that it replaced."""
    replaced, author = game.earlier, game.seat_of(game.earlier_by)
    game.earlier = game.earlier_by = None
    if not (replaced and author):
        _resolve(ctx, game)
    elif replaced == game.outcome:
        game.fix = None
        consent.open_ballot(game, None)
        refuse(ctx, game, author)
    else:
        _put_to_players(ctx, game, ladder, author, replaced)


def apply(ctx: Context, game: Game, fix: Outcome) -> None:
    old = recording.match_of(ctx, game)
    if fix == NOT_PLAYED:
        new = old._replace(void=store.matches.next_void(ctx.db, ctx.guild_id))
        event: events.Event = events.Struck(match=MatchThen.of(old))
    else:
        new = old._replace(places=fix.places, score=fix.score)
        event = events.Fixed(match=MatchThen.of(new), was=MatchThen.of(old))
    store.matches.replace(ctx.db, old, new)
    recording.replay_after(ctx, [new])
    recording.note_amended(game, new, "players")
    log.note(ctx, event)
    _resolve(ctx, game, Move.STRIKE if new.void else Move.RESOLVE)


def _resolve(ctx: Context, game: Game, move: Move = Move.RESOLVE) -> None:
    assert game.counted_at is not None
    game.fix, game.deadline = None, game.counted_at + recording.TIME_TO_FIX
    consent.open_ballot(game, None)
    games.save(ctx, game, move)
    deadlines.settle(ctx, game)  # The time to fix it may have run out meanwhile.
