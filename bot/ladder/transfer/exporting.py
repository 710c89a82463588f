"""A ladder's matches, standings or weekly history, as a file."""

from collections.abc import Iterator, Sequence
from functools import cache
from io import TextIOWrapper
from typing import BinaryIO, Literal, NamedTuple, Self

from bot import store
from bot.files.dates import iso
from bot.files.writing import Format, write
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.settings import AFFECT_RATINGS, LadderSettings, differences
from bot.ladder.replay import ratings
from bot.ladder.views import boards
from bot.rating.history import games_in
from bot.records.players import Player
from bot.records.standings import Standing
from bot.words import Words, _, joined

type What = Literal["matches", "standings", "history"]
type Rows = Iterator[Sequence[object]]
"""The header comes first."""

_LEFT_BEHIND: dict[tuple[str, ...], Words] = {
    ("settings",): _("A file of matches doesn't carry this ladder's rating settings."),
    ("seasons",): _("A file of matches doesn't carry this ladder's seasons."),
    ("seeds",): _("A file of matches doesn't carry this ladder's imported starting ratings."),
    ("settings", "seasons"): _(
        "A file of matches doesn't carry this ladder's rating settings or seasons."
    ),
    ("settings", "seeds"): _(
        "A file of matches doesn't carry this ladder's rating settings or imported starting"
        " ratings."
    ),
    ("seasons", "seeds"): _(
        "A file of matches doesn't carry this ladder's seasons or imported starting ratings."
    ),
    ("settings", "seasons", "seeds"): _(
        "A file of matches doesn't carry this ladder's rating settings or seasons or imported"
        " starting ratings."
    ),
}


class StandingRow(NamedTuple):
    """A player's standing, as programs read it."""

    rank: int | None
    name: str
    discord_id: str
    rating: float
    rd: float
    volatility: float
    games: int
    wins: int
    losses: int
    draws: int
    provisional: bool

    @classmethod
    def of(cls, row: Standing) -> Self:
        return cls(
            rank=row.rank,
            name=row.player.name,
            discord_id=_account(row.player),
            rating=row.rating,
            rd=row.rd,
            volatility=row.volatility,
            games=row.games,
            wins=row.wins,
            losses=row.losses,
            draws=row.draws,
            provisional=row.provisional,
        )


def export(ctx: Context, ladder: Ladder, what: What, form: Format, out: BinaryIO) -> None:
    rows = {"matches": _matches, "standings": _standings, "history": _history}[what](ctx, ladder)
    text = TextIOWrapper(out, "utf-8", newline="")
    write(text, form, [str(name) for name in next(rows)], rows)
    text.detach().flush()


def left_behind(ctx: Context, ladder: Ladder) -> Words | None:
    """What a file of matches can't carry, and these ratings depend on."""
    parts = {
        "settings": AFFECT_RATINGS & differences(LadderSettings(), ladder.settings).keys(),
        "seasons": ladder.timeline.seasons,
        "seeds": store.ratings.seeds(ctx.db, ladder.id),
    }
    if missing := tuple(name for name, present in parts.items() if present):
        return joined(" ", _LEFT_BEHIND[missing], _("A backup does."))
    return None


def _account(player: Player) -> str:
    """As a mention, which no spreadsheet takes for a number and rounds."""
    return f"<@{player.user_id}>" if player.user_id else ""


def _cells(ctx: Context) -> dict[int, tuple[str, str]]:
    return {p.id: (p.name, _account(p)) for p in store.players.of_guild(ctx.db, ctx.guild_id)}


def _matches(ctx: Context, ladder: Ladder) -> Rows:
    size, cells = store.matches.largest_side(ctx.db, ladder.id), _cells(ctx)
    suffixes = [str(seat) if seat > 1 else "" for seat in range(1, size + 1)]
    seats = [f"player_{side}{suffix}" for side in "ab" for suffix in suffixes]
    yield "number", "played_at", *seats, "result", "score", *(f"{seat}_id" for seat in seats)
    for match in store.matches.of_ladder(ctx.db, ladder.id):
        seated = [
            cells[side[seat]] if seat < len(side) else ("", "")
            for side in match.sides
            for seat in range(size)
        ]
        names, accounts = zip(*seated, strict=True)
        result = match.result if match.result == 0.5 else int(match.result)
        yield match.number, iso(match.played_at), *names, result, match.score, *accounts


def _standings(ctx: Context, ladder: Ladder) -> Rows:
    yield StandingRow._fields
    yield from map(StandingRow.of, boards.standings(ctx, ladder, ladder.closes_at - 1))


def _history(ctx: Context, ladder: Ladder) -> Rows:
    """A row for each week in which a player played."""
    figures = ["rating", "rd", "volatility", "wins", "losses", "draws"]
    yield "week_of", "name", "discord_id", *figures
    cells, entries = _cells(ctx), ratings.replay(ctx, ladder, ladder.period).entries
    week_of = cache(lambda period: iso(ladder.calendar.start(period)))
    for entry in entries[["player", "period", *figures]][games_in(entries) > 0]:
        player, period, *values = entry.item()
        yield week_of(period), *cells[player], *values
