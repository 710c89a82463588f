"""The weekly recap, and a season's podium."""

from bot.ladder.core.ladders import Ladder
from bot.ladder.upkeep.announcements import Podium
from bot.ladder.views.recaps import Recap
from bot.names import counted
from cogs.cards.board import entry
from cogs.cards.staff import move_line
from cogs.common import text
from cogs.common.card import AMBER, Card, button, embed, route, with_sections
from cogs.common.text import GAP, lines, md, name, names, when


def recap_card(recap: Recap) -> Card:
    played = f"{counted(recap.matches, 'match')} by {counted(recap.players, 'player')}"
    body = lines(f"{played} in the week to {when(recap.ended, 'D')}.", GAP, *map(entry, recap.top))
    card = embed(md(t"{recap.ladder.name}: the week"), body)
    upset = recap.upset
    sections = {
        "📈 Climbers": map(move_line, recap.climbers),
        "⚡ Biggest upset": [
            f"{names(upset.winners)} beat {names(upset.losers)}, with a {upset.chance:.0%} chance"
        ]
        if upset
        else [],
        "🔥 Most active": (f"{name(player)} {counted(n, 'match')}" for player, n in recap.busiest),
        "✅ Newly established": map(name, recap.established),
    }
    return Card(
        with_sections(
            card, *{title: text.fitted(rows, 900) for title, rows in sections.items()}.items()
        )
    )


def podium_card(ladder: Ladder, podium: Podium) -> Card:
    body = lines(
        *[entry(row) for row in podium.top] or ["Nobody was ranked."],
        GAP,
        f"Season {podium.season + 1} has begun.",
    )
    final = button("Final standings", route("board", ladder.id, podium.season, 1))
    return Card(embed(md(t"🏆 {ladder.name}: season {podium.season}"), body, AMBER), [[final]])
