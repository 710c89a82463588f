"""Each entrant's chance of winning the whole event."""

import numpy as np

from bot.brackets import knockout_chances, table_chances
from bot.brackets.layout import lay_out
from bot.brackets.model import Entrant, Event, Format
from bot.rating.arrays import Floats


def of_winning(event: Event, beats: Floats) -> dict[Entrant, float]:
    """`beats[i, j]` is the chance that `seeds[i]` beats `seeds[j]`. Empty if nobody can win."""
    layout = lay_out(event)
    is_knockout = event.format in (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT)
    if layout.over or (is_knockout and layout.pairings[-1].verdict):  # Third place can be later.
        champions = {placing.entrant for placing in layout.placings if placing.place == 1}
        shares = np.array([entrant in champions for entrant in event.seeds], np.float64)
    elif is_knockout:
        shares = knockout_chances.shares(event, layout, beats)
    else:
        shares = table_chances.shares(event, layout, beats)
    if not (total := shares.sum()):
        return {}
    return dict(zip(event.seeds, (shares / total).tolist(), strict=True))
