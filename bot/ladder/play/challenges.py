"""Issuing, accepting and ending challenges."""

from collections.abc import Sequence

from bot import store
from bot.errors import LadderError
from bot.ladder.core import ladders
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.context import Context, Person
from bot.ladder.play import deadlines, games
from bot.ladder.play.games import TIME_TO_PLAY, GameView
from bot.records.games import Game, State
from bot.words import _


def challenge(
    ctx: Context, which: str | int | None, mates: Sequence[Person], opponents: Sequence[Person]
) -> GameView:
    ladder = ladders.playable(ctx, which)
    teams = games.teams_of(ctx, ladder, mates, opponents)
    waiting = deadlines.waiting_for(ctx, teams[0][0].id)
    if other := games.between(waiting, ladder, teams, State.OFFERED, State.ACCEPTED):
        link = store.games.link(ctx.db, other)
        raise LadderError(_("There is already an open challenge between you."), link=link)
    games.check_room(waiting, teams[0][0])
    game = Game(ctx.guild_id, ladder.id, "challenge", seats=games.seats_for(teams))
    game.deadline = ctx.now + ladder.settings.challenge_hours * HOUR
    game.seats[0].agreed = True
    games.save(ctx, game)
    return games.view(ctx, game, ladder)


def accept(ctx: Context, game_id: int) -> GameView:
    game, ladder, seat = deadlines.pressed(ctx, game_id, State.OFFERED)
    if seat.agreed:
        others = ", ".join(other.player.name for other in game.seats if not other.agreed)
        raise LadderError(_("You're already in. This is waiting for {others}.", others=others))
    seat.agreed = True
    if all(other.agreed for other in game.seats):
        game.state, game.accepted = State.ACCEPTED, True
        game.deadline = ctx.now + max(TIME_TO_PLAY, ladder.settings.challenge_hours * HOUR)
    games.save(ctx, game)
    return games.view(ctx, game, ladder)


def decline(ctx: Context, game_id: int) -> GameView:
    game, ladder, seat = deadlines.pressed(ctx, game_id, State.OFFERED)
    if game.origin == "challenge" and seat is game.seats[0]:
        raise LadderError(_("This is your own challenge. Use Cancel to take it back."))
    game.state = State.DECLINED
    games.save(ctx, game)
    return games.view(ctx, game, ladder)


def cancel(ctx: Context, game_id: int) -> GameView:
    game, ladder, seat = deadlines.pressed(ctx, game_id, State.OFFERED, State.ACCEPTED)
    if game.state is State.OFFERED and seat is not game.seats[0]:
        raise LadderError(_("Only the challenger can cancel. Use Decline to turn it down."))
    game.state = State.CANCELLED
    games.save(ctx, game)
    return games.view(ctx, game, ladder)
