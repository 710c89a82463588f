"""A player's best win and closest rival, among some of their matches."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot import store
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.rating.table import cautious_score
from bot.records.matches import DRAW, LOSS, WIN, Match
from bot.records.players import Player


class BestWin(NamedTuple):
    match: Match
    beaten: list[Player]
    rating: float
    rd: float
    """These two are the beaten side's means, as that week began."""


class Rival(NamedTuple):
    player: Player
    record: Counter[float]
    """How often each result came against them."""


def best_win(
    ctx: Context, ladder: Ladder, player_id: int, matches: Sequence[Match]
) -> BestWin | None:
    """Over the side with the best score, since a newcomer's lucky start is no strength."""
    beaten = [
        (match, side)
        for match in matches
        if match.result_for(player_id) == WIN
        for side, place in zip(match.sides, match.places, strict=True)
        if place > min(match.places)
    ]
    if not beaten:
        return None
    ids = [player for _match, side in beaten for player in side]
    sizes = np.array([len(side) for _match, side in beaten])
    periods = ladder.calendar.periods(np.array([match.played_at for match, _side in beaten]))
    entries = store.ratings.histories(ctx.db, ladder.id, set(ids))
    start = ladder.timeline.at_start(entries, np.array(ids), periods.repeat(sizes))
    firsts = sizes.cumsum() - sizes
    rating, rd = (np.add.reduceat(values, firsts) / sizes for values in (start.rating, start.rd))
    best = int(cautious_score(rating, rd).argmax())
    match, side = beaten[best]
    known = store.players.by_ids(ctx.db, ctx.guild_id, side)
    return BestWin(match, [known[player] for player in side], float(rating[best]), float(rd[best]))


def records_against(player_id: int, matches: Sequence[Match]) -> dict[int, Counter[float]]:
    """By opponent, how often each result came. At a table, a win is finishing ahead."""
    records = defaultdict[int, Counter[float]](Counter)
    for match in matches:
        own, outcome = match.side_of(player_id), match.outcome
        for other, side in enumerate(match.sides):
            if other != own and (result := outcome.between(own, other)) is not None:
                for opponent in side:
                    records[opponent][result] += 1
    return records


def closest_rival(ctx: Context, player_id: int, matches: Sequence[Match]) -> Rival | None:
    """The opponent with whom the most results have gone each way."""
    records = records_against(player_id, matches)

    def closeness(opponent: int) -> tuple[float, int]:
        record = records[opponent]
        return min(record[WIN], record[LOSS]) + record[DRAW] / 2, -abs(record[WIN] - record[LOSS])

    closest = max(records, key=closeness, default=None)
    if closest is None or closeness(closest)[0] < 1:
        return None
    return Rival(store.players.by_ids(ctx.db, ctx.guild_id, [closest])[closest], records[closest])
