"""The leaderboard. Each player gets two short lines, since a table wraps badly on a phone."""

from bot.ladder.core.settings import LadderSettings
from bot.ladder.views.boards import BoardPage
from bot.records.standings import LAST_CLOSE, LIVE, Standing
from bot.words import Message, _, joined, ngettext
from cogs.common import text
from cogs.common.card import Card, button, embed, pager, route
from cogs.common.text import GAP, UNDER, Markup, Text, dotted, escape, lines, md, name, when

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def movement(row: Standing) -> Text | None:
    if not row.rank or row.rank == row.last_rank:
        return None
    if not row.last_rank:
        return _("new")
    if row.rank < row.last_rank:
        return md(t"▲{row.last_rank - row.rank:,}")
    return md(t"▼{row.rank - row.last_rank:,}")


def why_held(row: Standing) -> Message | None:
    if not row.held_back:
        return None
    return ngettext(
        "capped: needs {count:,} new opponent",
        "capped: needs {count:,} new opponents",
        row.to_meet,
    )


def _place(rank: int | None) -> Markup:
    if not rank:
        return Markup("` –`")
    return Markup(MEDALS.get(rank, f"`{rank:>2}`"))


def record_on(settings: LadderSettings, wins: int, losses: int, draws: int) -> Text:
    """Second of twelve is no loss, so a free-for-all's record has none."""
    if not settings.free_for_all:
        return text.record(wins, losses, draws)
    return ngettext(
        "{count:,} win in {matches:,}",
        "{count:,} wins in {matches:,}",
        wins,
        matches=wins + losses + draws,
    )


def entry(
    settings: LadderSettings, row: Standing, *, moving: bool = False, mine: bool = False
) -> Markup:
    if row.rank:
        status = movement(row) if moving else None
    else:
        status = _("inactive") if row.games else _("yet to play")
    headline = joined(
        " ",
        _place(row.rank),
        dotted(name(row.player), _("score {score:.0f}", score=row.score)),
        _("◂ you") if mine else None,
    )
    details = dotted(
        md(t"{text.rating(row.rating, row.rd, row.team_size)} ± {row.shown_rd:g}"),
        record_on(settings, row.wins, row.losses, row.draws),
        status,
    )
    return Markup(UNDER.join(md(line) for line in (headline, details, why_held(row)) if line))


def _subtitle(page: BoardPage) -> Message:
    ladder = page.ladder
    if page.board == LAST_CLOSE:
        return _("At the last close, {time}.", time=when(ladder.calendar.start(ladder.period), "f"))
    if page.board != LIVE:
        ended = when(ladder.calendar.season_starts[page.board - 1], "D")
        return _("Season {season}, final standings of {date}.", season=page.board, date=ended)
    if ladder.row.state == "archived":
        return _("Archived.")
    closes = when(ladder.closes_at)
    if ladder.season > 1:
        return _("Season {season}. The week closes {when}.", season=ladder.season, when=closes)
    return _("The week closes {when}.", when=closes)


def board_card(page: BoardPage, viewer: int | None = None) -> Card:
    ladder = page.ladder
    rows = [
        entry(
            ladder.settings,
            row,
            moving=page.board == LIVE,
            mine=bool(viewer and row.player.user_id == viewer),
        )
        for row in page.rows
    ]
    body = lines(
        _subtitle(page),
        _("⏳ Ratings are being recalculated.") if ladder.row.stale else None,
        GAP,
        lines(*rows) or _("Nobody is on this board. One confirmed match is all it takes."),
    )
    footer = joined(
        " · ",
        ngettext("{count:,} player", "{count:,} players", page.players),
        _("page {page:,} of {pages:,}", page=page.page, pages=page.pages),
        _("ranked by score, which is rating − 2 × RD"),
        _("? is provisional"),
    )
    prefix = route("board", ladder.id, page.board)
    buttons = pager(prefix, page.page, page.pages, (_("Back"), _("Next")))
    if page.pages > 1:
        buttons.append(button(_("My place"), route("my-place", ladder.id, page.board)))
    return Card(embed(escape(ladder.name), body, footer=footer), [buttons])
