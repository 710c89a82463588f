"""A ladder's matches, standings or weekly history, as a file."""

from collections.abc import Iterator, Sequence
from functools import cache
from io import TextIOWrapper
from itertools import compress
from typing import BinaryIO, Literal, NamedTuple, Self

from bot import store
from bot.files.dates import iso
from bot.files.writing import PLACINGS_HEADER, Format, write
from bot.ladder.core.context import Context
from bot.ladder.core.ladders import Ladder
from bot.ladder.core.settings import AFFECT_RATINGS, LadderSettings, differences
from bot.ladder.replay import ratings
from bot.ladder.views import boards
from bot.rating.history import games_in
from bot.records.matches import Match
from bot.records.players import Player
from bot.records.standings import Standing
from bot.scores import seen_from
from bot.store.matches import Shape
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
    shape = store.matches.shape(ctx.db, ladder.id)
    if ladder.settings.free_for_all or shape.free_for_alls:
        return _placings(ctx, ladder, shape)
    return _two_sided(ctx, ladder, shape.largest_side)


def _placings(ctx: Context, ladder: Ladder, shape: Shape) -> Rows:
    """A row for each player. Teams and points have a column only if there are any."""
    unused = {"team": shape.largest_side == 1, "points": not shape.scores}
    kept, cells = [not unused.get(name) for name in PLACINGS_HEADER], _cells(ctx)
    yield [*compress(PLACINGS_HEADER, kept)]
    for match in store.matches.of_ladder(ctx.db, ladder.id):
        when = iso(match.played_at)
        sides = zip(match.sides, match.places, _points(match), strict=True)
        for team, (players, place, points) in enumerate(sides, start=1):
            for name, account in map(cells.__getitem__, players):
                yield [*compress((match.number, when, name, team, place, points, account), kept)]


def _points(match: Match) -> Sequence[float | str | None]:
    """Each side's points, or its own view of a score such as 6–4, 6–2."""
    if points := match.outcome.points:
        return [int(own) if own is not None and own.is_integer() else own for own in points]
    return [seen_from(side, match.score) for side in range(len(match.sides))]


def _two_sided(ctx: Context, ladder: Ladder, size: int) -> Rows:
    cells = _cells(ctx)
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
