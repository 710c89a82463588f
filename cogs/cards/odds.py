"""A few words for when the odds and the ratings point different ways."""

from bot.ladder.core.ladders import Ladder
from bot.words import Message, _

CLEAR_LEAD, CLEAR_EDGE = 50, 5
"""In rating points, and in percentage points above evens."""


def disagreement(ladder: Ladder, chance: float, rating: float, other: float) -> Message | None:
    """`chance` is that of the side with `rating`."""
    lead, edge = round(rating) - round(other), round(100 * chance) - 50
    is_slight = lead * edge == 0 and abs(lead) < CLEAR_LEAD and abs(edge) < CLEAR_EDGE
    if lead * edge > 0 or is_slight:
        return None
    if any(season.fresh for season in ladder.timeline.seasons):
        return _("Unlike the ratings, the odds lean on recent form, and remember past seasons.")
    return _("Unlike the ratings, the odds lean on recent form and experience.")
