"""What importing a file would do: who its names are, and which of its matches are new."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from zoneinfo import ZoneInfo

import numpy as np

from bot import store
from bot.errors import LadderError
from bot.files import apart, dates
from bot.files.apart import Source
from bot.files.choices import LadderKind
from bot.files.contents import Contents, Entrant, Progress
from bot.ladder.core import ladders
from bot.ladder.core.context import Context, Person
from bot.ladder.core.ladders import Ladder, NoLadder
from bot.ladder.core.settings import LadderSettings
from bot.ladder.replay import ratings
from bot.ladder.transfer import eligibility, recorded
from bot.ladder.transfer.identifying import exact_links, identify, members
from bot.ladder.transfer.request import Request
from bot.rating.arrays import Ints, Matches
from bot.records.phrases import and_more, in_words
from bot.words import Words, _, joined, ngettext

MERGES_LISTED = 10
LIKELY_REPEATS_LISTED = 3


@dataclass(frozen=True)
class Plan:
    ladder: Ladder | None
    """None if the import would create it."""
    name: str
    settings: LadderSettings
    contents: Contents
    entrants: list[Entrant]
    """Those of the file, with a user id where a name is linked to a member."""
    links: dict[str, Person]
    player_ids: Ints
    """For each entrant: a player's id or, for someone new, a negative number."""
    new: Ints
    """The positions in the file's matches of those to add."""
    repeated_matches: Ints
    """The ids of those on record that stand for the rows left out."""
    repeated_seeds: dict[int, float]
    likely_rows: Ints
    """The positions of those that look like matches on record at another time."""
    keeps_likely_repeats: bool
    merged: set[str]
    """The keys that a merge has given to another player."""

    @property
    def repeats(self) -> int:
        """Those that are certain."""
        likely = 0 if self.keeps_likely_repeats else self.likely_repeats
        return len(self.repeated_matches) - likely + len(self.repeated_seeds)

    @property
    def likely_repeats(self) -> int:
        """Whether or not they are kept."""
        return len(self.likely_rows)

    @cached_property
    def involved(self) -> list[int]:
        """The entrants in anything that would be added."""
        playing = np.zeros(len(self.entrants), bool)
        for part in _parts(self.contents.matches, self.new):
            playing[part.player] = True
        return sorted({*playing.nonzero()[0].tolist(), *self.contents.seeds})

    @cached_property
    def guests(self) -> list[str]:
        return [self.entrants[i].name for i in self.involved if not self.entrants[i].user_id]

    @cached_property
    def unsettled(self) -> dict[str, str]:
        """By key, the names that no earlier import has given to a player."""
        written = ((self.contents.entrants[i], self.player_ids[i] < 0) for i in self.involved)
        return {
            e.key: e.name for e, new in written if not e.user_id and (new or e.key in self.links)
        }

    @property
    def linked(self) -> dict[str, str]:
        return {key: name for key, name in self.unsettled.items() if key in self.links}

    def summary(self) -> list[Words]:
        lines, problems = [self._headline()], self.contents.problems.count
        if self.repeats:
            lines.append(
                ngettext(
                    "Already recorded, and left out: {count:,} row.",
                    "Already recorded, and left out: {count:,} rows.",
                    self.repeats,
                )
            )
        lines += self._likely_repeats()
        if problems:
            lines.append(
                ngettext("{count:,} row can't be used.", "{count:,} rows can't be used.", problems)
            )
        lines += self._merged_names()
        lines += self.contents.notes
        if self.ladder is None:
            return lines + self._new_ladder()
        return lines + eligibility.surprises(self.ladder, self.contents, self.new)

    def _new_ladder(self) -> list[Words]:
        if not self.settings.free_for_all:
            return [_("This makes a new ladder.")]
        sizes = self.settings.sizes
        if self.settings.low_points_win:
            return [_("This makes a new ladder, for {sizes}. Low points win.", sizes=sizes)]
        return [_("This makes a new ladder, for {sizes}.", sizes=sizes)]

    def _likely_repeats(self) -> list[Words]:
        if not self.likely_repeats:
            return []
        if self.keeps_likely_repeats:
            heading = ngettext(
                "Probably recorded already, but kept: {count:,} row.",
                "Probably recorded already, but kept: {count:,} rows.",
                self.likely_repeats,
            )
        else:
            heading = ngettext(
                "Probably recorded already, and left out: {count:,} row.",
                "Probably recorded already, and left out: {count:,} rows.",
                self.likely_repeats,
            )
        examples = (
            _("Line {line}: {match}", line=int(self.contents.lines[row]), match=self._row(row))
            for row in self.likely_rows[:LIKELY_REPEATS_LISTED].tolist()
        )
        return [heading, *examples]

    def _merged_names(self) -> list[Words]:
        written = self.contents.entrants
        found = [i for i in self.involved if written[i].key in self.merged]
        lines: list[Words] = [
            _(
                "{name} counts as {player}, because of a merge.",
                name=written[i].name or written[i].key,
                player=self.entrants[i].name,
            )
            for i in found[:MERGES_LISTED]
        ]
        if more := len(found[MERGES_LISTED:]):
            lines.append(and_more(more))
        return lines

    def _headline(self) -> Words:
        played, seeds = self.new, self.contents.seeds
        people = len(set(self.player_ids[self.involved].tolist()))
        if seeds:
            return ngettext(
                "Starting ratings for {count:,} player, averaging {mean:.0f}; anyone else starts"
                " at {start:.0f}.",
                "Starting ratings for {count:,} players, averaging {mean:.0f}; anyone else starts"
                " at {start:.0f}.",
                people,
                mean=sum(seeds.values()) / len(seeds),
                start=self.settings.start_rating,
            )
        if not len(played):
            return _("Nothing new.")
        players = ngettext("{count:,} player", "{count:,} players", people)
        first, last = map(self._day, self.contents.matches.played_at[played[[0, -1]]])
        if first == last:
            return ngettext(
                "{count:,} match between {players}, on {day}.",
                "{count:,} matches between {players}, on {day}.",
                len(played),
                players=players,
                day=first,
            )
        return ngettext(
            "{count:,} match between {players}, from {first} to {last}.",
            "{count:,} matches between {players}, from {first} to {last}.",
            len(played),
            players=players,
            first=first,
            last=last,
        )

    def first_rows(self, count: int) -> list[Words]:
        """The earliest matches or first ratings, as they were understood."""
        rows: list[Words] = [
            _("{name} starts at {rating:.0f}", name=self._written(entrant), rating=rating)
            for entrant, rating in islice(self.contents.seeds.items(), count)
        ]
        return rows + [self._row(index) for index in self.new[:count].tolist()]

    def _row(self, index: int) -> Words:
        match = self.contents.matches.between(index, index + 1)
        sides = [" + ".join(map(self._written, team)) for team in next(match.teams())]
        result = in_words(sides, self.contents.outcome(index))
        return joined(" ", self._day(match.played_at[0]), result)

    def _written(self, entrant: int) -> str:
        return self.contents.entrants[entrant].name or self.contents.entrants[entrant].key

    def _day(self, time: int) -> str:
        return dates.day_of(int(time), ZoneInfo(self.settings.time_zone))


