"""A player's profile, match history and chart."""

from collections.abc import Iterator, Mapping, Sequence

from bot.app import LadderBot
from bot.charts.curve import SWATCHES, Curve
from bot.ladder.core.ladders import Ladder
from bot.ladder.play.results import OUTCOMES
from bot.ladder.views.history import HistoryPage
from bot.ladder.views.profiles import LONGEST_STREAK, Profile
from bot.names import counted
from bot.records.matches import Match
from bot.records.players import Player
from bot.scores import seen_from
from cogs.cards.board import movement
from cogs.common import text
from cogs.common.card import Card, button, embed, pager, route
from cogs.common.text import GAP, UNDER, escape, lines, md, names, when

# Letters as well as colours, so that nothing depends on telling red from green.
MARKS = {1.0: "🟢 Won", 0.5: "⚪ Drew", 0.0: "🔴 Lost"}


def form(results: Sequence[float]) -> str:
    """Given newest first, shown oldest first."""
    return f"`{' '.join(OUTCOMES[result][0].upper() for result in reversed(results))}`"


def _about_rd(profile: Profile) -> Iterator[str]:
    weeks, rd = profile.idle or (0, 0)
    if weeks >= 2 and round(profile.live.rd) > round(rd):
        yield (
            f"In {weeks:,} weeks without a match, RD has grown from {rd:.0f} to"
            f" {profile.live.rd:.0f}. Playing brings it down again."
        )
    if profile.games_to_settle:
        games = counted(profile.games_to_settle, "more close game")
        yield f"Provisional: about {games} should settle this rating."


def profile_card(profile: Profile) -> Card:
    ladder, live, closed = profile.ladder, profile.live, profile.last_close
    if live.rank:
        place = f"Rank **{live.rank:,}** of {profile.board_size:,}"
        place += f" ({movement(live)})" if movement(live) else ""
    elif live.player.absent or live.player.banned:
        place = "Off the board: " + ("banned" if live.player.banned else "left the server")
    else:
        place = f"Unranked: no match in {counted(ladder.settings.inactive_weeks, 'week')}"
    facts = {"Record": str(text.record(live.wins, live.losses, live.draws))}
    if profile.career_games > live.games:
        facts["Record"] += f" this season, {profile.career_games:,} matches in all"
    if profile.form:
        run = counted(profile.streak, OUTCOMES[profile.form[0]])
        facts["Streak"] = f"{run} or more" if profile.streak == LONGEST_STREAK else run
        facts["Form"] = f"{form(profile.form)} latest"
    if profile.partners:
        facts["Best partners"] = "".join(
            md(t"{UNDER}{mate.name} {text.record(record[1], record[0], record[0.5])}")
            for mate, record in profile.partners
        )
    if profile.peak:
        facts["Peak"] = f"{profile.peak[0]:.0f}, week of {when(profile.peak[1], 'D')}"
    if closed:
        moved = text.change(closed.rating, live.rating)
        facts["Last close"] = f"{closed.rating:.0f} ± {closed.rd:.0f} ({moved} since)"
    facts["Volatility"] = f"{live.volatility:.4f}"
    body = lines(
        f"## {text.rating(live.rating, live.rd)} ± {live.rd:.0f}",
        f"{place} · score {live.score:.0f}",
        GAP,
        *(f"**{label}** {value}" for label, value in facts.items()),
        *(f"{GAP}\n{note}" for note in _about_rd(profile)),
    )
    row = [
        button("History", route("history-of", ladder.id, live.player.id)),
        button("Chart", route("chart-of", ladder.id, live.player.id)),
    ]
    footer = f"{ladder.name} · live rating ± RD"
    return Card(embed(escape(live.player.name), body, footer=footer), [row])


def match_line(match: Match, player_id: int, known: Mapping[int, Player]) -> str:
    score = seen_from(match.side_of(player_id), match.score)
    mates = [known[mate] for mate in match.mates_of(player_id)]
    return (
        f"{MARKS[match.result_for(player_id)]}{f' {score}' if score else ''}"
        f" vs {names(known[opponent] for opponent in match.opponents_of(player_id))}"
        + (f" with {names(mates)}" if mates else "")
    )


def history_card(page: HistoryPage) -> Card:
    entries = (
        f"{match_line(step.match, page.player.id, page.names)}{UNDER}"
        f"**{text.change(step.before, step.after)}** → {step.after:.0f}"
        f" · #{step.match.number} · {when(step.match.played_at, 'd')}"
        for step in page.steps
    )
    total = counted(page.total, "match")
    footer = f"{page.ladder.name} · {total} · page {page.page:,} of {page.pages:,}"
    prefix = route("history", page.ladder.id, page.player.id)
    return Card(
        embed(md(t"{page.player.name}'s matches"), text.fitted(entries, 4096), footer=footer),
        [pager(prefix, page.page, page.pages, ("Newer", "Older"))],
    )


def chart_card(ladder: Ladder, curves: Sequence[Curve]) -> Card:
    """The key is text, so that Discord draws every name in full, whatever fonts the host has."""
    key = (
        md(t"{swatch} **{curve.name}** {text.rating(*curve.latest)} ± {curve.latest[1]:.0f}")
        for swatch, curve in zip(SWATCHES, curves, strict=False)
    )
    footer = f"{ladder.name} · the true rating is very likely inside the band (± 2 RD)"
    return Card(embed("Rating by week", lines(*key), footer=footer))


async def with_chart(bot: LadderBot, card: Card, ladder: Ladder, curves: Sequence[Curve]) -> Card:
    def draw() -> bytes:
        from bot.charts.ratings import draw_ratings  # Slow to import, so done on this thread.

        return draw_ratings(curves, ladder.calendar.zone)

    stories = (
        f"{curve.name} goes from {curve.rating[curve.rated[0]]:.0f} to {curve.latest[0]:.0f}"
        f" (RD {curve.latest[1]:.0f}) over {counted(len(curve.times), 'week')},"
        f" with a peak of {curve.rating[curve.rated].max():.0f}."
        for curve in curves
    )
    alt_text = f"Line chart of rating by week. {' '.join(stories)}"
    return card.with_picture(await bot.paint(draw), alt_text)
