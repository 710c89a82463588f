"""Events about ladders, their seasons, tiers and imports."""

from typing import Any

from bot.ladder.core.events.base import Event, NameOf
from bot.ladder.core.settings import LadderSettings, described
from bot.words import Words, _, joined, ngettext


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


class Published(Event, kind="published"):
    ladder: str
    public: bool

    def told(self, name_of: NameOf) -> Words:
        if self.public:
            return _("Published {ladder}", ladder=self.ladder)
        return _("Unpublished {ladder}, whose address no longer works", ladder=self.ladder)
