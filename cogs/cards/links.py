"""Where a card's title leads, on a ladder that is published."""

from bot.ladder.core.ladders import Ladder
from bot.records.players import Player


def _is_public(player: Player) -> bool:
    return not (player.hidden or player.erased)


def to_player(ladder: Ladder, player: Player) -> str | None:
    return ladder.link(f"players/{player.id}") if _is_public(player) else None


def to_versus(ladder: Ladder, one: Player, other: Player) -> str | None:
    if _is_public(one) and _is_public(other):
        return ladder.link(f"versus?a={one.id}&b={other.id}")
    return None
