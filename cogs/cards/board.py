"""The leaderboard. Each player gets two short lines, since a table wraps badly on a phone."""

from collections.abc import Iterator

from bot.ladder.core.settings import LadderSettings
from bot.ladder.views.boards import BoardPage
from bot.records.phrases import record
from bot.records.standings import LAST_CLOSE, LIVE, Order, Standing
from bot.words import Message, Words, _, joined, ngettext
from cogs.cards import glossary
from cogs.common import text
from cogs.common.card import Card, Row, button, embed, pager, route
from cogs.common.text import GAP, MEDALS, UNDER, Markup, Text, dotted, escape, lines, md, name, when

ORDERS = {
    Order.SCORE: _("Score"),
    Order.RATING: _("Rating"),
    Order.WINS: _("Wins"),
    Order.GAMES: _("Games"),
}
HEADINGS = {
    Order.SCORE: _("Rank · **score** · player"),
    Order.RATING: _("Rank · **rating** · player"),
    Order.WINS: _("Rank · **wins** · player"),
    Order.GAMES: _("Rank · **games** · player"),
}
WORTH_SORTING = 4
"""Players."""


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
    return record(wins, losses, draws, free_for_all=settings.free_for_all)


def _rating(row: Standing) -> Markup:
    return md(t"{text.rating(row.rating, row.rd, row.team_size)} ± {row.shown_rd:g}")


def entry(settings: LadderSettings, row: Standing) -> Markup:
    """For a podium, which has no heading to say what its figures are."""
    who = dotted(name(row.player), _("score {score:.0f}", score=row.score))
    details = dotted(_rating(row), record_on(settings, row.wins, row.losses, row.draws))
    parts = joined(" ", _place(row.rank), who), details, why_held(row)
    return Markup(UNDER.join(md(line) for line in parts if line))


def _figure(row: Standing, order: Order) -> str:
    return {
        Order.SCORE: f"{row.score:.0f}",
        Order.RATING: f"{row.rating:.0f}",
        Order.WINS: f"{row.wins}",
        Order.GAMES: f"{row.games}",
    }[order]


def _rows(page: BoardPage, viewer: int | None) -> Iterator[Markup]:
    """Rank and figure come first, in fixed-width type, so that they form columns."""
    ranks = [str(row.rank or "–") for row in page.rows]
    figures = [_figure(row, page.order) for row in page.rows]
    for row, rank, figure in zip(page.rows, ranks, figures, strict=True):
        headline = joined(
            " ",
            Markup(f"`{_padded(rank, ranks)}` `{_padded(figure, figures)}`"),
            Markup(MEDALS[row.rank]) if row.rank in MEDALS else None,
            name(row.player),
            movement(row) if page.board == LIVE else None,
            _("◂ you") if viewer and row.player.user_id == viewer else None,
        )
        yield md(t"{headline}{UNDER}{_details(page, row)}")


def _padded(figure: str, column: list[str]) -> str:
    """With figure spaces, since clients trim ordinary ones."""
    return figure.rjust(max(map(len, column)), "\u2007")


def _details(page: BoardPage, row: Standing) -> Markup:
    unranked = _("inactive") if row.games else _("yet to play")
    return dotted(
        _rating(row),
        record_on(page.ladder.settings, row.wins, row.losses, row.draws),
        None if row.rank else unranked,
        why_held(row),
    )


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


def _footer(page: BoardPage) -> Words:
    has_mark = any(row.provisional for row in page.rows)
    key = joined(
        " · ",
        _("ranked by score, which is rating − 2 × RD"),
        _("? is provisional") if has_mark else None,
    )
    return joined(
        " · ",
        ngettext("{count:,} player", "{count:,} players", page.players),
        _("page {page:,} of {pages:,}", page=page.page, pages=page.pages),
        glossary.in_full(has_mark=has_mark) if page.for_newcomer and page.rows else key,
    )


def _controls(page: BoardPage) -> list[Row]:
    place = page.ladder.id, page.board
    turning, finding = route("board", *place), route("my-place", *place)
    if page.order is not Order.SCORE:
        turning, finding = route("sort-board", *place, page.order), route(finding, page.order)
    paging = pager(turning, page.page, page.pages, (_("Back"), _("Next")))
    if page.pages > 1:
        paging.append(button(_("My place"), finding))
    sorting = [
        button(label, route("sort-board", *place, order), off=order is page.order)
        for order, label in ORDERS.items()
    ]
    return [row for row in (paging, sorting if page.players >= WORTH_SORTING else []) if row]


def board_card(page: BoardPage, viewer: int | None = None) -> Card:
    ladder = page.ladder
    empty = _("Nobody is on this board. One confirmed match is all it takes.")
    body = lines(
        _subtitle(page),
        _("⏳ Ratings are being recalculated.") if ladder.row.stale else None,
        GAP,
        lines(HEADINGS[page.order], *_rows(page, viewer)) if page.rows else empty,
    )
    card = embed(escape(ladder.name), body, footer=_footer(page))
    card.url = ladder.link()
    return Card(card, _controls(page))
