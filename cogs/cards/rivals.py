"""A head-to-head, and suggested opponents."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.charts.curve import SWATCHES
from bot.ladder.core.calendar import WEEK
from bot.ladder.core.ladders import Ladder
from bot.ladder.views.rivals import Suggestion, Versus
from bot.names import counted
from cogs.cards.game import outcome, percentages, stakes
from cogs.common import text
from cogs.common.card import Card, button, embed, route
from cogs.common.text import GAP, clipped, name, when


def versus_card(versus: Versus) -> Card:
    settings, (one, other) = versus.ladder.settings, (row.player for row in versus.pair)
    wins, draws, losses = (versus.record[result] for result in (1, 0.5, 0))
    leader = f"{name(one if wins > losses else other)} leads" if wins != losses else "Level at"
    record = f"{leader} {max(wins, losses):,}–{min(wins, losses):,}"
    record += f", with {counted(draws, 'draw')}." if draws else "."
    sides = (
        f"{swatch} {name(row.player)} {text.rating(row.rating, row.rd)} · **{chance}** to win"
        + stakes(versus.ladder, row.rating, versus.odds.after[row.player.id])
        * (settings.team_size == 1)
        for swatch, row, chance in zip(
            SWATCHES, versus.pair, percentages(versus.odds.chance), strict=False
        )
    )
    meetings = (
        f"{when(match.played_at, 'd')} "
        + outcome(
            [[versus.names[p] for p in side] for side in match.sides], match.result, match.score
        )
        for match in versus.recent
    )
    history = [record, *meetings] if versus.recent else ["They have never been opponents."]
    footer = versus.ladder.name + " · odds as if one against one" * (settings.team_size > 1)
    return Card(embed("Head to head", text.fitted([*sides, GAP, *history], 4000), footer=footer))


def _reason(suggestion: Suggestion, now: int) -> str:
    chance, met = suggestion.chance, suggestion.last_met
    game = "A close game" if abs(chance - 0.5) <= 0.1 else "A test" if chance < 0.5 else "Winnable"
    if suggestion.links_groups:
        why = "You play in different circles, so this would help compare them."
    elif met is None:
        why = "You haven't met lately."
    else:
        why = f"{'A rematch: you met' if now - met < WEEK else 'You last met'} {when(met)}."
    return f"{game}: you have {percentages(chance)[0]}. {why}"


def suggestions_card(ladder: Ladder, found: Sequence[Suggestion], now: int) -> Card:
    entries, row = [], []
    for suggestion in found:
        standing = suggestion.standing
        rating = text.rating(standing.rating, standing.rd)
        entries.append(f"{name(standing.player)} {rating}\n{_reason(suggestion, now)}")
        label = f"Challenge {clipped(standing.player.name, 24)}"
        target = route("challenge", ladder.id, standing.player.id)
        row.append(button(label, target, ButtonStyle.primary))
    return Card(embed("Who to play next", f"\n{GAP}\n".join(entries), footer=ladder.name), [row])
