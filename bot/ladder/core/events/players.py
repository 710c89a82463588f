"""Events about players."""

from collections.abc import Sequence

from bot.ladder.core.events.base import Event, NameOf
from bot.words import Words, _, joined, ngettext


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
    repeats: int = 0
    first_repeats: Sequence[int] = ()
    """The numbers of the first few."""

    @property
    def players(self) -> list[int]:
        return [self.source, self.target]

    def told(self, name_of: NameOf) -> Words:
        merged = ngettext(
            "Merged {source}, with {count:,} match, into {target}",
            "Merged {source}, with {count:,} matches, into {target}",
            self.matches,
            source=name_of(self.source),
            target=name_of(self.target),
        )
        if not self.repeats:
            return merged
        numbers = [f"#{number}" for number in self.first_repeats]
        if self.repeats > len(numbers):
            numbers.append("…")
        voided = ngettext(
            "Voided {count:,} imported match that was probably played here too: {numbers}",
            "Voided {count:,} imported matches that were probably played here too: {numbers}",
            self.repeats,
            numbers=", ".join(numbers),
        )
        return joined(" · ", merged, voided)


class Unmerged(Merged, kind="unmerged"):
    def told(self, name_of: NameOf) -> Words:
        return ngettext(
            "Separated {source}, with {count:,} match, from {target}",
            "Separated {source}, with {count:,} matches, from {target}",
            self.matches,
            source=name_of(self.source),
            target=name_of(self.target),
        )


class ClaimRefused(Event, kind="claim-refused"):
    guest: int
    member: int

    @property
    def players(self) -> list[int]:
        return [self.guest, self.member]

    def told(self, name_of: NameOf) -> Words:
        return _(
            "Refused {member}'s claim to {guest}",
            member=name_of(self.member),
            guest=name_of(self.guest),
        )


class Erased(Event, kind="erased"):
    def told(self, name_of: NameOf) -> Words:
        return _("A member erased their data")


class GuestErased(Event, kind="guest-erased"):
    def told(self, name_of: NameOf) -> Words:
        return _("Erased a guest's name")
