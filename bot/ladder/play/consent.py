"""Whose word it takes to count a result, to fix one, or to cancel a game.

Guests have no vote, and no result with one counts on a single member's word. Where a game has no
second member, a witness gives that word: see vouching.py.
"""

from collections.abc import Iterable

from bot.errors import LadderError
from bot.records.games import UNCONFIRMED, Game, Seat, Stance
from bot.records.matches import Outcome
from bot.words import _


def is_small(game: Game) -> bool:
    """Two sides, of up to two."""
    return len(game.teams) == 2 and all(len(team) <= 2 for team in game.teams)


def _needs_everyone(game: Game) -> bool:
    return game.state in UNCONFIRMED and not game.arranged and game.origin != "table"


def _is_seconded(game: Game) -> bool:
    return len(game.seats_that_are(Stance.FOR)) > 1


def needs_witness(game: Game) -> bool:
    """Its only member has given a result or a fix, which nobody else in it can confirm."""
    waiting = game.state in UNCONFIRMED or game.fix is not None
    return waiting and game.has_guests and [seat.stance for seat in game.members] == [Stance.FOR]


def _sides(seats: Iterable[Seat]) -> set[int]:
    return {seat.side for seat in seats}


def majority(game: Game) -> int:
    return len(game.members) // 2 + 1


def is_carried(game: Game) -> bool:
    """Whether enough of its members are for what is on the ballot."""
    backers = game.seats_that_are(Stance.FOR)
    reported = game.outcome if game.state in UNCONFIRMED else None
    result = reported or game.fix
    if result and game.has_guests and not _is_seconded(game):
        return False
    if _needs_everyone(game):
        return len(backers) == len(game.members)
    both_sides = len(_sides(backers)) >= min(2, len(_sides(game.members)))
    if is_small(game):
        # A correction waits for the other side, whose own word it changes.
        conceded = (
            reported
            and game.earlier in (None, reported)
            and any(reported.lost(seat.side) for seat in backers)
        )
        return both_sides or bool(conceded)
    return len(backers) >= majority(game) and both_sides and not _only_winners_back(game, result)


def _only_winners_back(game: Game, result: Outcome | None) -> bool:
    """Though a member who didn't win could."""
    if not (result and result.places):
        return False
    others = [seat for seat in game.members if not result.won(seat.side)]
    return bool(others) and not any(seat.stance is Stance.FOR for seat in others)


def is_blocked(game: Game) -> bool:
    """Whether enough are against it to hold it up. In a large game, no one player can."""
    objectors = len(game.seats_that_are(Stance.AGAINST))
    if _needs_everyone(game) or is_small(game):
        return objectors > 0
    return 2 * objectors >= len(game.members)


def may_replace(game: Game, seat: Seat) -> bool:
    """Whether a player's own version goes on the ballot, rather than just being an objection."""
    if seat.player.id == game.proposer_id or _needs_everyone(game) or is_small(game):
        return True
    return is_blocked(game) or not _is_seconded(game)


def awaited(game: Game) -> list[Seat]:
    """Those whose word could help to carry it."""
    silent = game.seats_that_are(None)
    if is_small(game) and not _needs_everyone(game) and len(_sides(game.members)) > 1:
        spoken = _sides(game.seats_that_are(Stance.FOR))
        return [seat for seat in silent if seat.side not in spoken]
    return silent


def counts_unanswered(game: Game) -> bool:
    objectors = len(game.seats_that_are(Stance.AGAINST))
    banned_gains = any(
        s.player.banned and game.outcome and not game.outcome.lost(s.side) for s in game.seats
    )
    if game.quarrelled or banned_gains or game.unreached or objectors > 1 or _needs_everyone(game):
        return False
    return _is_seconded(game) or (game.arranged and not game.has_guests)


def lapses_unanswered(game: Game) -> bool:
    """If it doesn't count. Otherwise someone owed an answer, so it goes to the moderators."""
    if len(game.members) < 2:
        return True
    seconded_table = game.origin == "table" and _is_seconded(game)
    return not (game.arranged or game.quarrelled or seconded_table)


def may_agree_time(game: Game) -> list[Seat]:
    """Any one of them."""
    proposer = game.seat_of(game.time_proposer_id)
    others = [seat for seat in game.members if seat is not proposer]
    return [seat for seat in others if not proposer or seat.side != proposer.side] or others


def give_word(game: Game, seat: Seat) -> None:
    if needs_witness(game):
        raise LadderError(
            _("You have given your word already. Ask a member who saw the game to tap Confirm.")
        )
    if seat.stance is Stance.FOR and (game.origin == "table" or len(game.teams) > 2):
        raise LadderError(_("You have given your word already. For another game, tap Again."))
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
        seat.version, seat.leaving = None, False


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
