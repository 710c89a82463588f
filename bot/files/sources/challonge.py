"""Challonge's API, versions 1 and 2. A match has only ids, which the participants explain."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.errors import LadderError
from bot.files.sources.brackets import Pairing, agreeing, at, list_at, text_at, unsponsored
from bot.words import _

_SET = re.compile(r"(-?\d{1,6})\s*-\s*(-?\d{1,6})")
_DATES = "completed_at", "started_at", "updated_at", "created_at"


@dataclass(frozen=True, slots=True)
class _Match:
    date: str
    ids: list[str]
    winner: str
    scores: str
    complete: bool
    forfeited: bool


class Challonge:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._matches: list[_Match] = []

    def notice(self, key: str, found: dict[str, Any]) -> None:
        """Is shown every object in the file, with the key that it is under."""
        if "attributes" in found:
            if found.get("type") == "participant":
                self._name([text_at(found, "id")], found["attributes"])
            elif found.get("type") == "match":
                self._matches.append(_version_2(found))
        elif key in ("participant", "participants"):
            # In a group stage, a participant plays under another id.
            self._name(
                [text_at(found, "id"), *map(text_at, list_at(found, "group_player_ids"))], found
            )
        elif "player1_id" in found and ("scores_csv" in found or key == "match"):
            self._matches.append(_version_1(found))

    def _name(self, ids: list[str], participant: object) -> None:
        fields = "name", "display_name", "username", "challonge_username"
        if name := _first(participant, fields):
            self._names |= dict.fromkeys(filter(None, ids), unsponsored(name))

    def pairings(self) -> Iterator[Pairing]:
        if self._matches and not self._names:
            raise LadderError(
                _(
                    "This Challonge file has the players' ids but not their names. Get the"
                    " tournament with its participants: {address}",
                    address="/v1/tournaments/NAME.json?include_participants=1&include_matches=1",
                )
            )
        return map(self._pairing, self._matches)

    def _pairing(self, match: _Match) -> Pairing:
        first, second = (self._names.get(player, "") for player in match.ids)
        who = match.date, first, second
        sets = [(float(ours), float(theirs)) for ours, theirs in _SET.findall(match.scores)]
        if not match.complete:
            return Pairing(*who, status="unplayed")
        if match.ids.count("") == 1 or "bye" in (first.casefold(), second.casefold()):
            return Pairing(*who, status="bye")
        if match.forfeited:
            return Pairing(*who, status="walkover")
        if len(sets) == 1 and min(sets[0]) == -1:
            return Pairing(*who, status="dq")
        if not match.winner:
            # A tie has no winner, and nor has a match that was closed without being played.
            if score := agreeing(sets, "0.5"):
                return Pairing(*who, "0.5", score)
            return Pairing(*who, status="" if sets else "unplayed")
        result = {match.ids[0]: "1", match.ids[1]: "0"}.get(match.winner, "")
        scored = all(min(points) >= 0 for points in sets)
        return Pairing(*who, result, agreeing(sets, result) if scored else "")


def _first(found: object, fields: tuple[str, ...]) -> str:
    return next(filter(None, (text_at(found, field) for field in fields)), "")


def _version_1(match: dict[str, Any]) -> _Match:
    winner = text_at(match, "winner_id")
    return _Match(
        _first(match, _DATES),
        [text_at(match, "player1_id"), text_at(match, "player2_id")],
        winner,
        text_at(match, "scores_csv"),
        complete=match.get("state", "complete" if winner else "") == "complete",
        forfeited=bool(match.get("forfeited")),
    )


def _version_2(match: dict[str, Any]) -> _Match:
    facts = match["attributes"]
    related = at(match, "relationships") or at(facts, "relationships")
    ids = [text_at(related, side, "data", "id") for side in ("player1", "player2")]
    points = list_at(facts, "points_by_participant") or list_at(facts, "pointsByParticipant")
    if not all(ids) and len(points) == 2:
        ids = [_first(side, ("participant_id", "participantId")) for side in points]
    sets = [
        "-".join(map(text_at, scores))
        for scores in list_at(facts, "score_in_sets") or list_at(facts, "scoreInSets")
        if isinstance(scores, list)
    ]
    return _Match(
        _first(at(facts, "timestamps"), (*_DATES, "startedAt", "updatedAt", "createdAt")),
        ids,
        _first(facts, ("winner_id", "winners")),
        ",".join(sets) or text_at(facts, "scores"),
        complete=at(facts, "state") == "complete",
        forfeited=bool(at(facts, "forfeited")),
    )
