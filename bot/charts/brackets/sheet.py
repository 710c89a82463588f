"""What a tournament's picture is drawn from. Importing this does not load matplotlib."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.brackets.model import Entrant, Format, Pairing, Part, Placing
from bot.words import Words, _


@dataclass(frozen=True)
class Sheet:
    format: Format
    pairings: Sequence[Pairing]
    placings: Sequence[Placing]
    rounds: Mapping[Part, int]
    """A game night has no pairings or rounds."""
    names: Mapping[Entrant, str]
    seeds: Sequence[Entrant]
    chances: Mapping[Entrant, float]
    """Of winning the event. It may be empty."""
    over: bool
    focus: Entrant | None = None
    """The reader, whose part of a large event is the one shown."""


def round_name(format: Format, rounds: Mapping[Part, int], part: Part, round: int) -> Words:
    to_come = rounds.get(part, 0) - round
    match part, format:
        case "third", Format():
            return _("Third place")
        case "final", Format():
            return _("Grand final")
        case "reset", Format():
            return _("Second final")
        case "losers", Format():
            return _("Losers' round {number}", number=round) if to_come else _("Losers' final")
        case "main", Format.DOUBLE_KNOCKOUT:
            return _("Winners' round {number}", number=round) if to_come else _("Winners' final")
        case "main", Format.KNOCKOUT if to_come > 2:
            return _("Round of {number}", number=2 ** (to_come + 1))
        case "main", Format.KNOCKOUT:
            return (_("Final"), _("Semi-final"), _("Quarter-final"))[to_come]
    return _("Round {number}", number=round)
