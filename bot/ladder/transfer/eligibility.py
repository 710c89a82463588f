"""Which of a file's matches a ladder can take, and what kind of ladder a file makes."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bot.errors import LadderError
from bot.files.contents import Contents
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.settings import MAX_TEAM, LadderSettings
from bot.ladder.transfer import repeats
from bot.rating.arrays import Bools, Ints, Matches, seen_before
from bot.records.matches import MOST_AT_A_TABLE
from bot.words import Words, _, joined, ngettext


def usable_rows(ctx: Context, contents: Contents, ids: Ints, ladder: Ladder | None) -> Bools:
    """Notes a problem for each match that reads well, but can't go on this ladder."""
    played = replace(contents.matches, player=ids[contents.matches.player])
    faults = [
        (_("The same player is in it twice."), repeats.for_each(played, _seats_someone_twice)),
        (_("Its date is in the future."), played.played_at > ctx.now + DAY),
        *(_misfits(played, ladder) if ladder else _too_large(played)),
    ]
    usable = np.ones(len(played), bool)
    for why, faulty in faults:
        for line in contents.lines[faulty & usable].tolist():
            contents.problems.add(line, why)
        usable &= ~faulty
    contents.problems.first.sort(key=lambda problem: problem.line)
    return usable


def _too_large(played: Matches) -> list[tuple[Words, Bools]]:
    most = MAX_TEAM if played.are_two_sided() else MOST_AT_A_TABLE // 3
    why = _("A side has over {size} players, the most on this kind of ladder.", size=most)
    return [(why, repeats.for_each(played, lambda part: _largest_sides(part) > most))]


def _misfits(played: Matches, ladder: Ladder) -> list[tuple[Words, Bools]]:
    settings, faults = ladder.settings, list[tuple[Words, Bools]]()
    if not (settings.free_for_all or played.are_two_sided()):
        advice = _("Import into a new ladder, or raise largest_table with /ladder settings.")
        if (crowded := played.sizes() > 2).all():
            why = _(
                "These are free-for-alls, and matches on {ladder} have two sides.",
                ladder=ladder.name,
            )
            raise LadderError(joined(" ", why, advice))
        why = _("It is a free-for-all, and this ladder's matches have two sides.")
        faults.append((joined(" ", why, advice), crowded))
    why = _(
        "A side has more players than this ladder's team size, {size}. Import into a new ladder,"
        " or raise team_size with /ladder settings.",
        size=settings.team_size,
    )
    too_large = repeats.for_each(played, lambda part: _largest_sides(part) > settings.team_size)
    faults.append((why, too_large))
    if not settings.allow_draws:
        why = _("It is a draw, which this ladder doesn't allow.")
        faults.append((why, repeats.for_each(played, _all_tie)))
    return faults


def _largest_sides(played: Matches) -> Ints:
    return np.maximum.reduceat(np.bincount(played.side), played.first_side[:-1])


def _all_tie(played: Matches) -> Bools:
    level: Bools = np.maximum.reduceat(played.place, played.first_side[:-1]) == 1
    return level


def _seats_someone_twice(played: Matches) -> Bools:
    match = played.match_of_seat()
    again = seen_before(repeats.numbered(match, played.player)) > 0
    return np.bincount(match[again], minlength=len(played)) > 0


def fitted(
    settings: LadderSettings, contents: Contents, parts: Iterable[Matches]
) -> LadderSettings:
    """A new ladder's, for these parts of a file. A table in Discord may seat fewer than they do."""
    team, sizes = 1, set[int]()
    for part in parts:
        team = max(team, int(_largest_sides(part).max()))
        sizes.update(np.bincount(part.sizes()).nonzero()[0].tolist())
    largest = max(*sizes, 3 if contents.free_for_all else 2)
    largest = min(largest, MOST_AT_A_TABLE // team)
    return settings.changed(
        {
            "team_size": team,
            "smallest_table": min(*sizes, largest),
            "largest_table": largest,
            "low_points_win": bool(contents.low_points_win),
        }
    )


def surprises(ladder: Ladder, contents: Contents, rows: Ints) -> list[Words]:
    """Ways in which these matches differ from a free-for-all ladder's, yet can be rated on it."""
    settings, notes = ladder.settings, list[Words]()
    if not (settings.free_for_all and len(rows)):
        return notes
    sizes = contents.matches.sizes()[rows]
    if odd := int(((sizes < settings.smallest_table) | (sizes > settings.largest_table)).sum()):
        notes.append(
            ngettext(
                "This ladder is for {sizes}. {count:,} match of another size will count too.",
                "This ladder is for {sizes}. {count:,} matches of other sizes will count too.",
                odd,
                sizes=settings.sizes,
            )
        )
    if contents.low_points_win not in (None, settings.low_points_win):
        notes.append(
            _(
                "The file's points count the other way from this ladder's. Its order is kept; for"
                " games to come, set low_points_win with /ladder settings."
            )
        )
    return notes
