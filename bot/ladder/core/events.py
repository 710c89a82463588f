"""What the log holds. An event has players' ids, never their names, and is worded when read."""

import re
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Self

from pydantic import BaseModel

from bot.ladder.core.saved import Saved
from bot.ladder.core.settings import LadderSettings, described
from bot.records.matches import DRAW, Match, Outcome, Sides
from bot.scores import in_words, seen_from
from bot.words import Words, _, joined, ngettext

type NameOf = Callable[[int], object]

NUMBERS_LISTED = 12


class Event(Saved):
    @property
    def players(self) -> list[int]:
        """Whom it is about."""
        return []

    @property
    def numbers(self) -> list[int]:
        """The matches that it lists without their players."""
        return []

    @abstractmethod
    def told(self, name_of: NameOf) -> Words: ...


class Sentence(Event, kind="sentence"):
    """As format 1 wrote every event: in English, with players as {12}."""

    text: str

    @property
    def players(self) -> list[int]:
        return [int(player) for player in re.findall(r"\{(\d+)\}", self.text)]

    @property
    def numbers(self) -> list[int]:
        return [int(number) for number in re.findall(r"#(\d+)", self.text)]

    def told(self, name_of: NameOf) -> Words:
        parts = enumerate(re.split(r"\{(\d+)\}", self.text))
        return joined("", *(name_of(int(part)) if index % 2 else part for index, part in parts))


def teams(sides: Sides, name_of: NameOf) -> list[Words]:
    return [joined(" & ", *map(name_of, side)) for side in sides]


class MatchThen(BaseModel, frozen=True, defer_build=True):
    """A match as it was at the time of an event."""

    number: int
    sides: list[list[int]]
    places: tuple[int, ...]
    score: str | None

    @classmethod
    def of(cls, match: Match) -> Self:
        sides = [[*side] for side in match.sides]
        return cls(number=match.number, sides=sides, places=match.places, score=match.score)

    def told(self, name_of: NameOf) -> Words:
        return in_words(teams(self.sides, name_of), Outcome(self.places).result, self.score)

    def told_beside(self, now: MatchThen, name_of: NameOf) -> Words:
        """Without naming large teams a second time."""
        if all(len(side) <= 2 for side in self.sides) or self.sides != now.sides:
            return self.told(name_of)
        result, winner = Outcome(self.places).result, self.places.index(1)
        if result == DRAW:
            was = _("a draw")
        elif winner == now.places.index(1):
            was = _("a win for the side named first")
        else:
            was = _("a win for the other side")
        return joined(", ", was, seen_from(winner, self.score))


class _AboutMatch(Event):
    match: MatchThen

    @property
    def players(self) -> list[int]:
        return [player for side in self.match.sides for player in side]

    def facts(self, name_of: NameOf) -> dict[str, object]:
        return {"number": self.match.number, "result": self.match.told(name_of)}


class Recorded(_AboutMatch, kind="recorded"):
    def told(self, name_of: NameOf) -> Words:
        return _("Recorded #{number}: {result}", **self.facts(name_of))


class Settled(_AboutMatch, kind="settled"):
    def told(self, name_of: NameOf) -> Words:
        return _("Settled a dispute as #{number}: {result}", **self.facts(name_of))


class Voided(_AboutMatch, kind="voided"):
    def told(self, name_of: NameOf) -> Words:
        return _("Voided #{number}: {result}", **self.facts(name_of))


class Restored(_AboutMatch, kind="restored"):
    def told(self, name_of: NameOf) -> Words:
        return _("Restored #{number}: {result}", **self.facts(name_of))


class Fixed(_AboutMatch, kind="fixed"):
    was: MatchThen

    def told(self, name_of: NameOf) -> Words:
        facts = self.facts(name_of) | {"was": self.was.told_beside(self.match, name_of)}
        return _("The players fixed #{number}: {result} (was: {was})", **facts)


class Struck(_AboutMatch, kind="struck"):
    def told(self, name_of: NameOf) -> Words:
        return _("The players voided #{number} as not played: {result}", **self.facts(name_of))


class Edited(_AboutMatch, kind="edited"):
    day: str
    was: MatchThen
    was_day: str
    void: bool

    def told(self, name_of: NameOf) -> Words:
        facts = self.facts(name_of) | {
            "day": self.day,
            "was": self.was.told_beside(self.match, name_of),
            "was_day": self.was_day,
        }
        if self.void:
            return _(
                "Edited #{number}, which is still void: {result} on {day}"
                " (was: {was} on {was_day})",
                **facts,
            )
        return _("Edited #{number}: {result} on {day} (was: {was} on {was_day})", **facts)


