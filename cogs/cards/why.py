"""Why a rating moved as it did, in a few sentences."""

from bot.ladder.views.explanations import Explanation
from bot.rating.glicko import provisional_rd
from bot.records.matches import DRAW, LOSS, WIN
from bot.words import Message, Words, _, joined, ngettext
from cogs.cards.games.phrases import percentages
from cogs.common import text
from cogs.common.card import Card, embed
from cogs.common.text import names, paragraphs

LONG_BREAK = 3
NO_SURPRISE, REAL_SURPRISE = 0.2, 0.65
"""How far a result is from the expected score. A draw is never a real surprise."""


def _odds(why: Explanation) -> Message:
    opponents = names(why.opponents)
    if why.chance is None:
        return _("You played {opponents}.", opponents=opponents)
    own = why.chance if why.side == 0 else 1 - why.chance
    facts = {"chance": percentages(why.chance)[why.side], "opponents": opponents}
    if (round(own, 2) - 0.5) * (round(why.step.expected, 2) - 0.5) < 0:
        return _(
            "The odds gave you **{chance}** against {opponents}, but they weigh recent form, and"
            " the ratings pointed the other way.",
            **facts,
        )
    return _("The odds gave you **{chance}** against {opponents}.", **facts)


def _surprise(why: Explanation) -> Message:
    gap = abs(why.result - why.step.expected)
    if gap < NO_SURPRISE:
        return {
            WIN: _("By the ratings as the week began, a win was no surprise, and says little."),
            DRAW: _("By the ratings as the week began, a draw was no surprise, and says little."),
            LOSS: _("By the ratings as the week began, a loss was no surprise, and says little."),
        }[why.result]
    if gap > REAL_SURPRISE:
        return {
            WIN: _("By the ratings as the week began, a win was a real surprise, and says a lot."),
            LOSS: _(
                "By the ratings as the week began, a loss was a real surprise, and says a lot."
            ),
        }[why.result]
    if why.result > why.step.expected:
        return _("This result says you're better than the ratings had it as the week began.")
    return _("This result says you're weaker than the ratings had it as the week began.")


def _own_rd(why: Explanation) -> Message:
    rd = why.step.start_rd
    fast = rd > provisional_rd(len(why.opponents))
    if why.first_week:
        if fast:
            return _(
                "Your RD was **{rd:.0f}** because you're new, so your rating moves fast", rd=rd
            )
        return _(
            "Your RD was **{rd:.0f}** because you're new, so your rating moves in small steps",
            rd=rd,
        )
    if why.weeks_away >= LONG_BREAK and round(rd) > round(why.rd_before_break):
        if fast:
            return ngettext(
                "Your RD was **{rd:.0f}**, up from {before:.0f} after {count:,} week away, so "
                "your rating moves fast",
                "Your RD was **{rd:.0f}**, up from {before:.0f} after {count:,} weeks away, so "
                "your rating moves fast",
                why.weeks_away,
                rd=rd,
                before=why.rd_before_break,
            )
        return ngettext(
            "Your RD was **{rd:.0f}**, up from {before:.0f} after {count:,} week away, so "
            "your rating moves in small steps",
            "Your RD was **{rd:.0f}**, up from {before:.0f} after {count:,} weeks away, so "
            "your rating moves in small steps",
            why.weeks_away,
            rd=rd,
            before=why.rd_before_break,
        )
    if fast:
        return _("Your RD was **{rd:.0f}**, so your rating moves fast", rd=rd)
    return _("Your RD was **{rd:.0f}**, so your rating moves in small steps", rd=rd)


def _uncertainty(why: Explanation) -> Words:
    """Two clauses, each of which could stand alone."""
    in_teams, rd = len(why.opponents) > 1, why.step.opponent_rd
    aside = _("(less so in a team, which shares the credit)") if in_teams else None
    if rd > provisional_rd(len(why.opponents)):
        theirs = _(
            "theirs was **{rd:.0f}**, so the result counts less, as their level is unsure.", rd=rd
        )
    else:
        theirs = _("theirs was **{rd:.0f}**, so the result counts almost in full.", rd=rd)
    return joined("; ", joined(" ", _own_rd(why), aside), theirs)


def _week(why: Explanation) -> Message | None:
    step, surprise = why.step, why.result - why.step.expected
    if not (earlier := step.nth_of_week - 1):
        return None
    so_far = round(step.before) - round(step.start_rating)
    change = text.signed(so_far)
    if (round(step.after) - round(step.before)) * surprise < 0:
        return ngettext(
            "A week is weighed as a whole: your {count:,} earlier game had moved you {change}, "
            "and this one made that look less telling, so you moved against the result.",
            "A week is weighed as a whole: your {count:,} earlier games had moved you {change},"
            " and this one made that look less telling, so you moved against the result.",
            earlier,
            change=change,
        )
    if so_far * surprise < 0:
        return ngettext(
            "A week is weighed as a whole: your {count:,} earlier game had moved you {change}, "
            "and this one pulls the other way, and takes some of that back.",
            "A week is weighed as a whole: your {count:,} earlier games had moved you {change},"
            " and this one pulls the other way, and takes some of that back.",
            earlier,
            change=change,
        )
    return ngettext(
        "A week is weighed as a whole: your {count:,} earlier game had moved you {change}, "
        "and this one only adds to that.",
        "A week is weighed as a whole: your {count:,} earlier games had moved you {change},"
        " and this one only adds to that.",
        earlier,
        change=change,
    )


def why_card(why: Explanation) -> Card:
    step = why.step
    change = text.change(step.before, step.after)
    title = _("Why {change} in match #{number}?", change=change, number=step.match.number)
    footer = None
    if why.on_card is not None and text.signed(why.on_card) != change:
        footer = _(
            "Its card said {change}, because it counted out of turn, or the record has been"
            " corrected since.",
            change=text.signed(why.on_card),
        )
    body = paragraphs(joined(" ", _odds(why), _surprise(why)), _uncertainty(why), _week(why))
    return Card(embed(title, body, footer=footer))
