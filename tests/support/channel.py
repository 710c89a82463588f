"""Games' cards and pings, read as a member reads them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from simcord.results import ResponseMessage

from tests.support.world import controls, text


class Result(NamedTuple):
    winners: frozenset[str] | None
    """Empty for a draw."""
    score: str | None = None
    """The winners' first."""

    def includes(self, other):
        return self.winners == other.winners and other.score in (None, self.score)


NOT_PLAYED = Result(None)

_TEAM = r"\w+(?:(?:, | & )\w+)*"
_RESULT = re.compile(rf"({_TEAM}) (beat|drew with) {_TEAM}(?: (\d+)–(\d+))?")


def result_in(words):
    if words.startswith("It wasn't played"):
        return NOT_PLAYED
    if not (found := _RESULT.match(words)):
        return None
    team, verb, high, low = found.groups()
    winners = re.findall(r"\w+", team) if verb == "beat" else []
    return Result(frozenset(winners), f"{high}-{low}" if high else None)


def game_behind(control):
    """Stands in for a player's memory of which game a card or a line is about."""
    return control["custom_id"].rpartition(":")[2]


@dataclass
class Card:
    message: ResponseMessage
    game: str | None
    title: str
    words: str
    buttons: list[str]
    result: Result | None
    """Its headline, unless that is struck out."""

    @classmethod
    def read(cls, message):
        words = text(message)
        [embed] = message.embeds
        usable = {c["label"]: c for c in controls(message) if not c.get("disabled")}
        known_by = [usable[label] for label in ("Accept", "Score", "Rematch") if label in usable]
        game = game_behind(known_by[0]) if known_by else None
        result = result_in(words.partition(f"{embed.title}\n")[2])
        return cls(message, game, embed.title, words, [*usable], result)

    def after(self, pattern):
        found = re.search(pattern, self.words)
        return found[1] if found else ""

    @property
    def is_blank(self):
        return self.title in ("Challenge", "Rematch", "Match on")

    @property
    def is_unconfirmed(self):
        return self.title in ("Result to confirm", "Result disputed")

    @property
    def number(self):
        return int(self.after(r"Match #(\d+)") or 0)

    @property
    def counted(self):
        return self.result if self.number else None

    @property
    def fix(self):
        return result_in(self.after(r"asks for a fix: (.*)"))

    @property
    def proposal(self):
        """What Confirm would agree to."""
        return self.fix or self.result

    @property
    def author(self):
        return self.after(r"Reported by (\w+)") or self.after(r"(\w+) asks for a fix")

    @property
    def objectors(self):
        return re.findall(r"\w+", self.after(r"[Dd]isputed by ([^.]*)"))

    @property
    def is_open(self):
        return self.is_blank or self.is_unconfirmed or bool(self.fix or self.objectors)


_ASKED_BY = {
    "you have a challenge.": "Waiting for",
    "rematch?": "Waiting for",
    "your match is on.": "Match on",
    "shall this match be cancelled?": "Asking to cancel",
    "is this result right?": "Result to confirm",
    "your result is disputed.": "Result disputed",
    "is this fix right?": "asks for a fix",
}


def _is_recap(message):
    return any(re.search(r"[Ww]eek", embed.title) for embed in message.embeds)


def live_cards(world):
    """By game, having checked that each has one, and that every ping still awaits its answer."""
    stored = world.env.backend.messages.get(world.channel.id, {}).values()
    public = [ResponseMessage(world.env, m) for m in stored if m.visible_to(None)]
    public = [message for message in public if not _is_recap(message)]
    cards = {message.id: Card.read(message) for message in public if message.embeds}

    pinged = set()
    for ping in (message for message in public if not message.embeds):
        question, card_id = re.fullmatch(r"(?:<@\d+> )+(.*) https\S+/(\d+)", ping.content).groups()
        card = cards.get(int(card_id))
        assert card and _ASKED_BY[question] in card.words, f"An answered ping: {ping.content}"
        assert card_id not in pinged, f"Two pings for {card.words}"
        pinged.add(card_id)

    live = {}
    for card in cards.values():
        if card.game:
            assert card.game not in live, f"Two cards for {card.words}"
            live[card.game] = card
        else:
            assert "No rating changed" in card.words and not card.result, card.words
    return live
