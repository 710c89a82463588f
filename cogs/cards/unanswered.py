"""Who leaves challenges unanswered."""

from collections.abc import Sequence

from bot.ladder.core.ladders import Ladder
from bot.ladder.play.answering import Silent
from bot.words import _, ngettext
from cogs.common import text
from cogs.common.card import Card, embed
from cogs.common.text import UNDER, Markup, dotted, md, name


def _entry(silent: Silent) -> Markup:
    counts = silent.refusals
    who = dotted(name(silent.player), _("inactive until they play") if silent.benched else None)
    facts = dotted(
        _("ignored {count:,}", count=counts.ignored) if counts.ignored else None,
        _("{count:,} in a row", count=counts.in_a_row) if counts.in_a_row > 1 else None,
        _("declined {count:,}", count=counts.declined) if counts.declined else None,
    )
    return md(t"{who}{UNDER}{facts}")


def unanswered_card(ladder: Ladder, found: Sequence[Silent]) -> Card:
    footer = ngettext(
        "{ladder} · last eight weeks · inactive after ignoring {count}",
        "{ladder} · last eight weeks · inactive after ignoring {count} in a row",
        ladder.settings.ignore_limit,
        ladder=ladder.name,
    )
    body = text.fitted(map(_entry, found), 4000) or _("Nobody has declined or ignored one.")
    return Card(embed(_("Challenges not accepted"), body, footer=footer))
