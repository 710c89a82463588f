"""Events about matches and games."""

from typing import Self

from pydantic import BaseModel

from bot.ladder.core.events.base import Event, NameOf
from bot.records.matches import DRAW, Match, Outcome, Sides
from bot.records.phrases import a_few, in_words, ordinal, team, with_points
from bot.scores import seen_from
from bot.words import Words, _, joined, ngettext

NUMBERS_LISTED = 12
CHANGES_LISTED = 12
TEAM_NAMED = 5


def teams(sides: Sides, name_of: NameOf) -> list[Words]:
    """A large team goes by its first few names."""
    most = TEAM_NAMED if len(sides) == 2 else 2
    return [team([*map(name_of, side)], most) for side in sides]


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

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.places, self.score)

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side]

    def told(self, name_of: NameOf) -> Words:
        return in_words(teams(self.sides, name_of), self.outcome)

    def _finishes(self) -> dict[frozenset[int], object]:
        """Each side's place and any points, best first."""
        finishes = with_points([*map(ordinal, self.places)], self.outcome)
        best_first = sorted(range(len(self.sides)), key=self.places.__getitem__)
        return {frozenset(self.sides[side]): finishes[side] for side in best_first}

    def changes_to(self, now: MatchThen, name_of: NameOf) -> list[Words]:
        """What became of each side whose result differs: a table's first few would hide it."""
        before, after = self._finishes(), now._finishes()
        sides = self.sides + now.sides
        named = {frozenset(side): joined(" & ", *map(name_of, side)) for side in sides}
        removed = [
            _("removed {side}, who was {was}", side=named[side], was=was)
            for side, was in before.items()
            if side not in after
        ]
        added = [
            _("added {side} as {now}", side=named[side], now=finish)
            for side, finish in after.items()
            if side not in before
        ]
        moved = [
            _("{side} {was} → {now}", side=named[side], was=before[side], now=finish)
            for side, finish in after.items()
            if before.get(side, finish) != finish
        ]
        return [*removed, *added, *moved]

    def told_beside(self, now: MatchThen, name_of: NameOf) -> Words:
        """Without naming large teams a second time."""
        is_short = all(len(side) <= 2 for side in self.sides)
        if is_short or self.sides != now.sides or self.outcome.points:
            return self.told(name_of)
        result, winner = self.outcome.result, self.places.index(1)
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
        return self.match.players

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


class _Amended(_AboutMatch):
    was: MatchThen

    @property
    def players(self) -> list[int]:
        return [*dict.fromkeys(self.match.players + self.was.players)]

    @property
    def is_told_by_changes(self) -> bool:
        """Where two results in a few words might read alike."""
        sides = self.match.sides + self.was.sides
        has_large_teams = max(map(len, sides)) > TEAM_NAMED
        return len(sides) > 4 or (has_large_teams and self.match.sides != self.was.sides)


class Fixed(_Amended, kind="fixed"):
    def told(self, name_of: NameOf) -> Words:
        if self.is_told_by_changes:
            changes = a_few(self.was.changes_to(self.match, name_of), CHANGES_LISTED)
            return _(
                "The players fixed #{number}: {changes}", number=self.match.number, changes=changes
            )
        facts = self.facts(name_of) | {"was": self.was.told_beside(self.match, name_of)}
        return _("The players fixed #{number}: {result} (was: {was})", **facts)


class Struck(_AboutMatch, kind="struck"):
    def told(self, name_of: NameOf) -> Words:
        return _("The players voided #{number} as not played: {result}", **self.facts(name_of))


class Edited(_Amended, kind="edited"):
    day: str
    was_day: str
    was_at: int | None = None
    void: bool

    def _changes(self, name_of: NameOf) -> Words:
        changes = self.was.changes_to(self.match, name_of)
        if self.day != self.was_day:
            changes.insert(0, _("played on {day}, not {was}", day=self.day, was=self.was_day))
        facts = {"number": self.match.number, "changes": a_few(changes, CHANGES_LISTED)}
        if self.void:
            return _("Edited #{number}, which is still void: {changes}", **facts)
        return _("Edited #{number}: {changes}", **facts)

    def told(self, name_of: NameOf) -> Words:
        if self.is_told_by_changes:
            return self._changes(name_of)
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
        sides = teams(self.sides, name_of)
        if len(sides) != 2:
            return _("Dismissed a disputed result at the table of {sides}", sides=a_few(sides))
        one, other = sides
        return _("Dismissed a disputed result between {one} and {other}", one=one, other=other)


class Cancelled(Dismissed, kind="cancelled"):
    def told(self, name_of: NameOf) -> Words:
        sides = teams(self.sides, name_of)
        if len(sides) != 2:
            return _("Cancelled the table of {sides}", sides=a_few(sides))
        one, other = sides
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
