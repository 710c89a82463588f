"""Reporting, confirming and disputing results. Nobody is rated without consent."""

from collections.abc import Sequence

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders, notices
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder
from bot.ladder.play import deadlines, games, recording
from bot.ladder.play.games import TIME_TO_PLAY, GameView
from bot.records.games import WAITING, Game, Seat, State
from bot.scores import parse_score, seen_from
from bot.words import _, joined

_RESULTS = {1.0: _("a win"), 0.5: _("a draw"), 0.0: _("a loss")}


def checked_score(
    ladder: Ladder, result: float, typed: str | None, *, own: bool = False
) -> str | None:
    """The score in its stored spelling, once it and the result make sense on this ladder."""
    if result == 0.5 and not ladder.settings.allow_draws:
        raise LadderError(_("{ladder} doesn't allow draws.", ladder=ladder.name))
    if typed is None:
        return None
    if not (score := parse_score(typed)):
        raise LadderError(
            _("“{typed}” is not a score. Write it like 3-1, or 6-4 3-6 7-5.", typed=typed[:60])
        )
    if score.result != result:
        clash = _(
            "{score} is {found}, not {wanted}.",
            score=str(score),
            found=_RESULTS[score.result],
            wanted=_RESULTS[result],
        )
        advice = _("Put your own score first.") if own else _("Put the winner's score first.")
        raise LadderError(joined(" ", clash, advice))
    return str(score)


def report(
    ctx: Context,
    which: str | int | None,
    mates: Sequence[Person],
    opponents: Sequence[Person],
    result: float,
    score: str | None = None,
) -> GameView:
    """`result` and `score` are the caller's own."""
    ladder = ladders.playable(ctx, which)
    teams = games.teams_of(ctx, ladder, mates, opponents)
    score = checked_score(ladder, result, score, own=True)
    waiting = deadlines.waiting_for(ctx, teams[0][0].id)
    if game := games.between(waiting, ladder, teams, State.REPORTED):
        seat = games.own_seat(ctx, game)
        if seat.confirmed or game.result != seat.as_first_sides(result):
            raise LadderError(
                _(
                    "A result between you is still unconfirmed. It has to be confirmed, disputed or"
                    " withdrawn first."
                ),
                link=store.games.link(ctx.db, game),
            )
        scores = {game.score, seen_from(seat.side, score)} - {None}
        game.score = scores.pop() if len(scores) == 1 else None  # Only what both agree on.
        return _agree(ctx, game, ladder, seat)
    if not (game := games.between(waiting, ladder, teams, *WAITING)):
        games.check_room(waiting, teams[0][0])
        game = Game(ctx.guild_id, ladder.id, "report", seats=games.seats_for(teams))
    return _report(ctx, game, ladder, games.own_seat(ctx, game), result, score)


def report_accepted(ctx: Context, game_id: int, result: float) -> GameView:
    """From a button on an accepted challenge. Both sides pressing theirs is a confirmation."""
    game, ladder, seat = deadlines.pressed(ctx, game_id, State.ACCEPTED, State.REPORTED)
    if game.state is State.REPORTED and game.result == seat.as_first_sides(result):
        return _agree(ctx, game, ladder, seat)
    games.expect(game, [State.ACCEPTED])
    checked_score(ladder, result, None, own=True)
    waiting = deadlines.waiting_for(ctx, seat.player.id)
    if other := games.between(waiting, ladder, [*map(game.side, (0, 1))], State.REPORTED):
        link = store.games.link(ctx.db, other)
        raise LadderError(_("An earlier result between you has to be settled first."), link=link)
    return _report(ctx, game, ladder, seat, result, None)


def _report(
    ctx: Context, game: Game, ladder: Ladder, seat: Seat, result: float, score: str | None
) -> GameView:
    game.state, game.reporter_id = State.REPORTED, seat.player.id
    game.result, game.score = seat.as_first_sides(result), seen_from(seat.side, score)
    game.played_at = ladder.clock(ctx.now)
    game.deadline = ctx.now + ladder.settings.confirm_hours * HOUR
    game.reports += 1
    for other in game.seats:
        other.confirmed = False
    return _agree(ctx, game, ladder, seat)


def _agree(ctx: Context, game: Game, ladder: Ladder, seat: Seat) -> GameView:
    if seat.confirmed:
        raise LadderError(_("You have given your word already. The other players confirm it."))
    seat.agreed = seat.confirmed = True
    game.acted_by = seat.player.id
    confirming = {other.side for other in game.seats if other.confirmed}
    if game.accepted:
        counts = len(confirming) == 2 or game.lost(seat)
    else:
        counts = all(other.confirmed for other in game.seats)
    if counts:
        recording.count(ctx, game, ladder)
    else:
        games.save(ctx, game)
    return games.view(ctx, game, ladder)


def _answering(ctx: Context, game_id: int, reports: int) -> tuple[Game, Ladder, Seat]:
    game, ladder, seat = deadlines.pressed(ctx, game_id, State.REPORTED)
    if game.reports != reports:
        link = store.games.link(ctx.db, game)
        raise LadderError(_("That report was withdrawn, and another has been made."), link=link)
    return game, ladder, seat


def confirm(ctx: Context, game_id: int, reports: int) -> GameView:
    return _agree(ctx, *_answering(ctx, game_id, reports))


def dispute(ctx: Context, game_id: int, reports: int) -> GameView:
    game, ladder, seat = _answering(ctx, game_id, reports)
    if seat.player.id == game.reporter_id:
        raise LadderError(_("This is your own report. Use Withdraw to take it back."))
    game.state = State.DISPUTED
    games.save(ctx, game)
    notices.announce(ctx, ladder.id, notices.Disputed(game=game.id))
    return games.view(ctx, game, ladder)


def withdraw(ctx: Context, game_id: int, reports: int) -> GameView:
    game, ladder, seat = _answering(ctx, game_id, reports)
    if seat.player.id != game.reporter_id:
        raise LadderError(
            _("Only whoever reported this can withdraw it. Use Dispute if it's wrong.")
        )
    playable = game.accepted and ladder.row.state == "open"
    game.state = State.ACCEPTED if playable else State.WITHDRAWN
    game.deadline = ctx.now + TIME_TO_PLAY
    games.save(ctx, game)
    return games.view(ctx, game, ladder)
