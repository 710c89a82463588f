"""Why a rating moved as it did, in a few sentences."""

from collections.abc import Iterator

from bot.ladder.views.explanations import Explanation
from bot.ladder.views.history import Comparison, Step
from bot.rating.glicko import provisional_rd
from bot.records.matches import DRAW, LOSS, WIN
from bot.records.phrases import a_few
from bot.words import Message, Words, _, joined, ngettext
from cogs.cards.odds import chance_to_win
from cogs.cards.placings import finish, some_names
from cogs.common import text
from cogs.common.card import Card, embed
from cogs.common.text import Markup, lines, md, names, paragraphs

LONG_BREAK = 3
SIDES_NAMED = 6
NO_SURPRISE, REAL_SURPRISE = 0.2, 0.65
"""How far a result is from the expected score. A draw is never a real surprise."""


def _odds(why: Explanation, duel: Comparison) -> Message:
    opponents = names(sorted(why.teams[duel.side]))
    if why.chances is None:
        return _("You played {opponents}.", opponents=opponents)
    facts = {"chance": chance_to_win(why.chances, why.side), "opponents": opponents}
    if (round(why.chances[why.side], 2) - 0.5) * (round(duel.expected, 2) - 0.5) < 0:
        return _(
            "The odds gave you **{chance}** against {opponents}, but they weigh recent form, and"
            " the ratings pointed the other way.",
            **facts,
        )
    return _("The odds gave you **{chance}** against {opponents}.", **facts)


def _surprise(duel: Comparison) -> Message:
    gap = abs(duel.score - duel.expected)
    if gap < NO_SURPRISE:
        return {
            WIN: _("By the ratings as the week began, a win was no surprise, and says little."),
            DRAW: _("By the ratings as the week began, a draw was no surprise, and says little."),
            LOSS: _("By the ratings as the week began, a loss was no surprise, and says little."),
        }[duel.score]
    if gap > REAL_SURPRISE:
        return {
            WIN: _("By the ratings as the week began, a win was a real surprise, and says a lot."),
            LOSS: _(
                "By the ratings as the week began, a loss was a real surprise, and says a lot."
            ),
        }[duel.score]
    if duel.score > duel.expected:
        return _("This result says you're better than the ratings had it as the week began.")
    return _("This result says you're weaker than the ratings had it as the week began.")


def _own_rd(why: Explanation) -> Message:
    rd = why.step.start_rd
    fast = rd > provisional_rd(why.team_size)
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


def _own_pace(why: Explanation) -> Words:
    aside = _("(less so in a team, which shares the credit)") if why.team_size > 1 else None
    return joined(" ", _own_rd(why), aside)


def _uncertainty(why: Explanation, duel: Comparison) -> Words:
    """Two clauses, each of which could stand alone."""
    if (rd := duel.rd) > provisional_rd(len(why.teams[duel.side])):
        theirs = _(
            "theirs was **{rd:.0f}**, so the result counts less, as their level is unsure.", rd=rd
        )
    else:
        theirs = _("theirs was **{rd:.0f}**, so the result counts almost in full.", rd=rd)
    return joined("; ", _own_pace(why), theirs)


def _week(step: Step, surprise: float) -> Message | None:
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


def _duel(why: Explanation) -> Markup:
    (duel,) = why.step.comparisons
    return paragraphs(
        joined(" ", _odds(why, duel), _surprise(duel)),
        _uncertainty(why, duel),
        _week(why.step, duel.score - duel.expected),
    )


def _table(why: Explanation) -> Markup:
    finished = _("You finished **{place}**.", place=finish(why.step.match.outcome, why.side))
    odds = None
    if why.chances:
        chance = chance_to_win(why.chances, why.side)
        odds = _("The odds gave you **{chance}** to win.", chance=chance)
    return paragraphs(
        joined(" ", finished, odds),
        lines(*_shares(why)),
        joined(" ", *_as_games(why)),
        md(t"{_own_pace(why)}."),
    )


def _shares(why: Explanation) -> Iterator[Markup]:
    """They add up to the change."""
    shares, places = why.shares(), why.step.match.places
    best_first = sorted(why.step.comparisons, key=lambda one: places[one.side])
    for result in WIN, DRAW, LOSS:
        if teams := [why.teams[one.side] for one in best_first if one.score == result]:
            most = SIDES_NAMED if why.team_size == 1 else SIDES_NAMED // 2
            others = a_few([some_names(team, 2) for team in teams], most)
            told = {
                WIN: _("for beating {others}", others=others),
                DRAW: _("for tying with {others}", others=others),
                LOSS: _("for losing to {others}", others=others),
            }[result]
            yield md(t"**{text.signed(shares[result])}** {told}")
    if shares.get(None):
        earlier = ngettext(
            "from your {count:,} earlier match this week, since a week is weighed as a whole",
            "from your {count:,} earlier matches this week, since a week is weighed as a whole",
            why.step.nth_of_week - 1,
        )
        yield md(t"**{text.signed(shares[None] or 0)}** {earlier}")


def _as_games(why: Explanation) -> Iterator[Message]:
    games = why.step.comparisons
    yield ngettext(
        "That counts as {count:,} game, in which you scored **{score:g}**, where the ratings as the"
        " week began expected **{expected:.1f}**.",
        "That counts as {count:,} games, in which you scored **{score:g}**, where the ratings as"
        " the week began expected **{expected:.1f}**.",
        len(games),
        score=sum(one.score for one in games),
        expected=sum(one.expected for one in games),
    )
    yield _(
        "At a table of {sides}, each weighs {weight:.2g} of a duel, so {total:.2g} in all.",
        sides=len(why.teams),
        weight=why.weight,
        total=why.weight * len(games),
    )
    if len(games) < len(why.teams) - 1:
        yield _("Those who share last place aren't compared with each other.")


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
    return Card(embed(title, _duel(why) if len(why.teams) == 2 else _table(why), footer=footer))
