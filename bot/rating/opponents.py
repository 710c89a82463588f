"""Whom each player has met. An entry names up to two opponents, or says that there were more."""

import numpy as np

from bot.rating.arrays import Bools, Ints, Matches, compact, runs
from bot.rating.history import Entries, Timeline, games_in

ENOUGH_OPPONENTS = 3
NOBODY, MANY = 0, -1
_NEVER = np.iinfo(np.int64).max


def note_opponents(
    timeline: Timeline, earlier: Entries, added: Entries, matches: Matches, periods: Ints
) -> None:
    """Fill in the entries that these matches added to histories sorted by player."""
    if not len(added):
        return
    player, opponent, period = np.hstack([_carried(earlier), _meetings(matches, periods)])
    # A fresh season forgets opponents, so each player has a career in each era.
    eras = np.array([season.period for season in timeline.seasons if season.fresh], np.int64)
    era = eras.searchsorted(np.append(period, added["period"]), side="right")
    careers, career = compact(np.append(player, added["player"]) * (len(eras) + 1) + era)
    career, own = career[: len(player)], career[len(player) :]

    met = np.empty((ENOUGH_OPPONENTS, len(added)), np.int64)
    for nth in range(ENOUGH_OPPONENTS):
        when, who = np.full(len(careers), _NEVER), np.full(len(careers), NOBODY)
        np.minimum.at(when, career, period)
        earliest = period == when[career]
        who[career[earliest]] = opponent[earliest]
        met[nth] = np.where(when[own] <= added["period"], who[own], NOBODY)
        others = opponent != who[career]
        career, opponent, period = career[others], opponent[others], period[others]
    first, second, third = met
    many = (third != NOBODY) | (first == MANY) | (second == MANY)
    in_order = np.column_stack([np.minimum(first, second), np.maximum(first, second)])
    added["opponents"] = np.where(many[:, None], MANY, in_order)


def _carried(earlier: Entries) -> Ints:
    """Rows of player, opponent and period, from the last period in which each player played."""
    (played,) = games_in(earlier).nonzero()
    latest = earlier[played[np.array(runs(earlier["player"][played])[1:], np.int64) - 1]]
    entry, slot = (latest["opponents"] != NOBODY).nonzero()
    return np.stack(
        [latest["player"][entry], latest["opponents"][entry, slot], latest["period"][entry]]
    )


def _meetings(matches: Matches, periods: Ints) -> Ints:
    """Rows of player, opponent and period. A large team is enough opponents by itself."""
    sizes = np.bincount(matches.side)
    opposite = matches.side ^ 1
    facing, last_seat = sizes[opposite], sizes.cumsum()[opposite] - 1
    opponent = np.where(facing >= ENOUGH_OPPONENTS, MANY, matches.player[last_seat])
    meetings = np.stack([matches.player, opponent, periods[matches.side >> 1]])
    partners = meetings[:, facing == 2]
    partners[1] = matches.player[last_seat[facing == 2] - 1]
    return np.hstack([meetings, partners])


def still_to_meet(latest: Entries, active: Bools, team_size: int) -> Ints:
    """How many more opponents each player needs: three in all, or all that there are.

    For an active player, only the active are there to meet. Team-mates need not be met.
    """
    opponents = latest["opponents"]
    met = (opponents != NOBODY).sum(axis=1)
    active_met = np.isin(opponents, latest["player"][active]).sum(axis=1)
    unmet = np.where(active, active.sum() - active_met, len(latest) - met) - team_size
    needed: Ints = np.minimum(ENOUGH_OPPONENTS - met, unmet).clip(min=0)
    needed[opponents[:, 0] == MANY] = 0
    return needed


def crowd(team_size: int) -> int:
    """With this many active players, one more or less changes nobody's `still_to_meet`."""
    return ENOUGH_OPPONENTS + team_size