class ManySetVoid(Event, kind="many-set-void"):
    void: bool
    count: int
    first_numbers: list[int]

    @property
    def numbers(self) -> list[int]:
        return self.first_numbers

    def told(self, name_of: NameOf) -> Words:
        more = "…" if self.count > len(self.first_numbers) else None
        numbers = joined(", ", *(f"#{number}" for number in self.first_numbers), more)
        if self.void:
            return ngettext(
                "Voided {count:,} match: {numbers}",
                "Voided {count:,} matches: {numbers}",
                self.count,
                numbers=numbers,
            )
        return ngettext(
            "Restored {count:,} match: {numbers}",
            "Restored {count:,} matches: {numbers}",
            self.count,
            numbers=numbers,
        )


class Dismissed(Event, kind="dismissed"):
    sides: list[list[int]]

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side]

    def told(self, name_of: NameOf) -> Words:
        one, other = teams(self.sides, name_of)
        return _("Dismissed a disputed result between {one} and {other}", one=one, other=other)


class Cancelled(Dismissed, kind="cancelled"):
    def told(self, name_of: NameOf) -> Words:
        one, other = teams(self.sides, name_of)
        return _("Cancelled a match between {one} and {other}", one=one, other=other)


class Substituted(Event, kind="substituted"):
    player: int
    substitute: int

    @property
    def players(self) -> list[int]:
        return [self.player, self.substitute]

    def told(self, name_of: NameOf) -> Words:
        return _(
            "{substitute} took the place of {name} in a match",
            substitute=name_of(self.substitute),
            name=name_of(self.player),
        )


class _AboutPlayer(Event):
    player: int

    @property
    def players(self) -> list[int]:
        return [self.player]


class Banned(_AboutPlayer, kind="banned"):
    def told(self, name_of: NameOf) -> Words:
        return _("Banned {name}", name=name_of(self.player))


class Unbanned(_AboutPlayer, kind="unbanned"):
    def told(self, name_of: NameOf) -> Words:
        return _("Unbanned {name}", name=name_of(self.player))


class AlertCleared(_AboutPlayer, kind="alert-cleared"):
    def told(self, name_of: NameOf) -> Words:
        return _("Cleared an alert about {name}", name=name_of(self.player))


class AlertReopened(_AboutPlayer, kind="alert-reopened"):
    def told(self, name_of: NameOf) -> Words:
        return _("Reopened an alert about {name}", name=name_of(self.player))


class Merged(Event, kind="merged"):
    source: int
    target: int
    matches: int

    @property
    def players(self) -> list[int]:
        return [self.source, self.target]

    def told(self, name_of: NameOf) -> Words:
        return ngettext(
            "Merged {source}, with {count:,} match, into {target}",
            "Merged {source}, with {count:,} matches, into {target}",
            self.matches,
            source=name_of(self.source),
            target=name_of(self.target),
        )


class Unmerged(Merged, kind="unmerged"):
    def told(self, name_of: NameOf) -> Words:
        return ngettext(
            "Separated {source}, with {count:,} match, from {target}",
            "Separated {source}, with {count:,} matches, from {target}",
            self.matches,
            source=name_of(self.source),
            target=name_of(self.target),
        )


class Erased(Event, kind="erased"):
    def told(self, name_of: NameOf) -> Words:
        return _("A member erased their data")


class _AboutLadder(Event):
    ladder: str
    """Its name at the time."""


class LadderCreated(_AboutLadder, kind="ladder-created"):
    def told(self, name_of: NameOf) -> Words:
        return _("Created the ladder “{ladder}”", ladder=self.ladder)


class LadderRenamed(_AboutLadder, kind="ladder-renamed"):
    to: str

    def told(self, name_of: NameOf) -> Words:
        return _("Renamed “{ladder}” to “{name}”", ladder=self.ladder, name=self.to)


class LadderArchived(_AboutLadder, kind="ladder-archived"):
    default: str | None = None
    """The ladder that stands in for it as the default."""

    def told(self, name_of: NameOf) -> Words:
        if self.default:
            facts = {"ladder": self.ladder, "default": self.default}
            return _("Archived “{ladder}”; “{default}” is the default meanwhile", **facts)
        return _("Archived “{ladder}”", ladder=self.ladder)


class LadderReopened(_AboutLadder, kind="ladder-reopened"):
    default: bool = False

    def told(self, name_of: NameOf) -> Words:
        if self.default:
            return _("Reopened “{ladder}”, which is now the default", ladder=self.ladder)
        return _("Reopened “{ladder}”", ladder=self.ladder)


