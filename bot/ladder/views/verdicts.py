"""An audit's measurements, judged and put into plain words."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from statistics import median_high
from typing import Literal, NamedTuple

import numpy as np

from bot.charts.curve import Scorecard
from bot.rating.arrays import Floats, Ints
from bot.rating.checks import COIN, LATER_GAMES, Mean
from bot.rating.glicko import Parameters
from bot.rating.marking import LOPSIDED, Marks
from bot.words import Words, _, joined, ngettext

TOO_FEW = "too few"

type Unit = Literal["match", "later match", "interval", "settled player", "week"]

QUESTIONS = {
    "calibration": _("Do the odds come true?"),
    "intervals": _("Does RD tell the truth?"),
    "settling": _("How soon do newcomers settle?"),
    "leaders": _("Is the top of the board steady?"),
    "experience": _("Do the odds improve with games played?"),
    "connection": _("Is everyone connected?"),
    "settings": _("Do the settings suit this ladder?"),
}


_TRY_OTHER_SETTINGS = _(
    "Apply any settings that are suggested below, or raise start_volatility in /ladder settings."
)
_WAIT_FOR_THE_ODDS = _(
    "The odds adjust by themselves, so audit again in a month. If it lasts, look for false or"
    " doubled results with /ladder export."
)
NEXT_STEPS = {
    "coin": _("Longer series leave less to luck: try best_of in /ladder settings."),
    "overconfident": _WAIT_FOR_THE_ODDS,
    "underconfident": _WAIT_FOR_THE_ODDS,
    "narrow": _TRY_OTHER_SETTINGS,
    "runaway": _("Have them play the top of the board; /suggest finds their closest opponents."),
    "restless": _("The leaders are close: have them play each other more often."),
    "islands": _("Arrange a few matches between the groups; /suggest favours those."),
    "improvable": _("Set them in /ladder settings, which first shows who would move."),
}
"""What an organiser can do about each finding that is a warning."""
_NEXT_STEPS_AT_TABLES = NEXT_STEPS | {
    "coin": _("Luck evens out over several games: try recording their total points as one match."),
    "runaway": _("Seat them with the top of the board."),
    "islands": _("Arrange a few tables that mix the groups."),
}


class Verdict(NamedTuple):
    finding: str
    """A word or two for programs. "sound" is the good one."""
    text: Words
    sample: int
    unit: Unit

    def with_next_step(self, *, at_tables: bool) -> Verdict:
        steps = _NEXT_STEPS_AT_TABLES if at_tables else NEXT_STEPS
        return self._replace(text=joined(" ", self.text, steps.get(self.finding)))

    @property
    def sample_size(self) -> Words:
        match self.unit:
            case "match":
                return ngettext("{count:,} match", "{count:,} matches", self.sample)
            case "later match":
                return ngettext("{count:,} later match", "{count:,} later matches", self.sample)
            case "interval":
                return ngettext("{count:,} interval", "{count:,} intervals", self.sample)
            case "settled player":
                return ngettext(
                    "{count:,} settled player", "{count:,} settled players", self.sample
                )
            case "week":
                return ngettext("{count:,} week", "{count:,} weeks", self.sample)


def _too_few(sample: int, unit: Unit) -> Verdict:
    return Verdict(TOO_FEW, _("Too few matches to tell."), sample, unit)


def calibration(marks: Marks, card: Scorecard) -> Verdict:
    losses, favourite, won = marks.loss, marks.favourite, marks.won
    if len(losses) < 100:
        return _too_few(len(losses), "match")
    figures = _(
        "Log loss is {ours:.3f}, beside {elo:.3f} for plain Elo and {coin:.3f} for a coin; lower"
        " is better.",
        ours=card.log_loss,
        elo=card.elo_log_loss,
        coin=COIN,
    )
    if not Mean.of(losses).below(COIN):
        answer = _("So far they do no better than a coin: luck decides, or everyone is equal.")
        return Verdict("coin", joined(" ", answer, figures), len(losses), "match")
    excess = Mean.of(won - favourite)
    finding, answer = "sound", _("Yes.")
    if excess.below(-0.01):
        finding, answer = "overconfident", _("Favourites win less often than the odds say.")
    elif excess.above(0.01):
        finding, answer = "underconfident", _("Favourites win more often than the odds say.")
    given, seen = card.calibration[len(card.calibration) // 2]  # The middle band of odds.
    if seen.size < 30:
        given, seen = float(favourite.mean()), Mean.of(won)
    example = _("Those given about {given:.0%} won {won:.0%}.", given=given, won=seen.value)
    if card.at_tables:
        example = _(
            "Those given about {given:.0%} to place above another did so {won:.0%} of the time.",
            given=given,
            won=seen.value,
        )
    return Verdict(finding, joined(" ", answer, example, figures), len(losses), "match")


def intervals(inside: Mean) -> Verdict:
    if inside.size < 30:
        return _too_few(inside.size, "interval")
    finding, answer = "sound", _("Yes, within the margin of error.")
    if inside.below(0.86):
        finding, answer = "narrow", _("No, ratings move more than their RD suggests.")
    elif inside.above(0.93):
        finding, answer = "wide", _("It is cautious: ratings move less than it allows for.")
    figures = ngettext(
        "{count} game on, {share:.0%} were in their 90% range.",
        "{count} games on, {share:.0%} were in their 90% range.",
        LATER_GAMES,
        share=inside.value,
    )
    return Verdict(finding, joined(" ", answer, figures), inside.size, "interval")


def settling(
    settled: list[int],
    unsettled: int,
    runaway: tuple[int, float, int] | None,
    name_of: Callable[[int], str],
) -> Verdict:
    if len(settled) < 5:
        return _too_few(len(settled), "settled player")
    text = [ngettext("In about {count:,} game.", "In about {count:,} games.", median_high(settled))]
    if unsettled:
        text.append(
            ngettext(
                "Not there yet: {count:,} player.", "Not there yet: {count:,} players.", unsettled
            )
        )
    if runaway:
        player, share, games = runaway
        text += [
            ngettext(
                "{name} has won {share:.0%} of {count:,} game.",
                "{name} has won {share:.0%} of {count:,} games.",
                games,
                name=name_of(player),
                share=share,
            ),
            _(
                "Without closer ones, that rating is probably too low, and will be slow to"
                " catch up."
            ),
        ]
    finding = "runaway" if runaway else "sound"
    return Verdict(finding, joined(" ", *text), len(settled), "settled player")


def leaders(tops: list[int]) -> Verdict:
    if len(tops) < 8:
        return _too_few(len(tops), "week")
    changes = [week for week, (old, new) in enumerate(pairwise(tops), start=1) if old != new]
    back = sum(tops[week - 1] in tops[week : week + 5] for week in changes)
    finding, answer = "sound", _("Yes.")
    if back > len(tops) / 5:
        finding, answer = "restless", _("No, it swaps back and forth.")
    figures = ngettext(
        "The lead changed hands {count:,} time, and went back within a month {times}.",
        "The lead changed hands {count:,} times, and went back within a month {times}.",
        len(changes),
        times=ngettext("{count:,} time", "{count:,} times", back),
    )
    return Verdict(finding, joined(" ", answer, figures), len(tops), "week")


def experience(bands: dict[str, Mean]) -> Verdict:
    usable = [(label, mean) for label, mean in bands.items() if mean.size >= 30]
    size = sum(mean.size for mean in bands.values())
    if len(usable) < 2:
        return _too_few(size, "match")
    (fewest, new), (most, old) = usable[0], usable[-1]
    gain = Mean(new.value - old.value, float(np.hypot(new.error, old.error)), size)
    finding, answer = "flat", _("Not clearly.")
    if gain.above(0):
        finding, answer = "sound", _("Yes.")
    elif gain.below(0):
        finding, answer = "reversed", _("No, newcomers' games are the easier ones to call.")
    figures = _(
        "Log loss is {new:.2f} when a player has {fewest} games behind them, and {old:.2f} when"
        " all have {most}.",
        new=new.value,
        fewest=fewest,
        old=old.value,
        most=most,
    )
    return Verdict(finding, joined(" ", answer, figures), size, "match")


def connection(
    island_of: Ints, lopsided: Floats, name_of: Callable[[int], str], *, at_tables: bool
) -> Verdict:
    """`island_of` gives, for each player, one player who stands for their whole island."""
    if len(lopsided) < 20 or not len(island_of):
        return _too_few(len(lopsided), "match")
    (_player, mainland), *others = Counter(island_of.tolist()).most_common()
    uneven = _(
        "In {share:.0%} of games, one side had {odds:.0%} odds or more.",
        share=lopsided.mean(),
        odds=LOPSIDED,
    )
    if at_tables:
        uneven = _(
            "In {share:.0%} of pairs of opponents, one was at least {odds:.0%} to place higher.",
            share=lopsided.mean(),
            odds=LOPSIDED,
        )
    if not others:
        answer = ngettext(
            "Yes, games link all {count:,} player.",
            "Yes, games link all {count:,} players.",
            mainland,
        )
        return Verdict("sound", joined(" ", answer, uneven), len(lopsided), "match")
    examples = [
        _("{name}'s group of {size:,}", name=name_of(player), size=size)
        for player, size in others[:3]
    ]
    answer = ngettext(
        "No. Ratings in {count:,} island can't be compared with those of the main {main:,}:"
        " {examples}.",
        "No. Ratings in {count:,} islands can't be compared with those of the main {main:,}:"
        " {examples}.",
        len(others),
        main=mainland,
        examples=joined(", ", *examples, "…" if len(others) > len(examples) else None),
    )
    return Verdict("islands", joined(" ", answer, uneven), len(lopsided), "match")


def settings(current: Parameters, best: Parameters, saving: Mean) -> Verdict:
    if saving.size < 100:
        return _too_few(saving.size, "later match")
    if saving.above(0) and saving.value >= 0.001:
        text = _(
            "A starting RD of {rd:g} and volatility of {volatility:g} would be better. Chosen on"
            " earlier matches, they cut log loss on later ones by {saving:.3f}.",
            rd=best.rd,
            volatility=best.volatility,
            saving=saving.value,
        )
        return Verdict("improvable", text, saving.size, "later match")
    text = _(
        "Yes. Nothing tried clearly beats a starting RD of {rd:g} and volatility of"
        " {volatility:g}.",
        rd=current.rd,
        volatility=current.volatility,
    )
    return Verdict("sound", text, saving.size, "later match")
