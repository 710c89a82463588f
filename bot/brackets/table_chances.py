"""Who will top a round robin or a Swiss. Arrays have a column for each future."""

from dataclasses import dataclass, replace

import numpy as np

from bot.brackets import futures, standings, swiss
from bot.brackets.futures import Futures
from bot.brackets.model import BYE, Event, Format, Layout
from bot.rating.arrays import Bools, Floats, Ints

MATCHES_SIMULATED = 1_500_000
CELLS_AT_ONCE = 100_000
MOST_MATCHES_PLAYED_OUT = 500
"""With more of a round robin left, ties hardly matter, and totals are nearly normal."""
BATCHES_OF_TOTALS = 20


@dataclass(frozen=True, slots=True)
class Race:
    """A row for each entrant who has matches left or might come first, in seed order."""

    is_swiss: bool
    beats: Floats
    points: Floats
    scored: Floats
    """By row against column."""
    met: Floats
    outside_scored: Floats
    outside_met: Floats
    """The parts of Sonneborn–Berger and of Buchholz that come from those with no row."""
    may_win: Bools
    active: Ints
    paired: Ints
    """The two rows of each match that is known and unplayed."""
    undealt: int


def shares(event: Event, layout: Layout, beats: Floats) -> Floats:
    if layout.needs_dealing:
        event = replace(event, dealt=[*event.dealt, swiss.deal(event)])
        layout = swiss.lay_out(event)
    rows, race = _race(event, layout, beats)
    left = len(race.paired) + race.undealt * (len(race.active) // 2)
    titles = np.zeros(len(event.seeds))
    if not race.may_win.any():
        return titles
    if not race.is_swiss and left > MOST_MATCHES_PLAYED_OUT:
        titles[rows] = _by_totals(race)
        return titles
    samples, at_once = (
        MATCHES_SIMULATED // max(left, len(rows)),
        CELLS_AT_ONCE // max(left, len(rows)),
    )
    for batch in futures.batches(left, samples=samples, at_once=at_once):
        first = _leaders(race, *_play_out(race, batch))
        titles[rows] += first @ (batch.weights / first.sum(axis=0))
    return titles


def _race(event: Event, layout: Layout, beats: Floats) -> tuple[Ints, Race]:
    row = {entrant: index for index, entrant in enumerate([*event.seeds, BYE])}
    cards = standings.cards_of(event, layout.pairings)
    scored, met = np.zeros((2, len(row), len(row)))
    for entrant, card in cards.items():
        opponents = [row[opponent] for opponent in card.opponents]
        np.add.at(scored[row[entrant]], opponents, card.scores)
        np.add.at(met[row[entrant]], opponents, 1)
    gone = np.isin([*row], [*event.withdrawn, *event.disqualified])
    active = ~gone & (np.arange(len(row)) != row[BYE])
    may_win = np.isin([*row], [*standings.contenders(event, cards)])

    if is_swiss := event.format is Format.SWISS:
        undealt = layout.rounds["main"] - len(event.dealt)
        ready = [p.fixture for p in layout.pairings if p.ready and p.fixture]
        paired = np.array([(row[f.first], row[f.second]) for f in ready], np.int64).reshape(-1, 2)
    else:
        undealt, due = 0, (met == 0) & active[:, None]
        scored += due & gone
        paired = np.argwhere(np.triu(due & active, 1))

    points = scored.sum(axis=1)
    matters = (points >= points[may_win].max(initial=0)) | (active & (undealt > 0))
    matters[paired] = True
    rows = np.flatnonzero(matters[:-1])
    outside, within = np.where(matters, 0, points), np.ix_(rows, rows)
    return rows, Race(
        is_swiss,
        beats[within],
        points[rows],
        scored[within],
        met[within],
        outside_scored=scored[rows] @ outside,
        outside_met=met[rows] @ outside,
        may_win=may_win[rows],
        active=np.flatnonzero(active[rows]),
        paired=np.searchsorted(rows, paired),
        undealt=undealt,
    )


def _play_out(race: Race, batch: Futures) -> tuple[Floats, Ints, Ints]:
    """The final points, and each match's winner and loser as an index into them, flattened."""
    width = len(batch.weights)
    columns = np.arange(width)
    points = np.repeat(race.points[:, None], width, axis=1)
    winners, losers = [], []

    def play(first: Ints, second: Ints) -> None:
        won = batch.play(race.beats[first, second])
        winners.append(np.where(won, first, second) * width + columns)
        losers.append(np.where(won, second, first) * width + columns)
        np.add.at(points.ravel(), winners[-1].ravel(), 1.0)

    play(race.paired[:, :1], race.paired[:, 1:])
    for _ in range(race.undealt):
        half_points = (2 * points[race.active]).astype(np.int16)
        order = race.active[np.argsort(-half_points, axis=0, kind="stable")]
        if len(order) % 2:
            points[order[-1], columns] += 1
            order = order[:-1]
        play(*_halves(order, points[order, columns]))
    return points, np.concatenate(winners).ravel(), np.concatenate(losers).ravel()


def _halves(order: Ints, points: Floats) -> tuple[Ints, Ints]:
    """Roughly a Swiss round: each score's top half meets its bottom half, rematch or not."""
    level = points[::2] + points[1::2]
    board = np.arange(len(level))[:, None]
    opens = np.diff(level, axis=0, prepend=-1) != 0
    closes = np.roll(opens, -1, axis=0)
    start = np.maximum.accumulate(np.where(opens, board, 0))
    stop = np.minimum.accumulate(np.where(closes, board + 1, len(level))[::-1])[::-1]
    return np.take_along_axis(order, start + board, 0), np.take_along_axis(order, stop + board, 0)


def _leaders(race: Race, points: Floats, winners: Ints, losers: Ints) -> Bools:
    """Who is first in each future, by the tie-breaks of `standings.placings`."""

    def summed(values: Floats, own: Ints, opponents: Ints) -> Floats:
        return np.bincount(own, values.ravel()[opponents], values.size).reshape(values.shape)

    best = points[race.may_win].max(axis=0)
    if race.is_swiss:
        tie_break = race.outside_met[:, None] + race.met @ points
        tie_break += summed(points, winners, losers) + summed(points, losers, winners)
    else:
        tied = (points == best).astype(np.float64)
        tie_break = race.scored @ tied + summed(tied, winners, losers)
    berger = race.outside_scored[:, None] + race.scored @ points + summed(points, winners, losers)
    first: Bools = (points == best) & race.may_win[:, None]
    for merit in tie_break, berger:
        first &= merit == (merit * first).max(axis=0)
    return first


def _by_totals(race: Race) -> Floats:
    """Draws each entrant's total from a normal curve."""
    first, second = race.paired.T
    chance = race.beats[first, second]
    both, size = np.concatenate([first, second]), len(race.points)
    wins = np.concatenate([chance, 1 - chance])
    mean = np.where(race.may_win, race.points + np.bincount(both, wins, size), -np.inf)
    spread = np.sqrt(np.bincount(both, wins * (1 - wins), size))
    random, titles = np.random.default_rng(0), np.zeros(size)
    for _ in range(BATCHES_OF_TOTALS):
        totals = mean + spread * random.standard_normal((CELLS_AT_ONCE // size, size))
        titles += np.bincount(totals.argmax(axis=1), minlength=size)
    most = race.points + np.bincount(both, minlength=size)
    return np.where(most < race.points[race.may_win].max(), 0, titles)
