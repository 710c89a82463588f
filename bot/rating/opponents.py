"""Whom each player has met. An entry names up to two opponents, or says that there were more."""

from typing import NamedTuple

import numpy as np

from bot.rating.arrays import Bools, Ints, Matches, bounds_of, compact
from bot.rating.history import Entries, Timeline, last_played

ENOUGH_OPPONENTS = 3
NOBODY, MANY = 0, -1
_NEVER = np.iinfo(np.int64).max


class _Meetings(NamedTuple):
    player: Ints
    opponent: Ints
    period: Ints


def note_opponents(
    timeline: Timeline, earlier: Entries, added: Entries, matches: Matches, periods: Ints
) -> None:
    """Fill in the entries that these matches added to histories sorted by player."""
    if not len(added):
        return
    parts = _carried(earlier), *_meetings(matches, periods)
    player, opponent, period = map(np.concatenate, zip(*parts, strict=True))
    # A fresh season forgets opponents, so each player has a career in each era.
    eras = np.array([season.period for season in timeline.seasons if season.fresh], np.int64)
    whose = np.append(player, added["player"])
    if len(eras):
        era = eras.searchsorted(np.append(period, added["period"]), side="right")
        whose = whose * (len(eras) + 1) + era
    careers, career = compact(whose)
    career, own = career[: len(player)], career[len(player) :]

    met = np.empty((ENOUGH_OPPONENTS, len(added)), np.int64)
    for nth in range(ENOUGH_OPPONENTS):
        when, who = np.full(len(careers), _NEVER), np.full(len(careers), NOBODY)
        np.minimum.at(when, career, period)
        (earliest,) = (period == when[career]).nonzero()
        who[career[earliest]] = opponent[earliest]
        met[nth] = np.where(when[own] <= added["period"], who[own], NOBODY)
        period[opponent == who[career]] = _NEVER  # A rematch is no new meeting.
    first, second, third = met
    many = (third != NOBODY) | (first == MANY) | (second == MANY)
    in_order = np.column_stack([np.minimum(first, second), np.maximum(first, second)])
    added["opponents"] = np.where(many[:, None], MANY, in_order)


def _carried(earlier: Entries) -> _Meetings:
    """What is known from the last period in which each player played."""
    latest = earlier[last_played(earlier)]
    entry, slot = (latest["opponents"] != NOBODY).nonzero()
    return _Meetings(
        latest["player"][entry], latest["opponents"][entry, slot], latest["period"][entry]
    )


def _meetings(matches: Matches, periods: Ints) -> tuple[_Meetings, _Meetings]:
    """With the last opponent in a match, and with the first of two. More than two are `MANY`."""
    player, side, period = matches.player, matches.side, periods[matches.match_of_seat()]
    seats, sizes = bounds_of(np.bincount(side)), matches.sizes()
    own_start, own_stop, match_seats = seats[:-1], seats[1:], seats[matches.first_side]
    start, stop = match_seats[:-1].repeat(sizes), match_seats[1:].repeat(sizes)
    opponents = (stop - start) - (own_stop - own_start)
    last = player[np.where(own_stop == stop, own_start, stop) - 1]
    last[opponents >= ENOUGH_OPPONENTS] = MANY
    (facing_two,) = (opponents == 2)[side].nonzero()
    theirs = side[facing_two]
    first = player[np.where(own_start[theirs] == start[theirs], own_stop[theirs], start[theirs])]
    return (
        _Meetings(player, last[side], period),
        _Meetings(player[facing_two], first, period[facing_two]),
    )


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