@dataclass(frozen=True, slots=True)
class Opened:
    """A file that has been read for a ladder. Planning uses it up."""

    ladder: Ladder | None
    name: str
    settings: LadderSettings
    contents: Contents


def plan(ctx: Context, source: Source, request: Request, progress: Progress) -> Plan:
    """A long job that writes nothing."""
    return plan_for(ctx, open_file(ctx, source, request, progress), request)


def open_file(ctx: Context, source: Source, request: Request, progress: Progress) -> Opened:
    with ctx.db.reading():
        try:
            ladder = ladders.unarchived(ladders.named(ctx, request.ladder))
        except NoLadder:
            ladder = None
    name = ladder.name if ladder else ladders.checked_name(request.ladder or ladders.DEFAULT_NAME)
    settings = ladder.settings if ladder else LadderSettings()
    settings = settings.changed({"time_zone": request.time_zone or settings.time_zone})
    if ladder and settings != ladder.settings:
        raise LadderError(
            _(
                "{ladder} is in {zone}; /ladder settings changes that.",
                ladder=name,
                zone=ladder.settings.time_zone,
            )
        )
    zone = ZoneInfo(settings.time_zone)
    kind = LadderKind(settings.free_for_all, settings.low_points_win) if ladder else None
    contents = apart.read(source, zone, replace(request.choices, ladder=kind), progress)
    return Opened(ladder, name, settings, contents)


def plan_for(ctx: Context, opened: Opened, request: Request) -> Plan:
    ladder, name, settings, contents = opened.ladder, opened.name, opened.settings, opened.contents
    with ctx.db.reading():
        known = store.players.edited_out(ctx.db, ctx.guild_id)
        known += store.players.of_guild(ctx.db, ctx.guild_id)
        links = exact_links(members(known)) if request.links is None else request.links
        entrants, ids, links = identify(ctx, contents.entrants, known, links)
        meanings = store.players.other_names(ctx.db, ctx.guild_id)
        merged = {key for key, meant in meanings.items() if meant.merges}
        (new,) = eligibility.usable_rows(ctx, contents, ids, ladder).nonzero()
        erased = [player.id for player in known if player.erased]
        repeated, likely, repeated_seeds = np.empty(0, np.int64), np.empty(0, np.int64), {}
        if ladder:
            found = recorded.find(ctx, ladder, contents, ids, new, erased)
            left_out = found.match_ids != recorded.NEW
            if request.keep_likely_repeats:
                left_out &= ~found.likely
            new, repeated, likely = new[~left_out], found.match_ids[left_out], new[found.likely]
            repeated_seeds = _take_known_seeds(ctx, ladder, contents.seeds, ids)
    if not ladder and len(new):
        settings = eligibility.fitted(settings, contents, _parts(contents.matches, new))
    return Plan(
        ladder,
        name,
        settings,
        contents,
        entrants,
        links,
        ids,
        new,
        repeated,
        repeated_seeds,
        likely,
        request.keep_likely_repeats,
        merged,
    )


def _parts(played: Matches, rows: Ints) -> Iterator[Matches]:
    size = ratings.MATCHES_AT_ONCE
    return (played.take(rows[first : first + size]) for first in range(0, len(rows), size))


def _take_known_seeds(
    ctx: Context, ladder: Ladder, seeds: dict[int, float], ids: Ints
) -> dict[int, float]:
    """Takes out those that are in force already. One from before a reset is not."""
    era = ladder.timeline.era_start(ladder.period_at(ctx.now))
    held = {
        seed.player: seed.rating
        for seed in store.ratings.seeds(ctx.db, ladder.id)
        if seed.imported_at >= ladder.calendar.start(era)
    }
    known = [entrant for entrant, value in seeds.items() if held.get(int(ids[entrant])) == value]
    return {entrant: seeds.pop(entrant) for entrant in known}
