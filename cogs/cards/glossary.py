"""The words that a newcomer doesn't know. Each card explains those that it uses."""

from bot.words import Words, _, joined

PROVISIONAL = _("A ? marks a rating that is still a guess, and so moves fast.")
RD = _("RD, after the ±, is how unsure a rating is. Playing shrinks it.")
SCORE = _("Ranks go by score: rating − 2 × RD, a level very likely reached.")
SCORE_WITHOUT_RD = _(
    "Ranks go by score: your rating, less a margin for doubt that playing shrinks."
)


def in_full(*, has_mark: bool) -> Words:
    return joined(" ", RD, SCORE, PROVISIONAL if has_mark else None)
