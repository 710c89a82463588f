"""Whom a command or a component serves, and whom it turns away."""

from typing import NamedTuple


class Who(NamedTuple):
    served: str
    refused: dict[str, str]
    """Who is turned away, and with what words."""


NO_MODERATOR, NO_ORGANISER = "Manage Messages", "Manage Server"
NO_PLAYER, NO_OWNER = "Only the players", "That preview has expired"

ANYONE = Who("ben", {})
PLAYERS = Who("ben", {"outsider": NO_PLAYER, "boss": NO_PLAYER})
AT_THE_TABLE = Who("ben", {"outsider": NO_PLAYER, "organiser": NO_PLAYER})
CHALLENGER = Who("ann", PLAYERS.refused | {"ben": "Only the challenger"})
SUBSTITUTE = Who("outsider", {"ann": "in this match already"})
REPORTER = Who("ann", PLAYERS.refused | {"ben": "Only whoever reported"})
CLAIMANT = Who("ben", dict.fromkeys(["outsider", "boss"], "Only whoever made a claim"))
MODERATORS = Who("mod", dict.fromkeys(["outsider", "ann", "organiser"], NO_MODERATOR))
ORGANISERS = Who("organiser", dict.fromkeys(["outsider", "ann", "mod"], NO_ORGANISER))
ADMINISTRATORS = Who("admin", dict.fromkeys(["outsider", "mod", "boss"], "Administrator"))
OWNER = Who("boss", dict.fromkeys(["outsider", "mod", "organiser"], NO_OWNER))
REFEREES = Who("referee", dict.fromkeys(["outsider", "ann", "boss"], "Only a referee"))
OWNING_REFEREE = Who("referee", dict.fromkeys(["outsider", "boss"], NO_OWNER))
WITNESSES = Who("outsider", {"ann": "given your word"})
OWNING_MODERATOR = Who("boss", MODERATORS.refused | {"mod": NO_OWNER})
OWNING_ORGANISER = Who("boss", ORGANISERS.refused | {"organiser": NO_OWNER})
