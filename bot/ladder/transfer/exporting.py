"""A ladder's matches, standings or weekly history, as a file."""

from collections.abc import Iterator, Sequence
from functools import cache
from io import TextIOWrapper
from typing import BinaryIO, Literal

from bot import store
from bot.files.dates import iso
from bot.files.writing import Format, write
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.settings import AFFECT_RATINGS, LadderSettings, differences
from bot.ladder.replay import ratings
from bot.ladder.views import boards
from bot.records.players import Player

type What = Literal["matches", "standings", "history"]
type Rows = Iterator[Sequence[object]]
"""The header comes first."""


def export(ctx: Context, ladder: Ladder, what: What, form: Format, out: BinaryIO) -> None:
    rows = {"matches": _matches, "standings": _standings, "history": _history}[what](ctx, ladder)
    text = TextIOWrapper(out, "utf-8", newline="")
    write(text, form, [str(name) for name in next(rows)], rows)
    text.detach().flush()


def left_behind(ctx: Context, ladder: Ladder) -> str | None:
    """What a file of matches can't carry, and these ratings depend on."""
    parts = {
        "rating settings": AFFECT_RATINGS & differences(LadderSettings(), ladder.settings).keys(),
        "seasons": ladder.timeline.seasons,
        "imported starting ratings": store.ratings.seeds(ctx.db, ladder.id),
    }
    if missing := " or ".join(name for name, present in parts.items() if present):
        return f"A file of matches doesn't carry this ladder's {missing}. A backup does."
    return None


def _account(player: Player) -> str:
    """As a mention, which no spreadsheet takes for a number and rounds."""
    return f"<@{player.user_id}>" if player.user_id else ""


def _cells(ctx: Context) -> dict[int, tuple[str, str]]:
    return {p.id: (p.name, _account(p)) for p in store.players.of_guild(ctx.db, ctx.guild_id)}


def _matches(ctx: Context, ladder: Ladder) -> Rows:
    size, cells = store.matches.largest_side(ctx.db, ladder.id), _cells(ctx) | {0: ("", "")}
    seats = [f"player_{side}{seat + 1 if seat else ''}" for side in "ab" for seat in range(size)]
    yield "number", "played_at", *seats, "result", "score", *(f"{seat}_id" for seat in seats)
    for match in store.matches.of_ladder(ctx.db, ladder.id):
        seated = [cells[p] for side in match.sides for p in (*side, *[0] * (size - len(side)))]
        names, accounts = zip(*seated, strict=True)
        result = match.result if match.result == 0.5 else int(match.result)
        yield match.number, iso(match.played_at), *names, result, match.score, *accounts


def _standings(ctx: Context, ladder: Ladder) -> Rows:
    figures = "rating", "rd", "volatility", "games", "wins", "losses", "draws", "provisional"
    yield "rank", "name", "discord_id", *figures
    for row in boards.standings(ctx, ladder, ladder.closes_at - 1):
        yield row.rank, row.player.name, _account(row.player), *(getattr(row, f) for f in figures)


def _history(ctx: Context, ladder: Ladder) -> Rows:
    """A row for each week in which a player played."""
    figures = ["rating", "rd", "volatility", "wins", "losses", "draws"]
    yield "week_of", "name", "discord_id", *figures
    cells, entries = _cells(ctx), ratings.replay(ctx, ladder, ladder.period).entries
    week_of = cache(lambda period: iso(ladder.calendar.start(period)))
    for entry in entries[["player", "period", *figures]]:
        player, period, *values = entry.item()
        if any(values[3:]):
            yield week_of(period), *cells[player], *values
