"""All that can happen to a game. Nothing else changes its state."""

from enum import Enum, auto

from bot.errors import LadderError
from bot.records.games import Game, State
from bot.words import _


class Move(Enum):
    ACCEPT = auto()
    REGATHER = auto()  # A table that had started is short of players again.
    DECLINE = auto()
    CANCEL = auto()
    REPORT = auto()  # Or correct a report.
    WITHDRAW = auto()
    REOPEN = auto()  # Withdraw the report of an arranged game.
    DISPUTE = auto()
    COUNT = auto()
    COUNT_OVER_OBJECTION = auto()
    PROPOSE_FIX = auto()
    RESOLVE = auto()  # Its players end a fix or an objection, one way or the other.
    STRIKE = auto()  # They agree that it wasn't played.
    TIME_OUT = auto()
    RULE = auto()  # Staff decide the result.
    DISMISS = auto()  # Staff decide that there is none.
    CALL_OFF = auto()  # A player or the ladder is no longer there for it.


MOVES = {
    (State.GATHERING, Move.ACCEPT): State.ACCEPTED,
    (State.GATHERING, Move.CANCEL): State.CANCELLED,
    (State.GATHERING, Move.TIME_OUT): State.EXPIRED,
    (State.GATHERING, Move.DISMISS): State.DISMISSED,
    (State.GATHERING, Move.CALL_OFF): State.CANCELLED,
    (State.OFFERED, Move.ACCEPT): State.ACCEPTED,
    (State.OFFERED, Move.DECLINE): State.DECLINED,
    (State.OFFERED, Move.CANCEL): State.CANCELLED,
    (State.OFFERED, Move.REPORT): State.REPORTED,
    (State.OFFERED, Move.TIME_OUT): State.EXPIRED,
    (State.OFFERED, Move.RULE): State.COUNTED,
    (State.OFFERED, Move.DISMISS): State.DISMISSED,
    (State.OFFERED, Move.CALL_OFF): State.CANCELLED,
    (State.ACCEPTED, Move.REGATHER): State.GATHERING,
    (State.ACCEPTED, Move.CANCEL): State.CANCELLED,
    (State.ACCEPTED, Move.REPORT): State.REPORTED,
    (State.ACCEPTED, Move.TIME_OUT): State.EXPIRED,
    (State.ACCEPTED, Move.RULE): State.COUNTED,
    (State.ACCEPTED, Move.DISMISS): State.DISMISSED,
    (State.ACCEPTED, Move.CALL_OFF): State.CANCELLED,
    (State.REPORTED, Move.REPORT): State.REPORTED,
    (State.REPORTED, Move.COUNT): State.COUNTED,
    (State.REPORTED, Move.COUNT_OVER_OBJECTION): State.CONTESTED,
    (State.REPORTED, Move.DISPUTE): State.DISPUTED,
    (State.REPORTED, Move.WITHDRAW): State.WITHDRAWN,
    (State.REPORTED, Move.REOPEN): State.ACCEPTED,
    (State.REPORTED, Move.TIME_OUT): State.LAPSED,
    (State.REPORTED, Move.RULE): State.COUNTED,
    (State.REPORTED, Move.DISMISS): State.DISMISSED,
    (State.REPORTED, Move.CALL_OFF): State.CANCELLED,
    (State.DISPUTED, Move.REPORT): State.REPORTED,
    (State.DISPUTED, Move.COUNT): State.COUNTED,
    (State.DISPUTED, Move.COUNT_OVER_OBJECTION): State.CONTESTED,
    (State.DISPUTED, Move.WITHDRAW): State.WITHDRAWN,
    (State.DISPUTED, Move.REOPEN): State.ACCEPTED,
    (State.DISPUTED, Move.RULE): State.FINAL,
    (State.DISPUTED, Move.DISMISS): State.DISMISSED,
    (State.DISPUTED, Move.CALL_OFF): State.CANCELLED,
    (State.COUNTED, Move.PROPOSE_FIX): State.FIXING,
    (State.COUNTED, Move.TIME_OUT): State.FINAL,
    (State.COUNTED, Move.RULE): State.FINAL,
    (State.FIXING, Move.PROPOSE_FIX): State.FIXING,
    (State.FIXING, Move.RESOLVE): State.COUNTED,
    (State.FIXING, Move.STRIKE): State.FINAL,
    (State.FIXING, Move.DISPUTE): State.CONTESTED,
    (State.FIXING, Move.TIME_OUT): State.CONTESTED,
    (State.FIXING, Move.RULE): State.FINAL,
    (State.CONTESTED, Move.PROPOSE_FIX): State.FIXING,
    (State.CONTESTED, Move.RESOLVE): State.COUNTED,
    (State.CONTESTED, Move.STRIKE): State.FINAL,
    (State.CONTESTED, Move.RULE): State.FINAL,
    (State.FINAL, Move.RULE): State.FINAL,
}

_WHY_NOT = {
    State.GATHERING: _("This table hasn't started yet."),
    State.OFFERED: _("This match hasn't been accepted yet."),
    State.ACCEPTED: _("This match is accepted, and no result is waiting on it."),
    State.REPORTED: _("A result has already been reported for this match."),
    State.DISPUTED: _("This result is disputed already."),
    State.COUNTED: _("This result has already been counted. If it's wrong, tap Fix on its card."),
    State.FIXING: _("This result has already been counted, and a fix is waiting on its card."),
    State.CONTESTED: _("This result has already been counted, and is with the moderators."),
    State.FINAL: _("This result has already been counted. Only a moderator can change it now."),
}


def refusal(game: Game) -> LadderError:
    """For something that the game's state doesn't allow."""
    over = _("This one is over. Start afresh with /challenge or /report.")
    return LadderError(_WHY_NOT.get(game.state, over))


def check(game: Game, move: Move) -> None:
    if (game.state, move) not in MOVES:
        raise refusal(game)


def make(game: Game, move: Move) -> None:
    check(game, move)
    game.state = MOVES[game.state, move]
