"""Finding a file's matches in a ladder's record, whatever its time zone was when they came."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC
from itertools import chain
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from bot import store
from bot.files.contents import Contents
from bot.ladder.core import events
from bot.ladder.core.calendar import DAY
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.settings import time_zones
from bot.ladder.replay import ratings
from bot.ladder.transfer import lookalikes
from bot.ladder.transfer.lookalikes import Sighting
from bot.ladder.transfer.repeats import meetings_in_common, partners
from bot.rating.arrays import Bools, Ints, Matches
from bot.records.games import UNCONFIRMED
from bot.records.matches import Match

NEW = -1
ANYONE = 0
"""No player has this id."""
WIDEST_SHIFT = 2 * DAY
"""No two zones are further apart."""


class _Source(NamedTuple):
    """Some of the record, and the zones in which its times may have been read."""

    matches: Bools
    zones: list[str]


class Found(NamedTuple):
    match_ids: Ints
    """For each row, the id of the match that it repeats, or `NEW`. Below that: an open report."""
    likely: Bools
    """Where the times differ, so that it could be another game."""


def find(
    ctx: Context, ladder: Ladder, contents: Contents, ids: Ints, rows: Ints, erased: list[int]
) -> Found:
    """A third meeting on one day is new if the record has only two. Void matches stay void.

    `ids` has each entrant's player id, which is negative for anyone new.
    """
    found = Found(np.full(len(rows), NEW, np.int64), np.zeros(len(rows), bool))
    if not len(rows):
        return found
    search = _Search(ctx, ladder, contents, erased)
    parts = [*_stretches(ctx, ladder, contents.matches.played_at[rows])]

    def stretch(part: slice) -> _Stretch:
        played = contents.matches.take(rows[part])
        played = replace(played, player=ids[played.player])
        match_ids, record = search.record_around(played)
        free = np.isin(match_ids, found.match_ids[found.match_ids >= 0], invert=True)
        return _Stretch(rows[part], played, match_ids, record, free, found.match_ids[part])

    for part in parts:
        search.pair_equals(stretch(part))
    reports = unconfirmed(ctx, ladder)
    for part in parts:  # Afterwards, so that no guess takes a match that a later row equals.
        if NEW in found.match_ids[part]:
            waiting = [report for report in reports if report.id not in found.match_ids]
            found.likely[part][search.pair_lookalikes(stretch(part), waiting)] = True
    return found


def unconfirmed(ctx: Context, ladder: Ladder) -> list[Match]:
    """The matches that open reports would become. Their ids are below `NEW`."""
    return [
        Match(NEW - game.id, 0, ladder.id, game.played_at, game.sides, *game.outcome, void=0)
        for game in store.games.in_states(ctx.db, ctx.guild_id, ladder.id, UNCONFIRMED)
        if game.outcome and game.outcome.places and game.played_at is not None
    ]


def _stretches(ctx: Context, ladder: Ladder, times: Ints) -> Iterator[slice]:
    """Spans of time in which neither the file nor the record has very many matches."""
    first, most = 0, ratings.MATCHES_AT_ONCE
    while first < len(times):
        start, end = int(times[first]), int(times[min(first + most, len(times) - 1)])
        if (ahead := store.matches.time_ahead(ctx.db, ladder.id, start, most)) is not None:
            end = min(end, ahead)
        stop = int(times.searchsorted(max(end, start + WIDEST_SHIFT), side="right"))
        yield slice(first, stop)
        first = stop


class _Stretch(NamedTuple):
    """Some rows and the record around them. Pairing them fills in `free` and `found`."""

    rows: Ints
    played: Matches
    ids: Ints
    record: Matches
    free: Bools
    found: Ints


class _Search:
    def __init__(self, ctx: Context, ladder: Ladder, contents: Contents, erased: list[int]) -> None:
        self._db, self._ladder, self._contents, self._erased = ctx.db, ladder, contents, erased
        self._zone = ladder.settings.time_zone
        self._edited = store.match_arrays.load_as_first_recorded(ctx.db, ladder.id)
        self._times = {self._zone: contents.matches.played_at}
        former = _former_zones(ctx) - {self._zone} if contents.zoneless.any() else set()
        self._any_zone = [self._zone, *sorted(former)]
        imports = store.imports.of_guild(ctx.db, ctx.guild_id, "live", "undone") if former else []
        self._imports = [
            (record, store.imports.match_ids(ctx.db, record))
            for record in reversed(imports)
            if record.ladder_id == ladder.id
        ]

    def record_around(self, played: Matches) -> tuple[Ints, Matches]:
        span = int(played.played_at[0]) - WIDEST_SHIFT, int(played.played_at[-1]) + WIDEST_SHIFT
        ids, current = store.match_arrays.load(self._db, self._ladder.id, *span, "visible_match")
        edited_ids, originals = self._edited
        return np.concatenate([ids, edited_ids]), Matches.chained([current, originals])

    def pair_equals(self, stretch: _Stretch) -> None:
        rows, played, ids, record, free, found = stretch

        def pairs(ours: Matches, theirs: Matches, among: Bools, zone: str) -> tuple[Ints, Ints]:
            (wanted,), (held,) = (found == NEW).nonzero(), (among & free).nonzero()
            if not (len(wanted) and len(held)):
                return wanted[:0], held[:0]
            ours = replace(ours, played_at=self._times_in(zone)[rows])
            at = partners(ours.take(wanted), theirs.take(held))
            return wanted[at >= 0], held[at[at >= 0]]

        rounds = [(played, record)]
        if self._erased:
            # Nothing ties an erased player to their old name, so any stranger in their seat fits.
            anonymous = _anonymous(record, np.isin(record.player, self._erased))
            rounds.append((_anonymous(played, played.player < 0), anonymous))
        sources = self._sources(ids)
        for ours, theirs in rounds:
            for among, zones in sources:
                if len(zones) > 1:  # The best fit first, or an hour's shift could pair wrong games.
                    fit = {zone: len(pairs(ours, theirs, among, zone)[0]) for zone in zones}
                    zones.sort(key=fit.__getitem__, reverse=True)
                for zone in zones:
                    wanted, held = pairs(ours, theirs, among, zone)
                    found[wanted], free[held] = ids[held], False

    def pair_lookalikes(self, stretch: _Stretch, reports: list[Match]) -> list[int]:
        """Returns the positions of the rows that it paired."""
        rows, played, ids, record, free, found = stretch
        (held,) = free.nonzero()
        if not (len(held) or reports):
            return []
        reported = Matches.of([(match.played_at, match.sides, match.places) for match in reports])
        ours, theirs = meetings_in_common(played, Matches.chained([record.take(held), reported]))
        zone, (positions,) = ZoneInfo(self._zone), ours.nonzero()
        alike, seen = played.take(positions), []
        for i, (position, sides) in enumerate(zip(positions.tolist(), alike.teams(), strict=True)):
            outcome = self._contents.outcome(rows[position])
            match = Match(position, 0, 0, int(alike.played_at[i]), sides, *outcome, void=0)
            seen.append(Sighting.of(match, zone, from_a_file=True))
        self._swap_by_score(seen, found)
        candidates = ids[held[theirs[: len(held)]]].tolist()
        imported = store.imports.imported_among(self._db, candidates)
        matches = [
            Sighting.of(match, zone, from_a_file=match.id in imported)
            for match in chain(store.matches.by_ids(self._db, candidates).values(), reports)
            if not match.void
        ]
        paired = dict(lookalikes.pairs([row for row in seen if found[row.id] == NEW], matches))
        found[[*paired]] = [*paired.values()]
        return [*paired]

    def _swap_by_score(self, rows: list[Sighting], found: Ints) -> None:
        """Of rows that differ only in score, those on record are the ones with its scores."""
        twins = defaultdict[object, list[Sighting]](list)
        for row in rows:
            twins[row.meeting, row.at].append(row)
        for group in twins.values():
            ids = [int(found[row.id]) for row in group if found[row.id] != NEW]
            if not 0 < len(ids) < len(group):
                continue
            by_score = defaultdict[str | None, list[int]](list)
            for match in store.matches.by_ids(self._db, ids).values():
                by_score[Sighting.of(match, UTC, from_a_file=True).score].append(match.id)
            for row in group:
                found[row.id] = by_score[row.score].pop() if by_score[row.score] else NEW
            others = [row for row in group if found[row.id] == NEW]
            for match_id, row in zip(chain(*by_score.values()), others, strict=False):
                found[row.id] = match_id

    def _times_in(self, zone: str) -> Ints:
        if zone not in self._times:
            self._times[zone] = self._contents.times_in(ZoneInfo(zone))
        return self._times[zone]

    def _sources(self, ids: Ints) -> list[_Source]:
        sources, rest = [], np.ones(len(ids), bool)
        for record, its_ids in self._imports:
            added = np.isin(ids, its_ids)
            zones = self._any_zone if record.time_zone is None else [record.time_zone or self._zone]
            sources.append(_Source(added, [*zones]))
            rest &= ~added
        return [*sources, _Source(rest, [*self._any_zone])]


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