class LadderDeleted(_AboutLadder, kind="ladder-deleted"):
    default: str | None

    def told(self, name_of: NameOf) -> Words:
        if self.default:
            facts = {"ladder": self.ladder, "default": self.default}
            return _("Deleted “{ladder}”; “{default}” is now the default", **facts)
        return _("Deleted “{ladder}”", ladder=self.ladder)


class MadeDefault(_AboutLadder, kind="made-default"):
    def told(self, name_of: NameOf) -> Words:
        return _("Made “{ladder}” the default ladder", ladder=self.ladder)


class Tied(_AboutLadder, kind="tied"):
    channel: str | None
    untied: str | None = None
    """The ladder that had the channel."""
    moved: bool = False

    def told(self, name_of: NameOf) -> Words:
        if self.channel is None:
            return _("Untied “{ladder}” from its channel", ladder=self.ladder)
        facts = {"ladder": self.ladder, "channel": self.channel}
        return joined(
            ". ",
            _("Tied “{ladder}” to the channel “{channel}”", **facts),
            _("That unties “{other}” from it", other=self.untied) if self.untied else None,
            _("“{ladder}” leaves its earlier channel", ladder=self.ladder) if self.moved else None,
        )


class Configured(_AboutLadder, kind="configured"):
    old: dict[str, Any]
    new: dict[str, Any]
    """Only the settings that changed."""
    cancelled: int = 0

    def told(self, name_of: NameOf) -> Words:
        changes = described(LadderSettings(**self.old), LadderSettings(**self.new))
        if self.cancelled:
            return ngettext(
                "Changed {changes} on “{ladder}”, which cancelled {count:,} open match",
                "Changed {changes} on “{ladder}”, which cancelled {count:,} open matches",
                self.cancelled,
                changes=changes,
                ladder=self.ladder,
            )
        return _("Changed {changes} on “{ladder}”", changes=changes, ladder=self.ladder)


class SeasonEnded(_AboutLadder, kind="season-ended"):
    season: int
    fresh: bool

    def told(self, name_of: NameOf) -> Words:
        facts = {"season": self.season, "ladder": self.ladder}
        if self.fresh:
            return _("Ended season {season} of “{ladder}”; the next starts from scratch", **facts)
        return _("Ended season {season} of “{ladder}”; the next starts with ratings kept", **facts)


class SeasonResumed(_AboutLadder, kind="season-resumed"):
    season: int

    def told(self, name_of: NameOf) -> Words:
        return _(
            "Took back the end of season {season} of “{ladder}”",
            season=self.season,
            ladder=self.ladder,
        )


class TierSet(_AboutLadder, kind="tier-set"):
    role: str
    by_rank: bool
    threshold: int

    def told(self, name_of: NameOf) -> Words:
        facts = {"role": self.role, "limit": self.threshold, "ladder": self.ladder}
        if self.by_rank:
            return _(
                "Set the role “{role}” for placed players in the top {limit} on “{ladder}”",
                **facts,
            )
        return _(
            "Set the role “{role}” for placed players rated {limit} or more on “{ladder}”",
            **facts,
        )


class TierRemoved(_AboutLadder, kind="tier-removed"):
    role: str

    def told(self, name_of: NameOf) -> Words:
        return _("Removed the tier “{role}” from “{ladder}”", role=self.role, ladder=self.ladder)


def imported_rows(count: int, *, ratings: bool) -> Words:
    if ratings:
        return ngettext("{count:,} starting rating", "{count:,} starting ratings", count)
    return ngettext("{count:,} match", "{count:,} matches", count)


class Imported(_AboutLadder, kind="imported"):
    number: int
    size: int
    ratings: bool

    def told(self, name_of: NameOf) -> Words:
        rows = imported_rows(self.size, ratings=self.ratings)
        facts = {"rows": rows, "ladder": self.ladder, "number": self.number}
        return _("Imported {rows} on “{ladder}” (import {number})", **facts)


class ImportUndone(_AboutLadder, kind="import-undone"):
    number: int
    size: int | None
    """None if other imports may hold some of its matches."""
    ratings: bool
    with_ladder: bool

    def told(self, name_of: NameOf) -> Words:
        facts = {"ladder": self.ladder, "number": self.number}
        if self.size is not None:
            rows = imported_rows(self.size, ratings=self.ratings)
            if self.with_ladder:
                return _(
                    "Took back {rows} on “{ladder}” (import {number}), and deleted the ladder",
                    rows=rows,
                    **facts,
                )
            return _("Took back {rows} on “{ladder}” (import {number})", rows=rows, **facts)
        if self.with_ladder:
            return _("Took back import {number}, and deleted the ladder “{ladder}”", **facts)
        return _("Took back import {number} on “{ladder}”", **facts)
