"""An audit's verdicts."""

from discord import ButtonStyle

from bot.ladder.views.audit import Audit
from bot.ladder.views.verdicts import QUESTIONS, TOO_FEW
from bot.words import Words, _, joined
from cogs.common.card import Card, button, embed, route
from cogs.common.text import md

_MARKS = {"sound": "✅", "wide": "✅", TOO_FEW: "▫️", "flat": "▫️", "reversed": "▫️"}
_WARNING = "⚠️"


def audit_card(found: Audit) -> Card:
    card = embed(_("{ladder}: audit", ladder=found.ladder.name))
    for topic, verdict in found.verdicts.items():
        card.add_field(
            name=md(t"{_MARKS.get(verdict.finding, _WARNING)} {QUESTIONS[topic]}"),
            value=md(t"{verdict.text} *({verdict.sample_size})*"),
            inline=False,
        )
    if not (better := found.better):
        return Card(card)
    target = route("tune", found.ladder.id, better.rd, better.volatility)
    return Card(card, [[button(_("Apply these settings"), target, ButtonStyle.primary)]])


def audit_alt_text(found: Audit) -> Words:
    subject = _("Charts of how often favourites won, and of log loss.")
    return joined(" ", subject, found.verdicts["calibration"].text)
