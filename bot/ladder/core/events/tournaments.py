"""Events about tournaments."""

from collections.abc import Sequence
from typing import Literal

from bot.ladder.core.events.base import Event, NameOf
from bot.words import Words, _, joined


class TournamentRun(Event, kind="tournament"):
    tournament: str
    deed: Literal["created", "started", "check-in", "cancelled", "resumed", "ended", "dealt"]

    def told(self, name_of: NameOf) -> Words:
        return {
            "created": _("Created {tournament}", tournament=self.tournament),
            "started": _("Started {tournament}", tournament=self.tournament),
            "check-in": _("Opened check-in for {tournament}", tournament=self.tournament),
            "cancelled": _("Cancelled {tournament}", tournament=self.tournament),
            "resumed": _("Resumed {tournament}", tournament=self.tournament),
            "ended": _("Ended {tournament}", tournament=self.tournament),
            "dealt": _("Called the next round of {tournament}", tournament=self.tournament),
        }[self.deed]


type Deed = Literal[
    "added",
    "seeded",
    "dropped",
    "disqualified",
    "reinstated",
    "walkover",
    "absent",
    "followed",
    "kept",
]


class EntrantMoved(Event, kind="entrant"):
    tournament: str
    deed: Deed
    team: Sequence[int]
    seed: int = 0

    @property
    def players(self) -> list[int]:
        return [*self.team]

    def told(self, name_of: NameOf) -> Words:
        who, event = joined(" & ", *map(name_of, self.team)), self.tournament
        return {
            "added": _(
                "Added {name} to {tournament}",
                name=joined(", ", *map(name_of, self.team)),
                tournament=event,
            ),
            "seeded": _(
                "Seeded {name} {seed} in {tournament}", name=who, seed=self.seed, tournament=event
            ),
            "dropped": _("Dropped {name} from {tournament}", name=who, tournament=event),
            "disqualified": _("Disqualified {name} from {tournament}", name=who, tournament=event),
            "reinstated": _("Reinstated {name} in {tournament}", name=who, tournament=event),
            "walkover": _("Gave {name} a walkover in {tournament}", name=who, tournament=event),
            "absent": _("Put {name} out of {tournament}, as absent", name=who, tournament=event),
            "followed": _(
                "Re-routed {tournament} after the match of {name}", name=who, tournament=event
            ),
            "kept": _(
                "Kept {tournament} as played after the match of {name}", name=who, tournament=event
            ),
        }[self.deed]
