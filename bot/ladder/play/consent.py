"""Whose word it takes to count a result, to fix one, or to cancel a game."""

from bot.errors import LadderError
from bot.records.games import UNCONFIRMED, Game, Seat, Stance
from bot.records.matches import Outcome
from bot.words import _


def is_small(game: Game) -> bool:
    """Two sides, of up to two."""
    return len(game.teams) == 2 and all(len(team) <= 2 for team in game.teams)


def _needs_everyone(game: Game) -> bool:
    return game.state in UNCONFIRMED and not game.arranged


def is_carried(game: Game) -> bool:
    """Whether enough of its players are for what is on the ballot."""
    backers = game.seats_that_are(Stance.FOR)
    if _needs_everyone(game):
        return len(backers) == len(game.seats)
    both_sides = len({seat.side for seat in backers}) > 1
    reported = game.outcome if game.state in UNCONFIRMED else None
    if is_small(game):
        # A correction waits for the other side, whose own word it changes.
        conceded = (
            reported
            and game.earlier in (None, reported)
            and any(reported.lost(seat.side) for seat in backers)
        )
        return both_sides or bool(conceded)
    result = reported or game.fix
    only_winners = result and result.places and all(result.won(seat.side) for seat in backers)
    return 2 * len(backers) > len(game.seats) and both_sides and not only_winners


def is_blocked(game: Game) -> bool:
    """Whether enough are against it to hold it up. In a large game, no one player can."""
    objectors = len(game.seats_that_are(Stance.AGAINST))
    if _needs_everyone(game) or is_small(game):
        return objectors > 0
    return 2 * objectors >= len(game.seats)


def may_replace(game: Game, seat: Seat) -> bool:
    """Whether a player's own version goes on the ballot, rather than just being an objection."""
    if seat.player.id == game.proposer_id or _needs_everyone(game) or is_small(game):
        return True
    return is_blocked(game) or len(game.seats_that_are(Stance.FOR)) < 2


def awaited(game: Game) -> list[Seat]:
    """Those whose word could help to carry it."""
    silent = game.seats_that_are(None)
    if is_small(game) and not _needs_everyone(game):
        spoken = {seat.side for seat in game.seats_that_are(Stance.FOR)}
        return [seat for seat in silent if seat.side not in spoken]
    return silent


def counts_unanswered(game: Game) -> bool:
    objectors = len(game.seats_that_are(Stance.AGAINST))
    banned_gains = any(
        s.player.banned and game.outcome and not game.outcome.lost(s.side) for s in game.seats
    )
    return game.arranged and not (game.quarrelled or banned_gains) and objectors < 2


def give_word(seat: Seat) -> None:
    if seat.stance is Stance.FOR:
        raise LadderError(
            _(
                "You have given your word already. The other players confirm it."
                " For another game, tap Rematch."
            )
        )
    seat.stance = Stance.FOR


def open_ballot(game: Game, proposer: Seat | None) -> None:
    """Put something new to the players, which sets aside whatever they said before."""
    game.ballot += 1
    game.proposer_id = proposer.player.id if proposer else None
    for seat in game.seats:
        seat.stance = Stance.FOR if seat is proposer else None
        seat.leaving = False


def check_seen(game: Game, standing: Outcome | None, said: Outcome, ballot: int) -> None:
    """A button that gives no score agrees to one only if its card showed it."""
    if (
        standing
        and standing.score
        and not said.score
        and standing.covers(said)
        and ballot != game.ballot
    ):
        raise LadderError(_("A score has just been given. Check it on the card, then confirm it."))
