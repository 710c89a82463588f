"""Which of a file's matches a ladder can take."""

from dataclasses import replace

import numpy as np

from bot.files.contents import Contents
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.settings import MAX_TEAM
from bot.ladder.transfer import repeats
from bot.rating.arrays import Bools, Ints, Matches, seen_before
from bot.words import _


def usable_rows(ctx: Context, contents: Contents, ids: Ints, ladder: Ladder | None) -> Bools:
    """Notes a problem for each match that reads well, but can't go on this ladder."""
    played = replace(contents.matches, player=ids[contents.matches.player])
    most = ladder.settings.team_size if ladder else MAX_TEAM
    faults = [
        (_("The same player is in it twice."), repeats.for_each(played, _seats_someone_twice)),
        (_("Its date is in the future."), played.played_at > ctx.now + DAY),
        (
            _("A side has more players than this ladder's team size, {size}.", size=most),
            repeats.for_each(played, lambda part: largest_sides(part) > most),
        ),
    ]
    if ladder and not ladder.settings.allow_draws:
        faults.append((_("It is a draw, which this ladder doesn't allow."), played.result == 0.5))
    usable = np.ones(len(played), bool)
    for why, faulty in faults:
        for line in contents.lines[faulty & usable].tolist():
            contents.problems.add(line, why)
        usable &= ~faulty
    contents.problems.first.sort(key=lambda problem: problem.line)
    return usable


def largest_sides(played: Matches) -> Ints:
    sizes = np.bincount(played.side)
    return np.maximum(sizes[::2], sizes[1::2])


def _seats_someone_twice(played: Matches) -> Bools:
    match = played.side // 2
    again = seen_before(repeats.numbered(match, played.player)) > 0
    return np.bincount(match[again], minlength=len(played)) > 0
