"""Replays an event: who plays whom, and who stands where."""

from bot.brackets import knockout, round_robin, swiss
from bot.brackets.model import Event, Format, Layout


def lay_out(event: Event) -> Layout:
    match event.format:
        case Format.KNOCKOUT | Format.DOUBLE_KNOCKOUT:
            return knockout.lay_out(event)
        case Format.ROUND_ROBIN:
            return round_robin.lay_out(event)
        case Format.SWISS:
            return swiss.lay_out(event)
        case Format.GAME_NIGHT:
            raise ValueError("A game night has no bracket.")
