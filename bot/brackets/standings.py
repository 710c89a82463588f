"""The table of a round robin or a Swiss."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from bot.brackets.model import BYE, Entrant, Event, Format, Pairing, Placing, Verdict

SCORES = {
    Verdict.FIRST: (1.0, 0.0),
    Verdict.FIRST_UNPLAYED: (1.0, 0.0),
    Verdict.SECOND: (0.0, 1.0),
    Verdict.SECOND_UNPLAYED: (0.0, 1.0),
    Verdict.DRAW: (0.5, 0.5),
    Verdict.NEITHER: (0.0, 0.0),
}
PLAYED = frozenset({Verdict.FIRST, Verdict.SECOND, Verdict.DRAW})


@dataclass(slots=True)
class Card:
    """One entrant's results. A Swiss bye is a win against BYE."""

    opponents: list[Entrant] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    missed_one: bool = False


def cards_of(event: Event, pairings: Sequence[Pairing]) -> dict[Entrant, Card]:
    cards = {entrant: Card() for entrant in event.seeds}
    byes_score = event.format is Format.SWISS
    for pairing in pairings:
        first, second, verdict = pairing.first or BYE, pairing.second or BYE, pairing.verdict
        if verdict is None or (second == BYE and not byes_score):
            continue
        ours, theirs = SCORES[verdict]
        for entrant, opponent, score in (first, second, ours), (second, first, theirs):
            if card := cards.get(entrant):
                card.opponents.append(opponent)
                card.scores.append(score)
                if not score and verdict not in PLAYED:
                    card.missed_one = True
    return cards


def contenders(event: Event, cards: Mapping[Entrant, Card]) -> set[Entrant]:
    """Who may come first: not anyone who withdrew without playing all their matches."""
    due = event.swiss_rounds if event.format is Format.SWISS else len(event.seeds) - 1
    return {
        entrant
        for entrant, card in cards.items()
        if entrant not in event.withdrawn or (len(card.scores) >= due and not card.missed_one)
    } - event.disqualified


def placings(
    event: Event, cards: Mapping[Entrant, Card], alive: Collection[Entrant]
) -> list[Placing]:
    points = {BYE: 0.0} | {entrant: sum(card.scores, 0.0) for entrant, card in cards.items()}
    merit = {}
    for entrant, card in cards.items():
        own = points[entrant]
        games = [*zip(map(points.__getitem__, card.opponents), card.scores, strict=True)]
        sonneborn_berger = sum(theirs * score for theirs, score in games)
        if event.format is Format.SWISS:
            buchholz = sum(theirs for theirs, _ in games)
            merit[entrant] = own, buchholz, sonneborn_berger
        else:
            head_to_head = sum(score for theirs, score in games if theirs == own)
            merit[entrant] = own, head_to_head, sonneborn_berger

    may_win = contenders(event, cards)
    best = max((merit[entrant] for entrant in may_win), default=None)
    rank = {
        entrant: (entrant in may_win and merit[entrant] == best, merit[entrant])
        for entrant in event.seeds
        if entrant not in event.disqualified
    }
    places: dict[Entrant, int] = {}
    place_of: dict[object, int] = {}
    for position, entrant in enumerate(sorted(rank, key=rank.__getitem__, reverse=True), 1):
        places[entrant] = place_of.setdefault(rank[entrant], max(position, 1 if may_win else 2))

    def placing(entrant: Entrant) -> Placing:
        wins, draws, losses = map(cards[entrant].scores.count, (1, 0.5, 0))
        place = places.get(entrant)
        return Placing(entrant, place, wins, draws, losses, points[entrant], entrant in alive)

    return [*map(placing, [*places, *(e for e in event.seeds if e not in places)])]
