"""Events about matches and games."""

from typing import Self

from pydantic import BaseModel

from bot.ladder.core.events.base import Event, NameOf
from bot.records.matches import DRAW, Match, Outcome, Sides
from bot.records.phrases import in_words
from bot.scores import seen_from
from bot.words import Words, _, joined, ngettext

NUMBERS_LISTED = 12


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
        return in_words(teams(self.sides, name_of), Outcome(self.places, self.score))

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


class Refereed(_AboutMatch, kind="refereed"):
    def told(self, name_of: NameOf) -> Words:
        return _("Refereed #{number}: {result}", **self.facts(name_of))


class Witnessed(_AboutMatch, kind="witnessed"):
    def told(self, name_of: NameOf) -> Words:
        return _("Witnessed #{number}: {result}", **self.facts(name_of))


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
