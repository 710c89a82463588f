"""The leaderboard. Each player gets two short lines, since a table wraps badly on a phone."""

from bot.ladder.views.boards import BoardPage
from bot.names import counted
from bot.records.standings import LAST_CLOSE, LIVE, Standing
from cogs.common import text
from cogs.common.card import Card, button, embed, pager, route
from cogs.common.text import GAP, UNDER, escape, lines, name, when

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def movement(row: Standing) -> str:
    if not row.rank or row.rank == row.last_rank:
        return ""
    if not row.last_rank:
        return "new"
    return f"{'▲' if row.rank < row.last_rank else '▼'}{abs(row.last_rank - row.rank):,}"


def entry(row: Standing, *, moving: bool = False, mine: bool = False) -> str:
    place = MEDALS.get(row.rank, f"`{row.rank:>2}`") if row.rank else "` –`"
    details = [
        f"{text.rating(row.rating, row.rd)} ± {row.rd:.0f}",
        text.record(row.wins, row.losses, row.draws),
        movement(row) * moving if row.rank else "inactive" if row.games else "yet to play",
    ]
    headline = f"{place} {name(row.player)} · score {row.score:.0f}{' ◂ you' * mine}"
    return f"{headline}{UNDER}{' · '.join(filter(None, details))}"


def board_card(page: BoardPage, viewer: int | None = None) -> Card:
    ladder = page.ladder
    if page.board == LIVE:
        subtitle = f"The week closes {when(ladder.closes_at)}."
        if ladder.season > 1:
            subtitle = f"Season {ladder.season}. {subtitle}"
        if ladder.row.state == "archived":
            subtitle = "Archived."
    elif page.board == LAST_CLOSE:
        subtitle = f"At the last close, {when(ladder.calendar.start(ladder.period), 'f')}."
    else:
        ended = ladder.calendar.season_starts[page.board - 1]
        subtitle = f"Season {page.board}, final standings of {when(ended, 'D')}."
    rows = [
        entry(row, moving=page.board == LIVE, mine=bool(viewer and row.player.user_id == viewer))
        for row in page.rows
    ]
    body = lines(
        subtitle,
        "⏳ Ratings are being recalculated." if ladder.row.stale else None,
        GAP,
        *rows or ["Nobody is on this board. One confirmed match is all it takes."],
    )
    footer = (
        f"{counted(page.players, 'player')} · page {page.page:,} of {page.pages:,}"
        " · ranked by score, which is rating − 2 × RD · ? is provisional"
    )
    turning = pager(route("board", ladder.id, page.board), page.page, page.pages, ("Back", "Next"))
    find_me = [button("My place", route("my-place", ladder.id, page.board))] * (page.pages > 1)
    return Card(embed(escape(ladder.name), body, footer=footer), [[*turning, *find_me]])
