"""Arranging a game: offering, accepting, calling it off, and substitutes."""

from collections.abc import Sequence
from typing import Literal

from bot.errors import LadderError
from bot.ladder.core import events, ladders, log, players, restrictions
from bot.ladder.core.calendar import HOUR
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.log import Change
from bot.ladder.core.players import Guest, Picked
from bot.ladder.play import consent, deadlines, games, moves, queue_places, ready_checks, showing
from bot.ladder.play.games import TIME_TO_PLAY
from bot.ladder.play.moves import Move
from bot.ladder.play.showing import GameView
from bot.records.games import Game, Seat, Stance, State
from bot.words import Words, _


class AlreadyOpen(LadderError):
    def __init__(self, view: GameView, words: Words) -> None:
        super().__init__(words, link=view.link)
        self.view = view


def challenge(
    ctx: Context,
    which: str | int | None,
    mates: Sequence[Picked],
    opponents: Sequence[Picked],
    best_of: int | None = None,
    origin: Literal["challenge", "rematch"] = "challenge",
) -> GameView:
    ladder = ladders.playable(ctx, which)
    teams = games.teams_of(ctx, ladder, mates, opponents)
    game = Game(ctx.guild_id, ladder.id, origin, games.seats_for(ctx, teams))
    for other in games.casual(ctx, ladder.id, game.sides):
        if not deadlines.settle(ctx, other):
            words = _("There is already an open challenge between you.")
            raise AlreadyOpen(showing.view(ctx, other, ladder), words)
    game.seats[0].player = games.step_up(ctx, ladder)
    restrictions.check_challenge(ctx, ladder, *game.teams)
    games.check_room(ctx, teams[0][0])
    game.best_of = best_of or ladder.settings.best_of
    game.deadline = ctx.now + ladder.settings.challenge_hours * HOUR
    game.seats[0].agreed, game.acted_by = True, teams[0][0].id
    _save_offer(ctx, game, ladder)
    return showing.view(ctx, game, ladder)


def _save_offer(ctx: Context, game: Game, ladder: Ladder) -> None:
    """It is on once its members have agreed, which against guests is at once."""
    if game.arranged:
        game.deadline = ctx.now + max(TIME_TO_PLAY, ladder.settings.challenge_hours * HOUR)
    games.save(ctx, game, Move.ACCEPT if game.arranged else None)


def _again(ctx: Context, seat: Seat) -> Picked:
    return seat.player.id if seat.player.is_guest else players.as_member(ctx, seat.player.id)


def rematch(ctx: Context, game_id: int) -> GameView:
    """If the other side has asked for one too, that is agreement."""
    last, ladder = games.load(ctx, game_id)
    own = games.own_seat(ctx, last)
    for offer in games.between(ctx, ladder.id, last.sides, [State.OFFERED]):
        if offer.deadline > ctx.now and not games.own_seat(ctx, offer).agreed:
            return accept(ctx, offer.id)
    others = [seat for seat in last.seats if seat is not own]
    mates = [_again(ctx, seat) for seat in others if seat.side == own.side]
    opponents = [_again(ctx, seat) for seat in others if seat.side != own.side]
    return challenge(ctx, ladder.id, mates, opponents, last.best_of, "rematch")


def accept(ctx: Context, game_id: int) -> GameView:
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    moves.check(game, Move.ACCEPT)
    if seat.agreed:
        others = ", ".join(other.player.name for other in game.members if not other.agreed)
        raise LadderError(_("You're already in. This is waiting for {names}.", names=others))
    seat.player, seat.agreed = games.step_up(ctx, ladder), True
    _save_offer(ctx, game, ladder)
    return showing.view(ctx, game, ladder)


def decline(ctx: Context, game_id: int) -> GameView:
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    moves.check(game, Move.DECLINE)
    if game.origin != "queue" and seat is game.seats[0]:
        raise LadderError(_("This is your own challenge. Use Cancel to take it back."))
    if not ready_checks.go_on_without(ctx, game, [seat], Move.DECLINE):
        games.save(ctx, game, Move.DECLINE)
    return showing.view(ctx, game, ladder)


def cancel(ctx: Context, game_id: int) -> GameView:
    """A challenger takes back their own offer. Once it is accepted, it takes agreement."""
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    moves.check(game, Move.CANCEL)
    if game.in_bracket:
        raise LadderError(_("A tournament's match can't be cancelled. Play it, or tap Forfeit."))
    if game.state is State.OFFERED or game.is_open_challenge:
        if seat is not game.seats[0]:
            raise LadderError(_("Only the challenger can cancel. Use Decline to turn it down."))
        games.save(ctx, game, Move.CANCEL)
        return showing.view(ctx, game, ladder)
    if seat.stance is Stance.FOR:
        raise LadderError(_("You have asked already. It is cancelled once the other side agrees."))
    if not game.seats_that_are(Stance.FOR):
        consent.open_ballot(game, seat)
    seat.stance = Stance.FOR
    games.save(ctx, game, Move.CANCEL if consent.is_carried(game) else None)
    return showing.view(ctx, game, ladder)


