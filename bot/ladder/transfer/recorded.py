"""Finding a file's matches in a ladder's record, whatever its time zone was when they came."""

import re
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from bot import store
from bot.files.reading import Contents
from bot.ladder.core import events
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.settings import time_zones
from bot.ladder.transfer.repeats import partners
from bot.rating.arrays import Bools, Ints, Matches

NEW = -1
ANYONE = 0
"""No player has this id."""
WIDEST_SHIFT = 2 * DAY
"""No two zones are further apart."""


class _Source(NamedTuple):
    """Some of the record, and the zones in which its times may have been read."""

    matches: Bools
    zones: list[str]


def find(
    ctx: Context, ladder: Ladder, contents: Contents, played: Matches, rows: Ints, erased: list[int]
) -> Ints:
    """For each of some rows, the id of the match that it repeats, or `NEW`.

    A third meeting on one day is new if the record has only two. Void matches stay void.
    `played` is the file's matches with players' ids, which are negative for anyone new.
    """
    found = np.full(len(rows), NEW, np.int64)
    if not len(rows):
        return found
    played = played.take(rows)
    ids, record = _record_around(ctx, ladder, played)
    zone_now, free = ladder.settings.time_zone, np.ones(len(ids), bool)
    sources = [_Source(free.copy(), [zone_now])]
    if contents.zoneless.any():
        sources = _sources(ctx, ladder, ids)

    @cache
    def times_in(zone: str) -> Ints:
        return played.played_at if zone == zone_now else contents.times_in(ZoneInfo(zone))[rows]

    def pairs(ours: Matches, theirs: Matches, among: Bools, zone: str) -> tuple[Ints, Ints]:
        (wanted,), (held,) = (found == NEW).nonzero(), (among & free).nonzero()
        if not (len(wanted) and len(held)):
            return wanted[:0], held[:0]
        at = partners(replace(ours, played_at=times_in(zone)).take(wanted), theirs.take(held))
        return wanted[at >= 0], held[at[at >= 0]]

    rounds = [(played, record)]
    if erased:
        # Nothing ties an erased player to their old name, so any stranger in their seat will do.
        anonymous = _anonymous(record, np.isin(record.player, erased))
        rounds.append((_anonymous(played, played.player < 0), anonymous))
    for ours, theirs in rounds:
        for among, zones in sources:
            if len(zones) > 1:  # The best fit first, or an hour's shift could pair the wrong games.
                fit = {zone: len(pairs(ours, theirs, among, zone)[0]) for zone in zones}
                zones.sort(key=fit.__getitem__, reverse=True)
            for zone in zones:
                wanted, held = pairs(ours, theirs, among, zone)
                found[wanted], free[held] = ids[held], False
    return found


def _record_around(ctx: Context, ladder: Ladder, played: Matches) -> tuple[Ints, Matches]:
    span = int(played.played_at[0]) - WIDEST_SHIFT, int(played.played_at[-1]) + WIDEST_SHIFT
    ids, current = store.matches.load(ctx.db, ladder.id, *span, "visible_match")
    edited_ids, originals = store.matches.load_as_first_recorded(ctx.db, ladder.id)
    return np.concatenate([ids, edited_ids]), Matches.chained([current, originals])


def _sources(ctx: Context, ladder: Ladder, ids: Ints) -> list[_Source]:
    zone_now = ladder.settings.time_zone
    any_zone = [zone_now, *sorted(_former_zones(ctx) - {zone_now})]
    sources, rest = [], np.ones(len(ids), bool)
    if len(any_zone) > 1:
        for record in reversed(store.imports.of_guild(ctx.db, ctx.guild_id, "live", "undone")):
            if record.ladder_id == ladder.id:
                added = np.isin(ids, store.imports.match_ids(ctx.db, record))
                zones = any_zone if record.time_zone is None else [record.time_zone or zone_now]
                sources.append(_Source(added, [*zones]))
                rest &= ~added
    return [*sources, _Source(rest, any_zone)]


def _former_zones(ctx: Context) -> set[str]:
    """Of any of the server's ladders, since the log knows them only by names, which change."""
    zones = set[str]()
    for row in store.log.newest(ctx.db, ctx.guild_id):
        match events.Event.load(row.kind, row.details):
            case events.Configured(old={"time_zone": zone}):
                zones.add(zone)
            case events.Sentence(text=text):
                zones.update(re.findall(r"time zone from (\S+) to ", text))
    return zones & set(time_zones().values())


def _anonymous(played: Matches, seats: Bools) -> Matches:
    return replace(played, player=np.where(seats, ANYONE, played.player))
