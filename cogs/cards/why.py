"""Why a rating moved as it did, in three sentences."""

from bot.ladder.explanations import Explanation
from bot.names import counted
from bot.rating.glicko import PROVISIONAL_RD
from cogs.common import text
from cogs.common.card import Card, embed
from cogs.common.text import names, paragraphs

LONG_BREAK = 3


def _surprise(why: Explanation) -> str:
    did = {1.0: "win", 0.5: "draw", 0.0: "loss"}[why.result]
    gap = abs(why.result - why.step.expected)
    if gap < 0.2:
        size = "is no surprise, and changes little"
    elif gap > 0.65:
        size = "is a real surprise, and changes a lot"
    else:
        way = "gains" if why.result > why.step.expected else "costs"
        size = f"{way} a {'smaller' if gap < 0.4 else 'typical'} amount"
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
    step = why.step
    if step.nth_of_week == 1:
        return None
    earlier = counted(step.nth_of_week - 1, "earlier game")
    against_the_grain = (round(step.after) - round(step.before)) * (why.result - step.expected) < 0
    effect = (
        "and this one made the others look less telling, so you moved the other way"
        if against_the_grain
        else "so each further game moves you a little less"
    )
    return f"It was weighed together with your {earlier} that week, {effect}."


def why_card(why: Explanation) -> Card:
    step = why.step
    title = f"Why {text.change(step.before, step.after)} in match #{step.match.number}?"
    body = "\n\n".join(filter(None, [_surprise(why), _uncertainty(why), _week(why)]))
    return Card(embed(title, paragraphs(body), footer=f"{step.before:.0f} → {step.after:.0f}"))
