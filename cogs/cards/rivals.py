"""A head-to-head, and suggested opponents."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.charts.curve import SWATCHES
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.ladders import Ladder
from bot.ladder.views.rivals import Suggestion, Versus
from bot.records.matches import DRAW, LOSS, WIN, Match
from bot.records.phrases import in_words
from bot.records.standings import Standing
from bot.words import Message, Words, _, joined, ngettext
from cogs.cards import links
from cogs.cards.games.phrases import stakes
from cogs.cards.odds import disagreement, percentages
from cogs.cards.placings import place, some_names
from cogs.common import text
from cogs.common.card import Card, button, embed, route
from cogs.common.text import GAP, Markup, Text, clipped, dotted, lines, md, name, paragraphs, when


def versus_card(versus: Versus) -> Card:
    chances = percentages(versus.odds.chances[0])
    sides = (
        _side(versus, swatch, row, chance)
        for swatch, row, chance in zip(SWATCHES, versus.pair, chances, strict=False)
    )
    in_teams = versus.ladder.settings.team_size > 1
    footer = joined(
        " · ",
        versus.ladder.name,
        _("by who finished ahead") if versus.ladder.settings.free_for_all else None,
        _("odds as if one against one") if in_teams else None,
    )
    note = disagreement(versus.ladder, versus.odds.chances[0], *(row.rating for row in versus.pair))
    body = text.fitted([lines(*sides, note), GAP, *_history(versus)], 4000)
    card = embed(_("Head to head"), body, footer=footer)
    card.url = links.to_versus(versus.ladder, *(row.player for row in versus.pair))
    return Card(card)


def _prospect(chance: float) -> Message:
    yours, _theirs = percentages(chance)
    if abs(chance - 0.5) <= 0.1:
        return _("A close game: you have {chance}.", chance=yours)
    if chance < 0.5:
        return _("A test: you have {chance}.", chance=yours)
    return _("Winnable: you have {chance}.", chance=yours)


def _prospect_at_a_table(chance: float) -> Message:
    yours, _theirs = percentages(chance)
    return _("You have {chance} to finish ahead.", chance=yours)


def _reason(suggestion: Suggestion, now: int) -> Message:
    met = suggestion.last_met
    if suggestion.links_groups:
        return _("You play in different circles, so this would help compare them.")
    if met is None:
        return _("You haven't met lately.")
    if now - met < WEEK:
        return _("A rematch: you met {when}.", when=when(met))
    return _("You last met {when}.", when=when(met))


def suggestions_card(ladder: Ladder, found: Sequence[Suggestion], now: int) -> Card:
    entries, row, at_tables = [], [], ladder.settings.free_for_all
    for suggestion in found:
        standing = suggestion.standing
        rating = text.rating(standing.rating, standing.rd, standing.team_size)
        rank = _("rank {rank:,}", rank=standing.rank) if standing.rank else None
        who = dotted(md(t"{name(standing.player)} {rating}"), rank)
        note = disagreement(ladder, suggestion.chance, suggestion.own_rating, standing.rating)
        prospect = _prospect_at_a_table if at_tables else _prospect
        why = joined(" ", prospect(suggestion.chance), note, _reason(suggestion, now))
        entries.append(lines(who, why))
        label = _("Challenge {player}", player=clipped(standing.player.name, 24))
        target = route("challenge", ladder.id, standing.player.id)
        row.append(button(label, target, ButtonStyle.primary))
    footer = joined("", ladder.name)
    if at_tables:
        return Card(embed(_("Who to ask to your next /table"), paragraphs(*entries), footer=footer))
    return Card(embed(_("Who to play next"), paragraphs(*entries), footer=footer), [row])


def _record(versus: Versus) -> Message:
    one, other = (row.player for row in versus.pair)
    wins, draws, losses = (versus.record[result] for result in (WIN, DRAW, LOSS))
    tally = md(t"{max(wins, losses):,}–{min(wins, losses):,}")
    if wins == losses:
        if not draws:
            return _("Level at {tally}.", tally=tally)
        return ngettext(
            "Level at {tally}, with {count:,} draw.",
            "Level at {tally}, with {count:,} draws.",
            draws,
            tally=tally,
        )
    leader = name(one if wins > losses else other)
    if not draws:
        return _("{leader} leads {tally}.", leader=leader, tally=tally)
    return ngettext(
        "{leader} leads {tally}, with {count:,} draw.",
        "{leader} leads {tally}, with {count:,} draws.",
        draws,
        leader=leader,
        tally=tally,
    )


def _side(versus: Versus, swatch: str, row: Standing, chance: str) -> Markup:
    who = md(t"{swatch} {name(row.player)} {text.rating(row.rating, row.rd, row.team_size)}")
    if versus.ladder.settings.free_for_all:
        return dotted(who, _("**{chance}** to finish ahead", chance=chance))
    line = dotted(who, _("**{chance}** to win", chance=chance))
    if versus.ladder.settings.team_size > 1:
        return line
    return md(t"{line}{stakes(versus.ladder, row.rating, versus.odds.after[row.player.id])}")


def _history(versus: Versus) -> Iterator[Text]:
    if not versus.recent:
        yield _("They have never been opponents.")
        return
    yield _record(versus)
    if both_last := versus.record[None]:
        yield ngettext(
            "Not counted: {count:,} match in which they shared last place.",
            "Not counted: {count:,} matches in which they shared last place.",
            both_last,
        )
    for match in versus.recent:
        yield md(t"{when(match.played_at, 'd')} {_meeting(versus, match)}")


def _meeting(versus: Versus, match: Match) -> Words:
    if len(match.sides) == 2:
        teams = [some_names([versus.names[player] for player in side]) for side in match.sides]
        return in_words(teams, match.outcome)
    pair = {match.side_of(row.player.id): name(row.player) for row in versus.pair}
    ahead, behind = sorted(pair, key=match.places.__getitem__)
    if match.places[ahead] == match.places[behind]:
        both = place(match.outcome, ahead)
        return _("Both {place} of {sides}", place=both, sides=len(match.sides))
    return _(
        "{one} {place}, {other} {other_place}, of {sides}",
        one=pair[ahead],
        place=place(match.outcome, ahead),
        other=pair[behind],
        other_place=place(match.outcome, behind),
        sides=len(match.sides),
    )
