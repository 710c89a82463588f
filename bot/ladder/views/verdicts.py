"""An audit's measurements, judged and put into plain words."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

import numpy as np

from bot.charts.curve import Scorecard
from bot.names import counted
from bot.rating.arrays import Floats, Ints
from bot.rating.checks import COIN, LATER_GAMES, Mean
from bot.rating.glicko import Parameters

TOO_FEW = "too few"
LOPSIDED = 0.8


class Verdict(NamedTuple):
    finding: str
    """A word or two for programs. "sound" is the good one."""
    text: str
    sample: int
    unit: str


def _too_few(sample: int, unit: str) -> Verdict:
    return Verdict(TOO_FEW, "Too few matches to tell.", sample, unit)


def calibration(losses: Floats, favourite: Floats, won: Floats, card: Scorecard) -> Verdict:
    if len(losses) < 100:
        return _too_few(len(losses), "match")
    figures = (
        f"Log loss is {card.log_loss:.3f}, beside {card.elo_log_loss:.3f} for plain Elo and"
        f" {COIN:.3f} for a coin; lower is better."
    )
    if not Mean.of(losses).below(COIN):
        text = "So far they do no better than a coin: luck decides, or everyone is equal."
        return Verdict("coin", f"{text} {figures}", len(losses), "match")
    excess = Mean.of(won - favourite)
    finding, answer = "sound", "Yes."
    if excess.below(-0.01):
        finding, answer = "overconfident", "Favourites win less often than the odds say."
    elif excess.above(0.01):
        finding, answer = "underconfident", "Favourites win more often than the odds say."
    given, seen = (
        card.calibration[2]
        if card.calibration[2][1].size >= 30
        else (favourite.mean(), Mean.of(won))
    )
    text = f"{answer} Those given about {given:.0%} won {seen.value:.0%}. {figures}"
    return Verdict(finding, text, len(losses), "match")


def intervals(inside: Mean) -> Verdict:
    if inside.size < 30:
        return _too_few(inside.size, "interval")
    finding, answer = "sound", "Yes, within the margin of error."
    if inside.below(0.86):
        finding, answer = "narrow", "No, ratings move more than their RD suggests."
    elif inside.above(0.93):
        finding, answer = "wide", "It is cautious: ratings move less than it allows for."
    text = f"{answer} {LATER_GAMES} games on, {inside.value:.0%} were in their 90% range."
    return Verdict(finding, text, inside.size, "interval")


def settling(
    settled: list[int],
    unsettled: int,
    runaway: tuple[int, float, int] | None,
    name_of: Callable[[int], str],
) -> Verdict:
    if len(settled) < 5:
        return _too_few(len(settled), "settled player")
    text = f"In about {counted(median_high(settled), 'game')}."
    text += f" Not there yet: {counted(unsettled, 'player')}." * (unsettled > 0)
    if not runaway:
        return Verdict("sound", text, len(settled), "settled player")
    player, share, games = runaway
    text += (
        f" {name_of(player)} has won {share:.0%} of {games:,} games. Without closer ones, that"
        " rating is probably too low, and will be slow to catch up."
    )
    return Verdict("runaway", text, len(settled), "settled player")


def leaders(tops: list[int]) -> Verdict:
    if len(tops) < 8:
        return _too_few(len(tops), "week")
    changes = [week for week, (old, new) in enumerate(pairwise(tops), start=1) if old != new]
    back = sum(tops[week - 1] in tops[week : week + 5] for week in changes)
    restless = back > len(tops) / 5
    text = (
        f"{'No, it swaps back and forth' if restless else 'Yes'}. The lead changed hands"
        f" {counted(len(changes), 'time')}, and went back within a month {counted(back, 'time')}."
    )
    return Verdict("restless" if restless else "sound", text, len(tops), "week")


def experience(bands: dict[str, Mean]) -> Verdict:
    usable = [(label, mean) for label, mean in bands.items() if mean.size >= 30]
    size = sum(mean.size for mean in bands.values())
    if len(usable) < 2:
        return _too_few(size, "match")
    (fewest, new), (most, old) = usable[0], usable[-1]
    gain = Mean(new.value - old.value, float(np.hypot(new.error, old.error)), size)
    finding, answer = ("sound", "Yes.") if gain.above(0) else ("flat", "Not clearly.")
    if gain.below(0):
        finding, answer = "reversed", "No, newcomers' games are the easier ones to call."
    text = (
        f"{answer} Log loss is {new.value:.2f} when a player has {fewest} games behind them, and"
        f" {old.value:.2f} when all have {most}."
    )
    return Verdict(finding, text, size, "match")


def connection(island_of: Ints, favourite: Floats, name_of: Callable[[int], str]) -> Verdict:
    """`island_of` gives, for each player, one player who stands for their whole island."""
    if len(favourite) < 20:
        return _too_few(len(favourite), "match")
    (_, mainland), *others = Counter(island_of.tolist()).most_common()
    lopsided = f"In {(favourite >= LOPSIDED).mean():.0%} of games, one side had 80% odds or more."
    if not others:
        text = f"Yes, games link all {mainland:,} players. {lopsided}"
        return Verdict("sound", text, len(favourite), "match")
    examples = ", ".join(f"{name_of(player)}'s group of {size:,}" for player, size in others[:3])
    text = (
        f"No. Ratings in {counted(len(others), 'island')} can't be compared with those of the main"
        f" {mainland:,}: {examples}{', …' * (len(others) > 3)}. {lopsided}"
    )
    return Verdict("islands", text, len(favourite), "match")


def settings(current: Parameters, best: Parameters, saving: Mean) -> Verdict:
    if saving.size < 100:
        return _too_few(saving.size, "later match")
    if saving.above(0) and saving.value >= 0.001:
        text = (
            f"A starting RD of {best.rd:g} and volatility of {best.volatility:g} would be better."
            f" Chosen on earlier matches, they cut log loss on later ones by {saving.value:.3f}."
        )
        return Verdict("improvable", text, saving.size, "later match")
    text = (
        f"Yes. Nothing tried clearly beats a starting RD of {current.rd:g} and volatility of"
        f" {current.volatility:g}."
    )
    return Verdict("sound", text, saving.size, "later match")


QUESTIONS = {
    "calibration": "Do the odds come true?",
    "intervals": "Does RD tell the truth?",
    "settling": "How soon do newcomers settle?",
    "leaders": "Is the top of the board steady?",
    "experience": "Do the odds improve with games played?",
    "connection": "Is everyone connected?",
    "settings": "Do the settings suit this ladder?",
}