def _being_played(ctx: Context, game_id: int) -> tuple[Game, Ladder, Seat]:
    game, ladder, seat = deadlines.pressed(ctx, game_id)
    if game.state is not State.ACCEPTED:
        raise moves.refusal(game)
    return game, ladder, seat


def play_on(ctx: Context, game_id: int) -> GameView:
    """Take back one's own request to cancel, or turn down another's."""
    game, ladder, seat = _being_played(ctx, game_id)
    seat.stance = Stance.AGAINST
    if consent.is_blocked(game) or not game.seats_that_are(Stance.FOR):
        consent.open_ballot(game, None)
    games.save(ctx, game)
    return showing.view(ctx, game, ladder)


def offer_place(ctx: Context, game_id: int) -> GameView:
    """A second tap takes the offer back."""
    game, ladder, seat = _being_played(ctx, game_id)
    if len(game.teams[seat.side]) == 1:
        raise LadderError(_("Only a team can have a substitute."))
    seat.leaving = not seat.leaving
    games.save(ctx, game)
    return showing.view(ctx, game, ladder)


def step_in(ctx: Context, game_id: int, leaver_id: int) -> GameView:
    game, ladder = games.load(ctx, game_id)
    seat = game.seat_of(leaver_id)
    if not (seat and seat.leaving and game.state is State.ACCEPTED and game.deadline > ctx.now):
        raise LadderError(_("That place is no longer on offer."))
    games.step_up(ctx, ladder)
    replace_player(ctx, game, seat, ctx.caller)
    return showing.view(ctx, game, ladder)


def replaceable(ctx: Context, game_id: int) -> list[Seat]:
    """Guests, who can't offer their own place, and the members who have offered theirs."""
    game, _ladder = games.load(ctx, game_id)
    games.own_seat(ctx, game)
    if game.state is not State.ACCEPTED:
        raise moves.refusal(game)
    if not (seats := [seat for seat in game.seats if seat.leaving or seat.player.is_guest]):
        raise LadderError(_("That place is no longer on offer."))
    return seats


def substitute_guest(ctx: Context, game_id: int, leaver_id: int, typed: str | None) -> GameView:
    """With no name, the place is offered to members, or that offer is taken back."""
    game, ladder, own = _being_played(ctx, game_id)
    seat = game.seat_of(leaver_id)
    if not seat or seat not in replaceable(ctx, game_id) or len(game.teams[seat.side]) == 1:
        raise LadderError(_("That place is no longer on offer."))
    if typed:
        # Or whoever is losing could hand the loss to an invented guest.
        if own.side == seat.side and any(other.side != seat.side for other in game.members):
            raise LadderError(_("It takes someone on the other side to let a guest step in."))
        if own is seat:
            raise LadderError(_("It takes another member of this match to let a guest step in."))
        replace_player(ctx, game, seat, Guest(typed))
    elif seat.player.is_guest:
        seat.leaving = not seat.leaving
        games.save(ctx, game)
    else:
        raise LadderError(_("Type the name of the guest who takes their place."))
    return showing.view(ctx, game, ladder)


def replace_player(ctx: Context, game: Game, seat: Seat, who: Person | Guest) -> Change:
    if isinstance(who, Person):
        players.check_in_server(who)
    players.check_may_play(ctx, newcomer := players.enrol(ctx, who))
    if game.seat_of(newcomer.id):
        raise LadderError(_("{name} is in this match already.", name=newcomer.name))
    if newcomer.is_guest and game.members == [seat]:
        raise LadderError(_("That would leave only guests, with nobody to give the result."))
    if game.in_bracket and len(game.teams[seat.side]) == 1:
        raise LadderError(_("In a tournament, only a team can have a substitute."))
    event = events.Substituted(player=seat.player.id, substitute=newcomer.id)
    seat.agreed = game.arranged and not newcomer.is_guest
    seat.player, seat.leaving, seat.stance = newcomer, False, None
    game.ballot += 1  # An older card's buttons spoke of other players.
    if game.state is State.OFFERED and game.origin != "table":
        _save_offer(ctx, game, ladders.find(ctx, game.ladder_id))
    else:
        games.save(ctx, game)
    if game.state is State.ACCEPTED:
        queue_places.start_playing(ctx, [newcomer.id])
    return log.note(ctx, event)
