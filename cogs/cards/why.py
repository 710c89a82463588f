"""Why a rating moved as it did, in three sentences."""

from bot.ladder.play.results import OUTCOMES
from bot.ladder.views.explanations import Explanation
from bot.names import counted
from bot.rating.glicko import PROVISIONAL_RD
from cogs.common import text
from cogs.common.card import Card, embed
from cogs.common.text import names, paragraphs

LONG_BREAK = 3


def _surprise(why: Explanation) -> str:
    did = OUTCOMES[why.result]
    gap = abs(why.result - why.step.expected)
    if gap < 0.2:
        size = "was no surprise, and says little"
    elif gap > 0.65:
        size = "was a real surprise, and says a lot"
    else:
        size = f"says you're {'better' if why.result > why.step.expected else 'weaker'} than that"
    return (
        f"By the ratings as the week began, you were expected to score **{why.step.expected:.0%}**"
        f" against {names(why.opponents)}, so a {did} {size}."
    )


def _uncertainty(why: Explanation) -> str:
    rd, theirs = why.step.start_rd, why.step.opponent_rd
    own = f"Your RD was **{rd:.0f}**"
    if why.first_week:
        own += " because you're new"
    elif why.weeks_away >= LONG_BREAK and round(rd) > round(why.rd_before_break):
        own += f", up from {why.rd_before_break:.0f} after {counted(why.weeks_away, 'week')} away"
    own += f", so your rating moves {'fast' if rd > PROVISIONAL_RD else 'in small steps'}"
    if len(why.opponents) > 1:
        own += " (less so in a team, which shares the credit)"
    weight = "less, as their level is unsure" if theirs > PROVISIONAL_RD else "almost in full"
    return f"{own}; theirs was **{theirs:.0f}**, so the result counts {weight}."


def _week(why: Explanation) -> str | None:
    step, surprise = why.step, why.result - why.step.expected
    if step.nth_of_week == 1:
        return None
    so_far = round(step.before) - round(step.start_rating)
    if (round(step.after) - round(step.before)) * surprise < 0:
        effect = "this one made that look less telling, so you moved against the result"
    elif so_far * surprise < 0:
        effect = "this one pulls the other way, and takes some of that back"
    else:
        effect = "this one only adds to that"
    return (
        f"A week is weighed as a whole: your {counted(step.nth_of_week - 1, 'earlier game')} had"
        f" moved you {text.signed(so_far)}, and {effect}."
    )


def why_card(why: Explanation) -> Card:
    step = why.step
    change = text.change(step.before, step.after)
    title, footer = (
        f"Why {change} in match #{step.match.number}?",
        "Odds on cards are a separate forecast.",
    )
    if why.on_card is not None and text.signed(why.on_card) != change:
        footer = (
            f"Its card said {text.signed(why.on_card)}, because it counted out of turn, or the"
            " record has been corrected since."
        )
    body = "\n\n".join(filter(None, [_surprise(why), _uncertainty(why), _week(why)]))
    return Card(embed(title, paragraphs(body), footer=footer))
